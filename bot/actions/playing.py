"""Playing: the hand, moves, hints and the next deal."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.actions.caller import Caller
from bot.actions.rate_limit import RateLimit
from bot.actions.routing import handles
from bot.screens import controls, refusals
from bot.screens.controls import Request
from bot.screens.question import which_move
from bot.tables import play
from bot.tables.refusals import No, Refusal
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from engine.errors import Ambiguous, Illegal, Unreadable
from engine.game import Move
from engine.typed import Lacking

BAD_MOVES = (Illegal, Unreadable, Lacking)


class TypedMove(Request, frozen=True):
    """A move by command. What was typed is read against the player's view of the deal."""

    read: Callable[[Any], Move]


class Playing:
    """What a seated person does during a match."""

    def __init__(self, tables: Tables, rate_limit: RateLimit, pool: SearchPool) -> None:
        self._tables = tables
        self._pool = pool
        self._rate_limit = rate_limit

    @handles(controls.MakeMove)
    @handles(TypedMove)
    async def move(self, caller: Caller, asked: controls.MakeMove | TypedMove) -> None:
        """Find the table, apply the move, and answer with the hand."""
        if isinstance(asked, TypedMove):
            table, seen, read = await caller.table_of_game(self._tables), None, asked.read
        else:
            table, seen = await caller.table(self._tables, asked.table_id), asked.number
            read = lambda view: table.game.read_move(asked.move)  # noqa: E731

        moves = partial(play.person_moves, user_id=caller.user_id, number=seen, choose=read)
        try:
            after = await self._tables.change(table, moves, late_ok=caller.clicked)
        except Ambiguous as doubt:
            await caller.tell(*which_move(doubt, self._tables.get(table.id).view()))
            return
        except BAD_MOVES as error:
            latest = self._tables.get(table.id)
            why = refusals.of_move(error, table.game, latest.seen_by(latest.turn))
            await caller.show_hand(latest, refusal=why)
            return

        if after.number != table.number:
            self._rate_limit.reset(caller.user_id)
        await caller.show_hand(after)

    @handles(controls.MyHand)
    @handles(controls.Refresh)
    async def hand(self, caller: Caller, control: controls.AtTable) -> None:
        table = await caller.table(self._tables, control.table_id)
        if table.seat_of(caller.user_id) is None and not table.ending:
            raise Refusal(No.NOT_SEATED)
        await caller.show(table, with_hand=True)

    @handles(controls.NewHand)
    async def new_hand(self, caller: Caller, control: controls.NewHand) -> None:
        await caller.show_hand(await caller.table(self._tables, control.table_id), anew=True)

    @handles(controls.ChooseCards)
    async def choose_cards(self, caller: Caller, control: controls.ChooseCards) -> None:
        chosen = controls.cards_chosen(control.others, caller.chosen)
        table = await caller.table(self._tables, control.table_id)
        await caller.show_hand(table, chosen=chosen if control.number == table.number else None)

    @handles(controls.AskHint)
    async def hint(self, caller: Caller, control: controls.AskHint) -> None:
        table = await caller.table(self._tables, control.table_id)
        if not table.hints_allowed:
            raise Refusal(No.NO_HINTS if table.kind.hints is None else No.NEVER_HINTS)
        seen = table.number if control.number is None else control.number
        line, seat = None, table.seat_of(caller.user_id)
        if seen == table.number and seat is not None and seat == table.turn:
            totals = table.started_match().deciding_totals
            line = await self._pool.hint(table.game, table.seen_by(seat), totals)
        takes_hint = partial(play.take_hint, user_id=caller.user_id, number=seen)
        table = await self._tables.change(table, takes_hint, late_ok=caller.clicked)
        await caller.show_hand(table, hint=line if table.number == seen else None)

    @handles(controls.NextDeal)
    async def next_deal(self, caller: Caller, control: controls.NextDeal) -> None:
        table = await caller.table(self._tables, control.table_id)
        is_ready = partial(play.ready, user_id=caller.user_id, number=control.number)
        table = await self._tables.change(table, is_ready, late_ok=True)
        await caller.show(table, with_hand=not caller.delivery.has_live_hand(table, caller.user_id))
