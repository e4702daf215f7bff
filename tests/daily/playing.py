"""Quick ways through an attempt, for tests that are not about its moves."""

from functools import partial

from bot.daily.attempts import Attempts
from bot.daily.deals import Deals
from bot.scheduler import Scheduler
from bot.tables import play
from bot.tables.kinds import DAILY
from bot.tables.service import Tables
from bot.tables.view import DAY
from db import daily_boards
from db.daily_boards import DayBoard
from db.postings import Shards
from engine.games import GAMES
from tests.db.club import HOME


async def quick_par(match, seat):
    """What `normal` scores. It stands in for `hard`, whose search needs a process of its own."""
    while not match.over:
        deal = match.deal
        over = deal.turn is None
        match = match.next_deal() if over else match.play(match.game.normal(deal.view(deal.turn)))
    return tuple(deal.outcome.scores[seat] for deal in match.finished)


def step(table, now, level="normal"):
    """The next move or deal. The person plays as this level does."""
    if table.turn is None:
        return play.next_deal(table, now)
    if play.computers_turn(table):
        move = table.game.normal(table.seen_by(table.turn))
        return play.computer_moves(table, now, table.number, move)
    (user_id,) = table.sitting
    return play.person_moves(table, now, user_id, table.number, getattr(table.game, level))


def to_the_end(table, now, level="normal"):
    while not table.ending:
        table = step(table, now, level)
    return table


def to_the_last_move(table, now):
    while not (after := step(table, now)).ending:
        table = after
    return table


def attempt_of(person, game):
    """Their open table of the daily deal."""
    tables = person.evening.app.tables.private(person.channel.guild.id, person.id, game)
    return next((table for table in tables if table.kind is DAILY), None)


async def finish(person, game, level="normal"):
    """They ask for today's deal, and play it out. Gives the table as it was dealt."""
    await person.slash(f"{game} daily")
    table = attempt_of(person, game)
    await person.evening.apply(table.id, lambda t, now: to_the_end(t, now, level))
    return table


async def wait_until(evening, hour, days=0):
    """Until that hour in UTC next comes, and so many days more."""
    with evening.env.time_context():
        now = evening.app.now()
    await evening.wait((hour * 3600 - now) % DAY + days * DAY)


class Process:
    """The daily deal's parts, as one running bot has them."""

    def __init__(self, club, database=None, par=quick_par):
        self.club, database = club, database or club.database
        self.tables = Tables(database, lambda: club.now)
        scheduler = Scheduler(database, Shards(), self.tables.now)
        self.attempts = Attempts(database, self.tables, scheduler, Deals(database, par))

    async def begin(self, player, game="tonk", server=HOME):
        return await self.attempts.of_today(server, 1, GAMES[game], player, "en")

    async def finish(self, player, level="normal", **where):
        table = await self.begin(player, **where)
        return await self.tables.apply(table.id, partial(to_the_end, level=level))

    async def board(self, period, game="tonk"):
        page = await self.club.ask(daily_boards.page, DayBoard(HOME, game, period), 0)
        return [(line.rank, line.player.name) for line in page.lines]
