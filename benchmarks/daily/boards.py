"""A result and a board on a day with thousands of players."""

import json
import random
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from itertools import count

from benchmarks.leaderboards import enrol, milliseconds
from bot.daily.screens.boards import board_screen
from bot.daily.screens.result import result_parts
from bot.screens.result import BY_KIND, result_screen
from bot.tables.kinds import DAILY
from bot.tables.table import Table
from db import daily_boards, postgres
from db.connect import is_postgres
from db.daily_boards import Day, DayBoard
from db.database import insert_into
from db.values import Player
from tests.daily.playing import Process, step, to_the_end, to_the_last_move
from tests.db.club import HOME, Club, a_club
from tests.postgres import Cluster, programs

GAME, DAYS, FEW = "tunge", 7, 10
RUNS, MOST_MS = 41, 50


class Server:
    """A server whose members have all played each day of a week."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self._bot = Process(club)

    async def fill(self, players: int) -> None:
        """One attempt is played. The others copy its table's row, with scores drawn by lot."""
        club, rng, ids = self.club, random.Random(1), count(1)
        self.reader, *others = await enrol(club, players + RUNS)
        others, self._latecomers = others[RUNS:], others[:RUNS]
        model = await self._bot.tables.apply((await self._begin(self.reader)).id, to_the_end)
        (self.day,) = await club.ask(daily_boards.latest_days, HOME, 1)
        attempts = []
        for day in range(self.day.number - DAYS + 1, self.day.number + 1):
            for player in others:
                scores = [rng.randrange(40) for _ in range(3)]
                row = (HOME, day, GAME, player.id, next(ids), json.dumps(scores), -sum(scores))
                attempts.append(row)
        months = [
            (HOME, self.day.month, GAME, p.id, rng.randint(7, 21), DAYS, rng.randint(-99, 9))
            for p in others
        ]
        async with club.database.transaction() as session:
            rest = ", ".join((await session.column_names("matches"))[1:])
            await session.run_many(
                f"INSERT INTO matches (id, {rest}) SELECT ?, {rest} FROM matches WHERE id = ?",
                [(row[4], model.id) for row in attempts],
            )
            for table, rows in (("attempts", attempts), ("daily_months", months)):
                columns = ", ".join(await session.column_names(table))
                await session.run_many(insert_into(table, columns), rows)
            if is_postgres(club.location):
                await session.run("ANALYZE")  # As it would have done by itself during the week.

    async def measures(self) -> dict[str, Callable[[], Awaitable[None]]]:
        table = await self._begin(self._latecomers.pop())
        table = await self._bot.tables.apply(table.id, to_the_last_move)
        return {
            "The last move, committed, and its result": partial(self._finish, table),
            "The result, asked for again": self._result,
            "Today's board, first page": partial(self._board, self.day, self.day.number, 0),
            "Today's board, last page": partial(self._board, self.day, self.day.number, 10**6),
            "The month's board, first page": partial(self._board, self.day, self.day.month, 0),
            "The month's board, last page": partial(self._board, self.day, self.day.month, 10**6),
        }

    async def _begin(self, player: Player) -> Table:
        return await self._bot.begin(player, GAME)

    async def _finish(self, table: Table) -> None:
        result_screen((await self._bot.tables.apply(table.id, step)).view(0))

    async def _result(self) -> None:
        result_screen((await self._begin(self.reader)).view(0))

    async def _board(self, today: Day, period: int | str, number: int) -> None:
        board = DayBoard(HOME, GAME, period)
        async with self.club.database.reading() as session:
            near = await daily_boards.latest_days(session, HOME, 20)
            page = await daily_boards.page(session, board, number, self.reader.id)
            par = await daily_boards.par(session, DayBoard(HOME, GAME, today.number))
        assert page.lines
        board_screen(board, page, par, today, near)


async def boards(players: int) -> bool:
    """A server with very many players, taking turns with one of ten."""
    BY_KIND[DAILY.name] = result_parts
    with ExitStack() as resources:
        folder, numbers = resources.enter_context(tempfile.TemporaryDirectory()), count()
        drivers: dict[str, Callable[[], str]] = {"SQLite": lambda: f"{folder}/{next(numbers)}.db"}
        if programs():
            postgres.PATIENCE_SECONDS = 3600  # Filling takes longer than any statement of the bot.
            drivers["PostgreSQL"] = resources.enter_context(Cluster()).new_database
        return all([await _measure(name, new, players) for name, new in drivers.items()])


async def _measure(driver: str, new_database: Callable[[], str], players: int) -> bool:
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    async with a_club(new_database()) as small, a_club(new_database()) as large:
        servers = {FEW: Server(small), players: Server(large)}
        for size, server in servers.items():
            await server.fill(size)
        for _ in range(RUNS):
            for size, server in servers.items():
                for name, work in (await server.measures()).items():
                    times[name][size].append(await milliseconds(work))
    print(f"  {driver}: median and slowest of {RUNS}, in ms, with {FEW} and {players:,} players")
    for name, by_size in times.items():
        figures = (f"{statistics.median(runs):7.1f}{max(runs):7.1f}" for runs in by_size.values())
        print(f"    {name:<42}{'   '.join(figures)}", flush=True)
    return all(statistics.median(by_size[players]) < MOST_MS for by_size in times.values())
