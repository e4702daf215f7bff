"""A player's review of their own moves in a match that is over."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.actions.caller import Caller
from bot.actions.history import History
from bot.actions.routing import handles
from bot.screens import controls, refusals
from bot.screens.parts import screen
from bot.screens.review import (
    AtMoment,
    Reviewed,
    ShowMoment,
    TryAgain,
    TryCards,
    TryMove,
    retried_screen,
    retry_screen,
    review_screen,
    working_screen,
)
from bot.tables.archive import PastMatch
from bot.tables.refusals import No, Refusal
from bot.tables.search_pool import SearchFailed, SearchPool, Urgency
from bot.tables.view import TableView
from db.values import Maker
from engine.errors import Illegal, Unreadable
from engine.match import Match
from engine.review import retry, review_deal

MOST_MOVES = 600
"""A review goes back from the last deal until it has covered this many of the player's moves."""


class Reviews:
    """Has each of a player's choices judged, shows the worst, and lets them be tried again.

    Nothing is stored: the judge always says the same, so each page is worked out afresh.
    """

    def __init__(self, history: History, pool: SearchPool) -> None:
        self._history = history
        self._pool = pool
        self._reviewing: set[int] = set()

    @handles(controls.Review)
    async def review(self, caller: Caller, control: controls.Review) -> None:
        past, seat = await self._own_match(caller, control.table_id)
        with self._one_at_a_time(caller):
            _sent, token = await caller.reply.send(working_screen(), private=True)
            try:
                shown = review_screen(past.table.view(seat), await self._judge(past, seat), 0)
            except SearchFailed as failed:
                shown = screen(refusals.of_table(failed, past.table.game_name))
        await caller.reply.edit(token, shown)

    @handles(ShowMoment)
    async def moment(self, caller: Caller, control: ShowMoment) -> None:
        past, seat = await self._own_match(caller, control.table_id)
        with self._one_at_a_time(caller):
            found = await self._judge(past, seat)
        await caller.turn_to(review_screen(past.table.view(seat), found, control.page))

    @handles(TryAgain)
    @handles(TryCards)
    async def try_again(self, caller: Caller, control: TryAgain | TryCards) -> None:
        table, match = await self._position(caller, control)
        chosen = None
        if isinstance(control, TryCards):
            chosen = controls.cards_chosen(control.others, caller.chosen)
        await caller.turn_to(retry_screen(table, control, match.deal.view(table.reader), chosen))

    @handles(TryMove)
    async def try_move(self, caller: Caller, control: TryMove) -> None:
        table, match = await self._position(caller, control)
        view = match.deal.view(table.reader)
        try:
            move = table.game.read_move(control.move)
            view.check(move)
        except (Illegal, Unreadable) as error:
            mistake = refusals.of_move(error, table.game, view)
            await caller.turn_to(retry_screen(table, control, view, mistake=mistake))
            return
        with self._one_at_a_time(caller):
            retried = await self._pool.run(Urgency.HINT, partial(retry, match, move))
        await caller.turn_to(retried_screen(table, control, retried))

    async def _own_match(self, caller: Caller, table_id: int) -> tuple[PastMatch, int]:
        past = await self._history.past_match(caller, table_id)
        seat = past.table.seat_of(caller.user_id)
        if seat is None:
            raise Refusal(No.NOT_IN_MATCH)
        return past, seat

    async def _position(self, caller: Caller, at: AtMoment) -> tuple[TableView, Match]:
        """The past position that a control names, which must be one of the caller's turns."""
        past, seat = await self._own_match(caller, at.table_id)
        positions = past.positions()
        if at.step not in range(len(positions)) or positions[at.step].match.deal.turn != seat:
            raise Refusal(No.UNKNOWN_CONTROL)
        return past.table.view(seat), positions[at.step].match

    @contextmanager
    def _one_at_a_time(self, caller: Caller) -> Iterator[None]:
        """Give each person one place in the pool's queue."""
        if caller.user_id in self._reviewing:
            raise Refusal(No.BUSY)
        self._reviewing.add(caller.user_id)
        try:
            yield
        finally:
            self._reviewing.discard(caller.user_id)

    async def _judge(self, past: PastMatch, seat: int) -> Reviewed:
        """Judge the seat's moves. Each deal is one search, so that play can go on in between."""
        dealt = {step: at.match for step, at in enumerate(past.positions()) if at.made is None}
        deals, looked_at = [], 0
        for match in reversed(dealt.values()):
            made = [move for move in past.moves if move.deal == match.dealt]
            moves = [(move.move, move.maker is Maker.PERSON) for move in made]
            deals.append(
                await self._pool.run(Urgency.REVIEW, partial(review_deal, match, seat, moves))
            )
            looked_at += sum(move.seat == seat for move in made)
            if looked_at >= MOST_MOVES:
                break
        faults = [moment for deal in deals for moment in deal.moments]
        return Reviewed(
            deals=range(len(dealt) - len(deals) + 1, len(dealt) + 1),
            choices=sum(deal.choices for deal in deals),
            faults=sorted(faults, key=lambda moment: moment.gravity, reverse=True),
            par=await self._pool.par(dealt[0], seat),
            deal_starts=tuple(dealt),
        )
