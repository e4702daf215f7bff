"""Matches that are over: the list of them, stepping through one, and its record."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.screens import controls, seats
from bot.screens.controls import Request
from bot.screens.history import PAGE, Listing, history_screen, record_screen, step_screen
from bot.tables import archive
from bot.tables.archive import PastMatch
from db import history, players
from db.database import Database
from engine.record import write_record

MOST_PAGES = 1_000_000


class MemberHistory(Request, frozen=True):
    """The command `history`, for one member or for the whole server."""

    user_id: int | None


class History:
    """Looks back at a server's past matches."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._replaying: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @handles(MemberHistory)
    async def of_member(self, caller: Caller, request: MemberHistory) -> None:
        player_id = 0
        if request.user_id is not None:
            async with self._database.reading() as session:
                player = await players.find(session, caller.server_id, request.user_id)
            player_id = player.id if player else -1
        await self.page(caller, controls.ShowHistory(caller.game, player_id, 0))

    @handles(controls.ShowHistory)
    async def page(self, caller: Caller, control: controls.ShowHistory) -> None:
        player_id, page = listing = _listing(control)
        async with self._database.reading() as session:
            ids = await history.past_matches(
                session, caller.server_id, control.game, player_id or None, page * PAGE, PAGE + 1
            )
        tables = [past.table.view() for past in await self._replayed(caller, ids[:PAGE])]
        await caller.turn_to(history_screen(control.game, listing, tables, len(ids) > PAGE))

    @handles(controls.StepThrough)
    async def step(self, caller: Caller, control: controls.StepThrough) -> None:
        past = await self.past_match(caller, control.table_id)
        replay, manager = past.step(control.step), caller.manages_server
        await caller.turn_to(step_screen(replay, _listing(control), manager=manager))

    @handles(controls.SendRecord)
    async def record(self, caller: Caller, control: controls.SendRecord) -> None:
        past = await self.past_match(caller, control.table_id)
        view = past.table.view()
        await caller.send(record_screen(view, write_record(past.record(seats.names(view)))))

    async def past_match(self, caller: Caller, table_id: int) -> PastMatch:
        """A match that is over, with all its cards, if the caller may see them."""
        (past,) = await self._replayed(caller, [table_id])
        return past

    async def _replayed(self, caller: Caller, ids: list[int]) -> list[PastMatch]:
        # Replays are slow, so one person's take turns, and a burst of them delays nobody else.
        async with self._replaying.setdefault(caller.user_id, asyncio.Lock()):
            return await archive.release(
                self._database, caller.server_id, ids, now=self._now(), user_id=caller.user_id
            )


def _listing(control: controls.ShowHistory | controls.StepThrough) -> Listing:
    return Listing(control.player_id, min(max(control.page, 0), MOST_PAGES))
