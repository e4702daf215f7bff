"""A server's card club: the real tables and stores, on a clock that the test sets."""

import itertools
import random
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from msgspec.structs import replace

from bot.tables import lobby, play, seats
from bot.tables.kinds import OPEN
from bot.tables.profiles import Profiles
from bot.tables.service import Tables
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from db import history, leaderboards, matches, schema, servers, standings
from db.connect import connect
from db.leaderboards import Board
from db.postings import Shards
from db.standings import PEOPLE
from db.values import Ending, Result, Seat, ServerSettings, Verdict
from engine.games import GAMES

HOME, ELSEWHERE = (2**40 + 0) << 22, (2**40 + 1) << 22
"""Two servers' ids, which fall on different shards of two."""
DAY = 24 * 3600
FIRST_USER = 880_000_000_000_000_000
SALT = "1"
"""A table's id has random bits, so as the salt it would deal other cards in each run."""


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


async def contents(database):
    """Every row of every table."""
    async with database.reading() as session:
        return {
            table: sorted(map(tuple, await session.run(f"SELECT * FROM {table}")), key=repr)
            for table in schema.TABLES
        }


class Club:
    def __init__(self, location, database):
        self.location = location
        self.database = database
        self.now = moment("2026-03-15 12:00")
        self.tables = Tables(database, lambda: self.now)
        self.profiles = Profiles(database, lambda: self.now)
        self._ids = itertools.count(1_400_000_000_000_000_000)
        self._user_ids = {}
        self._random = random.Random(6)

    async def do(self, store, *values):
        async with self.database.transaction() as session:
            return await store(session, *values)

    async def ask(self, store, *values):
        async with self.database.reading() as session:
            return await store(session, *values)

    async def sql(self, statement, *values):
        async with self.database.transaction() as session:
            return [tuple(row) for row in await session.run(statement, *values)]

    async def another_bot(self, shards=None):
        """A bot that starts now, and takes up the tables."""
        tables = Tables(self.database, lambda: self.now)
        await tables.load(shards or Shards())
        return tables

    async def person(self, name, server=HOME):
        user_id = self._user_ids.setdefault(name, FIRST_USER + len(self._user_ids))
        return await self.profiles.enrol(server, user_id, name, next(self._ids))

    async def people(self, names, server=HOME):
        return [await self.person(name, server) for name in names.split()]

    def table(self, game, players, server=HOME, **options):
        """Not yet stored. None among the players is a computer."""
        defaults = lobby.default_options(GAMES[game], ServerSettings())
        return Table(
            id=next(self._ids),
            server_id=server,
            channel_id=next(self._ids),
            game_name=game,
            secret=self._random.randbytes(32),
            opened_at=self.now,
            options=replace(defaults, **{"deals": 1, **options}),
            language="en",
            seats=tuple(map(Seat, players)),
        )

    async def open(self, game, players, server=HOME, **options):
        table = self.table(game, players, server, **options)
        fields = set(TableSpec.__struct_fields__) - {"kind"}
        spec = TableSpec(kind=OPEN, **{name: getattr(table, name) for name in fields})
        return await self.tables.open(spec)

    async def start(self, game, players, server=HOME, **options):
        table = await self.open(game, players, server, **options)
        return await self.tables.apply(
            table.id, lambda t, now: lobby.start(t, now, players[0].user_id, SALT)
        )

    async def move(self, table):
        return await self.tables.apply(table.id, next_move)

    async def leave(self, table, player):
        return await self.tables.apply(table.id, lambda t, now: seats.leave(t, now, player.user_id))

    async def to_the_last_move(self, table):
        return await self.tables.apply(table.id, _all_but_the_last_move)

    async def finish(self, table):
        return await self.move(await self.to_the_last_move(table))

    async def play(self, game, players, server=HOME, **options):
        return await self.finish(await self.start(game, players, server, **options))

    async def score(self, placed, game="tonk", server=HOME, board=PEOPLE, rated=True):
        """A match with no moves, from each player's place and then their score for each deal."""
        table = self.table(game, list(placed), server)
        table = replace(table, ending=Ending.PLAYED_OUT, ended_at=self.now)
        results = tuple(
            Result(player.id, place, place == 1, tuple(scores), {})
            for player, (place, *scores) in placed.items()
        )
        async with self.database.transaction() as session:
            await matches.insert(session, table, table.secret)
            ordinal = await matches.number_ended(session, table)
            return await standings.credit(session, table, ordinal, Verdict(board, rated, results))

    async def delete_server(self, server):
        while await self.do(servers.delete_some, server):
            pass

    async def page(self, game="tonk", server=HOME, name=PEOPLE, number=0, caller=None, **board):
        board = Board(server, game, name, **board)
        return await self.ask(leaderboards.page, board, number, caller.user_id if caller else 0)

    async def ranking(self, **board):
        return [(line.rank, line.player.name) for line in (await self.page(**board)).lines]

    async def stats(self, player, game="tonk", caller=None, server=HOME):
        return await self.ask(history.stats, server, game, player, caller)


def next_move(table, now):
    """The easy computer's, whoever is on turn."""
    if table.turn is None:
        return play.next_deal(table, now)
    if play.computers_turn(table):
        move = table.game.easy(table.seen_by(table.turn))
        return play.computer_moves(table, now, table.number, move)
    user_id = table.seats[table.turn].player.user_id
    return play.person_moves(table, now, user_id, table.number, table.game.easy)


def _all_but_the_last_move(table, now):
    while not (after := next_move(table, now)).ending:
        table = after
    return table


@asynccontextmanager
async def a_club(location):
    database = await connect(location)
    try:
        yield Club(location, database)
    finally:
        await database.close()
