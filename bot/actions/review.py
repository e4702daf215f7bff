"""A player's review of their own moves in a match that is over."""

import asyncio
from contextlib import suppress
from itertools import pairwise

from bot.actions.caller import Caller
from bot.actions.history import History
from bot.actions.routing import handles
from bot.language import _
from bot.screens import controls, refusals
from bot.screens.history import Slip, review_screen
from bot.screens.parts import screen
from bot.tables.archive import PastMatch
from bot.tables.refusals import No, Refusal
from bot.tables.search_pool import Busy, SearchPool
from db.values import Maker
from engine.game import Game, Move, View
from engine.review import doubtful

SLIPS_SHOWN = 3
MOST_JUDGED = 100
REVIEWS_AT_ONCE = 4
TRIES_FOR_THE_POOL = 5


class Reviews:
    """Has a player's doubtful moves judged, and shows the worst."""

    def __init__(self, history: History, pool: SearchPool) -> None:
        self._history = history
        self._pool = pool
        self._reviewing: set[int] = set()
        self._one_search = asyncio.Lock()

    @handles(controls.Review)
    async def review(self, caller: Caller, control: controls.Review) -> None:
        past = await self._history.past_match(caller, control.table_id)
        seat, game = past.table.seat_of(caller.user_id), past.table.game
        if seat is None:
            raise Refusal(No.NOT_IN_MATCH)
        if caller.user_id in self._reviewing or len(self._reviewing) >= REVIEWS_AT_ONCE:
            raise Refusal(No.BUSY)
        self._reviewing.add(caller.user_id)
        try:
            working = screen(_("Looking through your moves…"))
            _sent, token = await caller.reply.send(working, private=True)
            decisions = await _doubtful_decisions(past, seat)
            verdicts = [await self._judge(game, *each) for each in decisions[-MOST_JUDGED:]]
        finally:
            self._reviewing.discard(caller.user_id)
        slips = [verdict for verdict in verdicts if isinstance(verdict, Slip)]
        worst = sorted(slips, key=lambda slip: -slip.cost)[:SLIPS_SHOWN]
        judged = sum(not isinstance(verdict, Busy) for verdict in verdicts)
        if decisions and not judged:
            shown = screen(refusals.of_table(Refusal(No.BUSY), game.name))
        else:
            shown = review_screen(past.table.view(), worst, judged, len(decisions))
        await caller.reply.edit(token, shown)

    async def _judge(self, game: Game, deal: int, view: View, made: Move) -> Slip | Busy | None:
        # Reviews take turns at one place in the pool, and leave the rest to the tables.
        async with self._one_search:
            for _try in range(TRIES_FOR_THE_POOL):
                with suppress(Busy):
                    moment = await self._pool.second_guess(game, view, made)
                    return Slip(deal, view, made, moment.better, moment.cost) if moment else None
                await asyncio.sleep(0.2)
        return Busy()


async def _doubtful_decisions(past: PastMatch, seat: int) -> list[tuple[int, View, Move]]:
    game, decisions = past.table.game, []
    for before, after in pairwise(past.positions()):
        if after.made and (after.made.seat, after.made.maker) == (seat, Maker.PERSON):
            view, made = before.match.deal.view(seat), game.read_move(after.made.move)
            if doubtful(game, view, made):
                decisions.append((before.match.dealt, view, made))
            await asyncio.sleep(0)
    return decisions
