"""Beginning a server's day, and drawing its deals."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from bot import chance
from bot.daily.days import day_at
from bot.tables.lobby import default_options
from db import daily, daily_boards, servers
from db.daily import DailyDeal
from db.daily_boards import Day
from db.database import Database, Session
from db.values import Options, ServerSettings
from engine.game import Game, most_players
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import Match
from engine.shuffle import Shuffle

SEAT = 0
"""The person's seat. Computers have the others."""
MOST_DEALS = 5
LEVEL = "normal"

Par = Callable[[Match, int], Awaitable[tuple[int, ...]]]


def seats(game: Game) -> int:
    """A full table, as it is with no house rule."""
    return most_players(game, {})


async def today(session: Session, server_id: int, hour: int, now: float) -> Day:
    """The server's present day, whether or not it has been begun."""
    return day_at(now, hour, await daily_boards.latest_day(session, server_id))


async def begin_day(session: Session, server_id: int, now: float) -> tuple[Day, ServerSettings]:
    """The server's present day. Its end and its rules are fixed from here on."""
    await servers.ensure(session, server_id)  # This locks the row, so processes take turns.
    settings = await servers.settings(session, server_id)
    latest = await daily_boards.latest_day(session, server_id)
    day = day_at(now, settings.daily.hour, latest)
    if day != latest:
        options = {name: _options(game, settings) for name, game in GAMES.items()}
        await daily.begin_day(session, server_id, day, options)
    return day, settings


def draw(game: Game, options: Options, salt: str) -> Match:
    """A match with a new secret, in each deal of which the person has a choice to make."""
    rules = complete(game.house_rules, options.rules)
    while True:
        match = Match.start(game, rules, seats(game), options.deals, Shuffle(chance.secret(), salt))
        if all(_has_a_choice(match, number) for number in range(options.deals)):
            return match


class Deals:
    """Gives each day's deal, and draws it for whoever is the first to ask."""

    def __init__(self, database: Database, par: Par) -> None:
        self._database = database
        self._par = par
        self._drawing: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    async def of_day(self, server_id: int, day: int, game: Game) -> tuple[DailyDeal, Options]:
        async with self._drawing.setdefault((server_id, game.name), asyncio.Lock()):
            async with self._database.reading() as session:
                options = (await daily.options(session, server_id, day))[game.name]
                deal = await daily.deal(session, server_id, day, game.name)
            if deal is None:
                match = draw(game, options, str(day))
                deal = DailyDeal(match.shuffle.secret, str(day), await self._par(match, SEAT))
                async with self._database.transaction() as session:
                    deal = await daily.offer_deal(session, server_id, day, game.name, deal)
        return deal, options


def _options(game: Game, settings: ServerSettings) -> Options:
    rules = default_options(game, settings).rules
    return Options(min(game.default_deals, MOST_DEALS), rules, level=LEVEL)


def _has_a_choice(start: Match, number: int) -> bool:
    """Whether a deal, counted from 0, lasts until the person has more than one legal move."""
    game, dealer = start.game, (start.dealer + number) % start.players
    deal = game.deal(start.shuffle.deck(number + 1), dealer, start.players, start.rules)
    while deal.turn is not None:
        if deal.turn == SEAT and len(deal.legal()) > 1:
            return True
        deal = deal.play(game.normal(deal.view(deal.turn)))
    return False
