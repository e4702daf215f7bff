"""Matches that are over: the history, a record, a review."""

import asyncio
from contextlib import suppress
from itertools import pairwise
from weakref import WeakValueDictionary

from bot.actions.caller import Caller
from bot.language import _
from bot.screens import refusals
from bot.screens.history import (
    PAGE,
    Listing,
    Slip,
    history_screen,
    record_screen,
    review_screen,
    step_screen,
)
from bot.screens.parts import screen
from bot.tables import archive
from bot.tables.archive import PastMatch
from bot.tables.refusals import No, Refusal
from bot.tables.thinker import Busy
from db import history, players
from db.values import Maker
from engine.game import Move, View
from engine.review import doubtful

SLIPS_SHOWN = 3
MOST_JUDGED = 100
REVIEWS_AT_ONCE = 4
TRIES_FOR_THE_POOL = 5

_replaying: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def history_of_member(caller: Caller, user_id: int | None) -> None:
    player_id = 0
    if user_id is not None:
        async with caller.app.database.reading() as session:
            player = await players.find(session, caller.server_id, user_id)
        player_id = player.id if player else -1
    await history_page(caller, Listing(player_id))


async def history_page(caller: Caller, listing: Listing) -> None:
    async with caller.app.database.reading() as session:
        ids = await history.past_matches(
            session,
            caller.server_id,
            caller.game,
            listing.player_id or None,
            listing.page * PAGE,
            PAGE + 1,
        )
    tables = [past.table for past in await _replayed(caller, ids[:PAGE])]
    await caller.turn_to(history_screen(caller.game, listing, tables, len(ids) > PAGE))


async def step(caller: Caller, table_id: int, number: int, listing: Listing) -> None:
    await caller.turn_to(step_screen(await _past(caller, table_id), number, listing))


async def record(caller: Caller, table_id: int) -> None:
    await caller.send(record_screen(await _past(caller, table_id)))


async def review(caller: Caller, table_id: int) -> None:
    app, past = caller.app, await _past(caller, table_id)
    seat = past.table.seat_of(caller.user_id)
    if seat is None:
        raise Refusal(No.NOT_IN_MATCH)
    if caller.user_id in app.reviewing or len(app.reviewing) >= REVIEWS_AT_ONCE:
        raise Refusal(No.BUSY)
    app.reviewing.add(caller.user_id)
    try:
        _sent, token = await caller.reply.send(
            screen(_("Looking through your moves…")), private=True
        )
        decisions = await _doubtful_decisions(past, seat)
        verdicts = [await _judge(caller, past, *each) for each in decisions[-MOST_JUDGED:]]
    finally:
        app.reviewing.discard(caller.user_id)
    slips = [verdict for verdict in verdicts if isinstance(verdict, Slip)]
    worst = sorted(slips, key=lambda slip: -slip.cost)[:SLIPS_SHOWN]
    judged = sum(not isinstance(verdict, Busy) for verdict in verdicts)
    if decisions and not judged:
        shown = screen(refusals.of_table(Refusal(No.BUSY), past.table.game_name))
    else:
        shown = review_screen(past.table, worst, judged, len(decisions))
    await app.wire.edit_by_token(token, shown, {})


async def _past(caller: Caller, table_id: int) -> PastMatch:
    (past,) = await _replayed(caller, [table_id])
    return past


async def _replayed(caller: Caller, ids: list[int]) -> list[PastMatch]:
    """Replays are slow, so one person's take turns, and a burst of them delays nobody else."""
    async with _replaying.setdefault(caller.user_id, asyncio.Lock()):
        return await archive.release(caller.app.database, caller.server_id, ids)


async def _doubtful_decisions(past: PastMatch, seat: int) -> list[tuple[int, View, Move]]:
    game, decisions = past.table.game, []
    for before, after in pairwise(past.positions()):
        if after.made and (after.made.seat, after.made.maker) == (seat, Maker.PERSON):
            view, made = before.match.deal.view(seat), game.read_move(after.made.move)
            if doubtful(game, view, made):
                decisions.append((before.match.dealt, view, made))
            await asyncio.sleep(0)
    return decisions


async def _judge(
    caller: Caller, past: PastMatch, deal: int, view: View, made: Move
) -> Slip | Busy | None:
    app = caller.app
    # Reviews take turns at one place in the pool, and leave the rest to the tables.
    async with app.one_review_search:
        for _try in range(TRIES_FOR_THE_POOL):
            with suppress(Busy):
                moment = await app.thinker.second_guess(past.table.game, view, made)
                return Slip(deal, view, made, moment.better, moment.cost) if moment else None
            await asyncio.sleep(0.2)
    return Busy()
