"""A person's one attempt at a day's deal: opening its table, and what its end adds up to."""

from contextlib import suppress

from bot.daily import deals, posts, scoring
from bot.daily.days import streak
from bot.daily.deals import SEAT, Deals
from bot.daily.scoring import DailyResult
from bot.scheduler import Scheduler
from bot.tables import deadlines
from bot.tables.kinds import DAILY
from bot.tables.recount import replayed
from bot.tables.refusals import Refusal
from bot.tables.service import Tables
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from db import daily, daily_boards, matches, servers
from db.daily_boards import DayBoard
from db.database import Database, Session
from db.values import Ending, Player, Seat
from engine.game import Game
from engine.match import merit


class Attempts:
    """Opens each person's table for the day, and scores it when it closes."""

    def __init__(
        self, database: Database, tables: Tables, scheduler: Scheduler, deals: Deals
    ) -> None:
        self._database = database
        self._tables = tables
        self._scheduler = scheduler
        self._deals = deals
        self._now = tables.now
        tables.follow_ups[DAILY] = score
        tables.epilogues[DAILY] = self._result

    async def of_today(
        self, server_id: int, channel_id: int, game: Game, player: Player, language: str
    ) -> Table:
        """The person's table for today's deal, open or closed. It is opened if they have none."""
        while True:
            async with self._database.transaction() as session:
                day, settings = await deals.begin_day(session, server_id, self._now())
                key = (server_id, day.number, game.name, player.id)
                table_id = await daily.table_of(session, *key)
                if table_id is None and settings.daily.channel_id:
                    await self._scheduler.schedule(session, posts.next_post(server_id, day))
            if table_id:
                return await self._find(server_id, table_id)
            deal, options = await self._deals.of_day(server_id, day.number, game)
            await self._close_overdue(server_id, game, player)
            spec = TableSpec(
                kind=DAILY,
                game_name=game.name,
                server_id=server_id,
                channel_id=channel_id,
                options=options,
                language=language,
                seats=(Seat(player), *[Seat()] * (deals.seats(game) - 1)),
                secret=deal.secret,
                salt=deal.salt,
                closes_at=day.ends_at,
            )
            async with self._tables.opening(player.id) as session:
                await servers.ensure(session, server_id)
                # Meanwhile the day may have turned, or a second click may have opened the table.
                if self._now() < day.ends_at and not await daily.table_of(session, *key):
                    table = await self._tables.open_in(session, spec)
                    await daily.begin_attempt(session, *key, table.id)
                    return table

    async def _find(self, server_id: int, table_id: int) -> Table:
        with suppress(Refusal):
            return await self._tables.find(server_id, table_id)
        # It is stored as open but is not loaded, so the answer to its commit was lost.
        await self._tables.take_up([table_id])
        return await self._tables.find(server_id, table_id)

    async def _close_overdue(self, server_id: int, game: Game, player: Player) -> None:
        """Close the person's attempt at an earlier day, if its timer has not yet done so."""
        for table in self._tables.private(server_id, player.user_id or 0, game.name):
            if table.is_overdue(self._now()):
                with suppress(Refusal):
                    await self._tables.apply(table.id, deadlines.tick)

    async def _result(self, session: Session, table: Table) -> DailyResult:
        attempt = await daily.attempt(session, table.id)
        day, board = attempt.day, DayBoard(table.server_id, table.game_name, attempt.day.number)
        page = await daily_boards.page(session, board, 0, attempt.player_id, size=0)
        days = await daily_boards.days_finished(session, attempt.player_id, table.game_name)
        return DailyResult(
            day=day,
            is_today=self._now() < day.ends_at,
            par=attempt.par,
            scores=_scores(table),
            place=page.own.rank if page.own else None,
            people=page.people,
            streak=streak(days, day.number),
        )


async def score(session: Session, table: Table) -> None:
    """Put a table on the boards if it was played out. Any other attempt keeps no score."""
    if scores := _scores(table):
        attempt = await daily.attempt(session, table.id)
        points = scoring.points(table.game, scores, attempt.par)
        own, par = (round(merit(table.game, sum(each))) for each in (scores, attempt.par))
        await daily.finish(session, attempt, scores, own, points, own - par)


async def rescore(database: Database, server_id: int) -> None:
    """Work out a server's daily scores and months afresh from the moves, a player at a time."""
    async with database.reading() as session:
        player_ids = await daily.entrants(session, server_id)
    for player_id in player_ids:
        async with database.transaction() as session:
            for match_id in await daily.clear_scores(session, player_id):
                (rows,) = await matches.read(session, [match_id])
                await score(session, replayed(rows))


def _scores(table: Table) -> tuple[int, ...]:
    if table.ending is not Ending.PLAYED_OUT:
        return ()
    return tuple(deal.outcome.scores[SEAT] for deal in table.started_match().finished)
