"""The storm itself: the bot's lives and deaths, the lulls between them, and the audit."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from benchmarks.storm import daily, idle, results
from benchmarks.storm.answers import Answers
from benchmarks.storm.clocks import Clocks
from benchmarks.storm.currency import Currency
from benchmarks.storm.friends import Friend
from benchmarks.storm.ledger import Ledger
from benchmarks.storm.moves import Receipts
from benchmarks.storm.nights import NightOwl, Nights
from benchmarks.storm.outages import Outage, Outages
from benchmarks.storm.players import Crowd, Party, Player
from benchmarks.storm.secrecy import Secrecy
from benchmarks.storm.sights import Sights
from benchmarks.storm.weather import Weather
from bot.screens.settings import IN_THREADS
from bot.tables import archive
from engine.games import GAMES
from tests.loopback.places import Guild
from tests.loopback.process import BotProcess, free_port
from tests.loopback.server import Loopback, until
from tests.loopback.stored import stored_rows, stored_tables

PARTIES = ((Friend, 2), (Friend, 3), (NightOwl, 5), (Friend, 1), (Friend, 2), (NightOwl, 7))
"""For each game in turn, and then over again."""
LOCKED = "database is locked"
LONGEST_LIFE_SECONDS = 900
KILLS_BETWEEN_LULLS = 20
KILLED_WHILE_STARTING = 0.05
STARTING_SECONDS = 2.5
"""discord.py waits two seconds for a shard's last server, in a task of its own."""
FINISHING_SECONDS = 300
CATCHING_UP_SECONDS = 12
"""Less than half a turn, after which the clock would refresh a message that had been forgotten."""


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    kills: int = 200
    moves: int = 20_000
    parties: int = 24
    most_deals: int = 4
    most_rounds: int = 3
    daily: int = 1
    """0 leaves out the daily deal, whose par takes a long search."""
    last_moves: int = 2000
    """Of all the moves, those after the last kill, during which a leak would grow."""
    severity: int = 2
    """With 1, Discord has its latency and limits, and there are outages. With 2 some are long."""


