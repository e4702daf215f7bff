"""Matches that are over: the list of them, stepping through one, and its record."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.screens import controls, seats
from bot.screens.controls import Request
from bot.screens.history import (
    PAGE,
    Listing,
    ShareMatch,
    history_screen,
    record_screen,
    shared_screen,
    step_screen,
)
from bot.screens.look import Look, looking
from bot.tables import archive, summaries
from bot.tables.archive import PastMatch
from bot.tables.refusals import No, Refusal
from db import history, players
from db.database import Database
from engine.record import write_record

MOST_PAGES = 1_000_000


class MemberHistory(Request, frozen=True):
    """The command `history`, for one member or for the whole server."""

    user_id: int | None
    name: str | None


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
        await self._list(caller, caller.game, Listing(player_id), request.name)

    @handles(controls.ShowHistory)
    async def page(self, caller: Caller, control: controls.ShowHistory) -> None:
        async with self._database.reading() as session:
            player = await players.by_id(session, caller.server_id, control.player_id)
        await self._list(caller, control.game, _listing(control), player.name if player else None)

    async def _list(self, caller: Caller, game: str, listing: Listing, whose: str | None) -> None:
        player_id, page = listing
        async with self._database.reading() as session:
            ids = await history.past_matches(
                session, caller.server_id, game, player_id or None, page * PAGE, PAGE + 1
            )
            found = await summaries.listed(session, ids[:PAGE])
        await caller.turn_to(history_screen(game, listing, found, len(ids) > PAGE, whose))

    @handles(ShareMatch)
    async def share(self, caller: Caller, control: ShareMatch) -> None:
        table = (await self.past_match(caller, control.table_id)).table
        if not table.kind.in_history:
            raise Refusal(No.NO_SUCH_MATCH)
        with looking(Look(caller.public_language)):
            shown = shared_screen(table.view())
        await caller.reply.send(shown, private=False)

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
        # Replays are slow. Each person gets one at a time, so that a burst delays nobody else.
        async with self._replaying.setdefault(caller.user_id, asyncio.Lock()):
            return await archive.release(
                self._database,
                caller.server_id,
                table_id,
                now=self._now(),
                user_id=caller.user_id,
            )


def _listing(control: controls.ShowHistory | controls.StepThrough) -> Listing:
    return Listing(control.player_id, min(max(control.page, 0), MOST_PAGES))
