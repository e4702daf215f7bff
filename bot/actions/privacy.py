"""A person's own data: a copy of it, and its erasure."""

import gzip

import msgspec

from bot.actions.caller import Caller
from bot.language import _
from bot.screens.parts import File, screen
from bot.screens.settings import EVERYWHERE, HERE, erasure_screen, privacy_screen
from db import players

LARGEST_PLAIN_FILE = 8_000_000


async def send_data(caller: Caller) -> None:
    async with caller.app.database.reading() as session:
        player = await players.find(session, caller.server_id, caller.user_id)
        data = player and {
            "server_id": caller.server_id,
            "player": player,
            "preferences": msgspec.structs.asdict(caller.preferences),
            **await players.rows_about(session, player),
            "moves": await players.own_moves(session, player),
        }
    if data is None:
        await caller.tell(_("I keep nothing about you in this server."))
        return
    file = File("my-data.json", msgspec.json.format(msgspec.json.encode(data)))
    if len(file.content) > LARGEST_PLAIN_FILE:
        file = File("my-data.json.gz", gzip.compress(file.content, 1))
    await caller.tell(_("All that I keep about you in this server."), file)


async def erase(caller: Caller, answer: str) -> None:
    if answer not in (HERE, EVERYWHERE):
        await caller.turn_to(privacy_screen() if answer else erasure_screen())
        return
    await caller.app.directory.erase(caller.user_id, caller.server_id if answer == HERE else None)
    await caller.app.tables.unseat_the_erased()
    await caller.turn_to(screen(_("Your data is erased.")))
