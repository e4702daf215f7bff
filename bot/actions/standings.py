"""Leaderboards and statistics."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from bot.actions.caller import Caller, Origin
from bot.actions.routing import handles
from bot.screens import controls
from bot.screens.controls import Request
from bot.screens.leaderboard import (
    BOARDS,
    LAST_MONTH,
    PERIODS,
    THIS_MONTH,
    leaderboard_screen,
    orders,
)
from bot.screens.look import Look, looking
from bot.screens.parts import Part
from bot.screens.stats import ShareStats, stats_screen
from bot.tables.refusals import No, Refusal
from db import history, leaderboards, players
from db.database import Database, Session
from db.leaderboards import Board, Order
from db.standings import PEOPLE, month_of
from db.values import Player
from engine.games import GAMES

MoreStats = Callable[[Session, int, str, Player], Awaitable[list[Part]]]
"""Gives a feature's own lines for a player's stats, from a server's id and a game's name."""


class ShowStats(Request, frozen=True):
    """The command `stats`, for one member."""

    user_id: int
    name: str


class Standings:
    """Shows how a server's players stand."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self.more_stats: list[MoreStats] = []

    @handles(controls.ShowBoard)
    async def leaderboard(self, caller: Caller, control: controls.ShowBoard) -> None:
        """Show a board in public. Its caller turns its pages, and anyone else gets their own."""
        name, period, order = control.board, control.period, control.order
        for value in caller.chosen:
            name = value if value in BOARDS else name
            period = value if value in PERIODS else period
            order = order if value in (name, period) else value
        game = GAMES[control.game]
        if (name or PEOPLE) not in BOARDS or period not in PERIODS or order not in orders(game):
            raise Refusal(No.UNKNOWN_CONTROL)
        stored_period = _stored(period, self._now())
        async with self._database.reading() as session:
            name = name or await _first_with_players(session, caller)
            board = Board(caller.server_id, game.name, name, stored_period, Order(order))
            found = await leaderboards.page(session, board, control.page, caller.user_id)
        if caller.origin is Origin.PRIVATE or not caller.owns_message:
            await caller.turn_to(leaderboard_screen(board, period, found))
            return
        with looking(Look(caller.public_language)):
            shown = leaderboard_screen(board, period, found)
        reply = caller.reply
        await (reply.update(shown) if caller.clicked else reply.send(shown, private=False))

    @handles(ShowStats)
    async def stats(self, caller: Caller, request: ShowStats) -> None:
        game, found, more, share = caller.game, None, [], None
        async with self._database.reading() as session:
            if player := await players.find(session, caller.server_id, request.user_id):
                asker = await players.find(session, caller.server_id, caller.user_id)
                found = await history.stats(session, caller.server_id, game, player, asker)
                more = await self._more(session, caller.server_id, game, player)
                share = ShareStats(game, player.id)
        await caller.send(stats_screen(game, request.name, found, more, share))

    @handles(ShareStats)
    async def share_stats(self, caller: Caller, control: ShareStats) -> None:
        server_id, game = caller.server_id, control.game
        with looking(Look(caller.public_language)):
            async with self._database.reading() as session:
                player = await players.by_id(session, server_id, control.player_id)
                if player is None:
                    raise Refusal(No.UNKNOWN_CONTROL)
                found = await history.stats(session, server_id, game, player, None)
                more = await self._more(session, server_id, game, player)
            shown = stats_screen(game, player.name, found, more)
        await caller.reply.send(shown, private=False)

    async def _more(self, session: Session, server_id: int, game: str, who: Player) -> list[Part]:
        return [p for more in self.more_stats for p in await more(session, server_id, game, who)]


async def _first_with_players(session: Session, caller: Caller) -> str:
    for name in BOARDS:
        if not await leaderboards.is_empty(session, Board(caller.server_id, caller.game, name)):
            return name
    return PEOPLE


def _stored(period: str, now: float) -> str:
    month_began = datetime.fromtimestamp(now, UTC).replace(day=1, hour=0, minute=0, second=0)
    months = {THIS_MONTH: month_of(now), LAST_MONTH: month_of(month_began.timestamp() - 3600)}
    return months.get(period, period)
