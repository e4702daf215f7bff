"""A person's own data: a copy of it, and its erasure."""

import gzip
from contextlib import suppress

import msgspec

from bot.actions.caller import Caller
from bot.language import _
from bot.screens.parts import File, screen
from bot.screens.settings import EVERYWHERE, HERE, erasure_screen, privacy_screen
from bot.tables import seats
from bot.tables.refusals import Refusal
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
    app, server_id = caller.app, caller.server_id if answer == HERE else None
    for table in app.tables:
        if server_id in (None, table.server_id) and table.seat_of(caller.user_id) is not None:
            with suppress(Refusal):
                await app.tables.apply(
                    table.id, lambda t, now: seats.forget(t, now, caller.user_id)
                )
    await app.directory.erase(caller.user_id, server_id)
    await caller.turn_to(screen(_("Your data is erased.")))
