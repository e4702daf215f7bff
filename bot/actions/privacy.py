"""A person's own data: a copy of it, and its erasure."""

import gzip
from collections.abc import Awaitable, Callable

import msgspec

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import _
from bot.screens import controls
from bot.screens.parts import File, screen
from bot.screens.settings import EVERYWHERE, HERE, erasure_screen, privacy_screen
from bot.tables.profiles import Profiles
from db import moderation, players
from db.database import Database

LARGEST_PLAIN_FILE = 8_000_000


class ShowPrivacy(controls.Request, frozen=True):
    """The command `/cards privacy`."""


class Privacy:
    """The controls of `/cards privacy`."""

    def __init__(
        self, database: Database, profiles: Profiles, let_go: Callable[[], Awaitable[None]]
    ) -> None:
        """`let_go` takes erased people out of all that is in play."""
        self._database = database
        self._let_go = let_go
        self._profiles = profiles

    @handles(ShowPrivacy)
    async def show(self, caller: Caller, request: ShowPrivacy) -> None:
        await caller.send(privacy_screen())

    @handles(controls.SendData)
    async def send_data(self, caller: Caller, control: controls.SendData) -> None:
        async with self._database.reading() as session:
            player = await players.find(session, caller.server_id, caller.user_id)
            data = player and {
                "server_id": caller.server_id,
                "player": player,
                "preferences": msgspec.structs.asdict(caller.preferences),
                **await players.rows_about(session, player),
                "moves": await players.own_moves(session, player),
            }
            barred = await moderation.barred(session, caller.server_id, [caller.user_id])
        if barred:
            data = (data or {}) | {"barred_since": barred[caller.user_id]}
        if data is None:
            await caller.tell(_("I keep nothing about you in this server."))
            return
        file = File("my-data.json", msgspec.json.format(msgspec.json.encode(data)))
        if len(file.content) > LARGEST_PLAIN_FILE:
            file = File("my-data.json.gz", gzip.compress(file.content, 1))
        await caller.tell(_("All that I keep about you in this server."), file)

    @handles(controls.Erase)
    async def erase(self, caller: Caller, control: controls.Erase) -> None:
        """Ask, or erase as answered. Any other answer leads to the privacy page."""
        if control.answer not in (HERE, EVERYWHERE):
            await caller.turn_to(privacy_screen() if control.answer else erasure_screen())
            return
        server_id = caller.server_id if control.answer == HERE else None
        await self._profiles.erase(caller.user_id, server_id)
        await self._let_go()
        await caller.turn_to(screen(_("Your data is erased.")))
