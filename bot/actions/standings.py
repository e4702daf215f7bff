"""Leaderboards and statistics."""

from datetime import UTC, datetime

from bot.actions.caller import Caller, Origin
from bot.screens.leaderboard import (
    BOARDS,
    LAST_MONTH,
    PERIODS,
    THIS_MONTH,
    leaderboard_screen,
    orders,
)
from bot.screens.look import Look, looking
from bot.screens.stats import stats_screen
from bot.tables.refusals import No, Refusal
from db import history, leaderboards, players
from db.database import Session
from db.leaderboards import Board, Order
from db.standings import ALL_TIME, PEOPLE, month_of
from engine.games import GAMES


async def leaderboard(
    caller: Caller,
    name: str | None = None,
    period: str = ALL_TIME,
    order: str = Order.WINS,
    page: int = 0,
) -> None:
    """It is public, and its caller turns its pages. Anyone else who tries gets a private one."""
    if (
        (name or PEOPLE) not in BOARDS
        or period not in PERIODS
        or order not in orders(GAMES[caller.game])
    ):
        raise Refusal(No.UNKNOWN_CONTROL)
    stored_period = _stored(period, caller.app.now())
    async with caller.app.database.reading() as session:
        name = name or await _first_with_players(session, caller)
        board = Board(caller.server_id, caller.game, name, stored_period, Order(order))
        found = await leaderboards.page(session, board, page, caller.user_id)
    if caller.origin is Origin.PRIVATE or not caller.owns_message:
        await caller.turn_to(leaderboard_screen(board, period, found))
        return
    with looking(Look(caller.public_language)):
        shown = leaderboard_screen(board, period, found)
    await (
        caller.reply.send(shown, private=False)
        if caller.origin is Origin.COMMAND
        else caller.reply.update(shown)
    )


async def stats(caller: Caller, user_id: int, name: str) -> None:
    async with caller.app.database.reading() as session:
        player = await players.find(session, caller.server_id, user_id)
        asker = await players.find(session, caller.server_id, caller.user_id)
        found = (
            await history.stats(session, caller.server_id, caller.game, player, asker)
            if player
            else None
        )
    await caller.send(stats_screen(caller.game, name, found))


async def _first_with_players(session: Session, caller: Caller) -> str:
    for name in BOARDS:
        if not await leaderboards.is_empty(session, Board(caller.server_id, caller.game, name)):
            return name
    return PEOPLE


def _stored(period: str, now: float) -> str:
    month_began = datetime.fromtimestamp(now, UTC).replace(day=1, hour=0, minute=0, second=0)
    months = {THIS_MONTH: month_of(now), LAST_MONTH: month_of(month_began.timestamp() - 3600)}
    return months.get(period, period)