class Storm:
    def __init__(self, plan: Plan, folder: Path) -> None:
        self.plan = plan
        self.kills = 0
        self.messages_checked = 0
        self.idle: idle.Level = {}
        self.after: idle.Level = {}
        self.server = server = Loopback(seed=plan.seed, realistic=plan.severity > 0)
        self.ledger = ledger = Ledger(folder / "storm.sqlite3")
        self.receipts, self.secrecy = Receipts(), Secrecy(ledger)
        self.currency, self.clocks = Currency(server, ledger), Clocks(ledger)
        self.nights, sights = Nights(ledger), Sights(server)
        self.crowd = Crowd(
            ledger, self.receipts, sights, plan.most_deals, plan.most_rounds, bool(plan.daily)
        )
        self._guilds = [server.guild() for _ in range(3)]
        env = {"TUNGE_DATABASE": ledger.path, "TUNGE_METRICS_PORT": free_port()}
        self.bot = BotProcess(server, env=env | {"TUNGE_LOG_LEVEL": "debug"}, folder=folder)
        self._random = random.Random(plan.seed)
        self._parties: list[Party] = []
        self._players: list[Player] = []
        self._behind: list[str] = []
        self.outages = Outages(self.bot, self._random.random(), long=plan.severity > 1)
        self.answers = Answers(server, self.outages.past)
        outages = self.outages if plan.severity else None
        self.weather = Weather(server, self._parties, self.currency, outages, self._random.random())
        server.on_message += [self.secrecy.saw, self.currency.saw, self.nights.saw, sights.saw]
        server.on_request += [self.currency.heard, self.answers.heard, self.weather.heard]

    @property
    def moves(self) -> int:
        return self.ledger.count("moves")

    async def run(self, progress: Callable[["Storm"], None] = lambda storm: None) -> None:
        async with self.server, self.bot, asyncio.TaskGroup() as group:
            playing = [group.create_task(each) for each in self._gather_players()]
            playing.append(group.create_task(self.clocks.watch(self.server.gateway.connected)))
            await self._turn_on_threads(self._guilds[1])
            await asyncio.sleep(STARTING_SECONDS)
            self.idle = await idle.level(self.bot)
            while self.kills < self.plan.kills:
                if self.kills % KILLS_BETWEEN_LULLS == KILLS_BETWEEN_LULLS - 1:
                    await self._live(self._lifespan())
                    await self._lull()
                    progress(self)
                await self._live(self._lifespan())
                await self._kill()
            await self._live(max(self.plan.last_moves, self.plan.moves - self.moves))
            await self._lull()
            self.crowd.playing = self.crowd.finishing = True
            await _mended(self._open_tables, FINISHING_SECONDS)
            await self._lull()
            await _mended(self._growth, CATCHING_UP_SECONDS)
            for task in playing:
                task.cancel()
            self.receipts.settle(self.ledger)

    async def audit(self) -> dict[str, list[str]]:
        """What is wrong, under each promise."""
        return {promise: list(faults) for promise, faults in (await self.checks()).items()}

    async def matches(self) -> list[archive.PastMatch]:
        found = await stored_rows(self.ledger.path)
        return [archive.PastMatch(archive.restore(rows), rows.stored_moves()) for rows in found]

    async def checks(self) -> dict[str, Iterable[str]]:
        matches = await self.matches()
        tables = [past.table for past in matches]
        locked = "database locked" in self.outages.counts
        return {
            "moves": self.receipts.faults(self.ledger),
            "endings": results.unfinished(tables),
            "results": results.miscounted(tables, self.ledger),
            "nights": self.nights.faults(tables),
            "daily": daily.faults(tables, self.ledger),
            "secrecy": self.secrecy.faults(matches, self.bot.output),
            "messages": [*self._behind, *await self._stale_messages()],
            "answers": self.answers.faults(),
            "clocks": self.clocks.faults(self.outages.past),
            "idle": idle.growth(self.idle, self.after),
            "errors": [line for line in self.bot.errors if not (locked and LOCKED in line)],
        }

    def _gather_players(self) -> Iterable[Coroutine[None, None, None]]:
        guilds = cycle(self._guilds)
        for number, game in zip(range(self.plan.parties), cycle(GAMES)):
            kind, size = PARTIES[number // 2 % len(PARTIES)]
            people = [self.server.person(f"Player {number}.{seat}") for seat in range(size)]
            party = Party(game, self.server.channel(next(guilds)), people)
            self._parties.append(party)
            for person in people:
                self._players.append(kind(self.crowd, party, person, self._random.random()))
                yield self._players[-1].play()

    async def _turn_on_threads(self, guild: Guild) -> None:
        manager = self.server.person("Manager", manage_guild=True)
        form = await manager.slash(self.server.channel(guild), "cards settings").reply()
        await manager.select(form, "settings:threads", [IN_THREADS]).reply()

    def _lifespan(self) -> float:
        """In moves, so that a storm is the same on a slow machine."""
        left = self.plan.moves - self.plan.last_moves - self.moves
        return self._random.uniform(0, 2) * max(left / (self.plan.kills - self.kills), 1)

    async def _live(self, moves: float) -> None:
        goal = self.moves + moves
        self.crowd.playing = True
        async with asyncio.TaskGroup() as group:
            blowing = group.create_task(self.weather.blow())
            await until(lambda: self.moves >= goal or not self.bot.running, LONGEST_LIFE_SECONDS)
            await asyncio.sleep(self._random.uniform(0, 0.05))
            blowing.cancel()
        self.crowd.playing = False

    async def _kill(self) -> None:
        if not self.bot.running:
            raise RuntimeError(f"The bot stopped by itself:\n{self.bot.output[-4000:]}")
        self.answers.killed()
        died = time.monotonic()
        await self.bot.kill()
        self.kills += 1
        self.receipts.settle(self.ledger)
        self.clocks.look()
        # Half the parties' clocks run out in their own time, so that they can be audited.
        deserted = {each.party.channel.id for each in self._players if each.walked_off}
        deserted -= {party.channel.id for party in (*self._parties[::4], *self._parties[3::4])}
        hurried = self.ledger.skip_the_wait(deserted | self.weather.deleted_channels)
        self.clocks.hurried.update((table.id, table.number) for table in hurried)
        self.ledger.close()
        if self._random.random() < KILLED_WHILE_STARTING:
            await self.bot.start(wait=False)
            await asyncio.sleep(self._random.uniform(0.3, 1.5))
            return await self._kill()
        await self.bot.start()
        self.outages.past.append(Outage("killed", died, time.monotonic()))
        self.currency.hands.clear()
        return None

    async def _lull(self) -> None:
        """Nobody acts and nothing fails, so every message must catch up by itself."""
        self.crowd.playing = False
        self.server.faults.calm()
        self._behind += await _mended(self._stale_messages, CATCHING_UP_SECONDS)
        self.messages_checked += self.currency.checked

    async def _stale_messages(self) -> list[str]:
        ids = self.currency.tables_to_check(party.channel for party in self._parties)
        tables = await stored_tables(self.ledger.path, ids)
        return list(self.currency.faults(tables))

    async def _open_tables(self) -> list[str]:
        return [str(each.id) for found in self.ledger.lately() for each in found]

    async def _growth(self) -> list[str]:
        self.after = await idle.level(self.bot)
        return list(idle.growth(self.idle, self.after))


async def _mended(faults: Callable[[], Awaitable[list[str]]], patience: float) -> list[str]:
    """Wait for the faults to go, and give those that do not."""
    deadline = time.monotonic() + patience
    while (found := await faults()) and time.monotonic() < deadline:
        await asyncio.sleep(0.25)
    return found
