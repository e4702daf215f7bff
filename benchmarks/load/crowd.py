"""Many tables, clicked on a schedule whether or not earlier clicks have been answered."""

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import cycle

from benchmarks.load.party import Click, Move, Party
from engine.games import GAMES
from tests.loopback.interaction import Interaction
from tests.loopback.message import Message
from tests.loopback.process import RUN, BotProcess
from tests.loopback.server import Loopback
from tests.loopback.traffic import Request

TABLES_IN_A_SERVER = 5
SEATED_AT_ONCE = 8
LONGEST_WAIT_SECONDS = 10


@dataclass
class Tally:
    """What happened in one stretch of play."""

    clicks: list[Interaction] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    travelled: dict[int, float] = field(default_factory=dict)
    """By interaction id, the network's share of its wait."""
    made: int = 0
    """Moves that the database gained."""
    seconds: float = 0
    cpu_seconds: float = 0
    limited: int = 0

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / self.made

    def answered_ms(self, share: float) -> float:
        """Beyond the network's delay."""
        waits = ((c.latency or math.inf) - self.travelled.get(c.id, 0) for c in self.clicks)
        return quantile_ms(waits, share)

    def seen_ms(self, share: float) -> float:
        return quantile_ms((move.seen_after for move in self.moves), share)


class Crowd:
    def __init__(self, server: Loopback, bot: BotProcess) -> None:
        self.server = server
        self.bot = bot
        self.tally = Tally()
        self.on_click: Callable[[Party, Click], None] = lambda party, click: None
        self._parties: dict[int, Party] = {}
        server.on_message.append(self._see)
        server.on_request.append(self._hear)

    async def seat(self, tables: int, people: int = 3, **options: object) -> list[Party]:
        parties = []
        for number, game in zip(range(tables), cycle(GAMES)):
            if number % TABLES_IN_A_SERVER == 0:
                guild = self.server.guild()
            channel = self.server.channel(guild)
            parties.append(Party.arriving(self.server, game, channel, people, **options))
            self._parties[channel.id] = parties[-1]
        waiting = iter(parties)

        async def usher() -> None:
            for party in waiting:
                await party.sit_down()

        await asyncio.gather(*(usher() for _ in range(SEATED_AT_ONCE)))
        return parties

    def act(self, party: Party) -> bool:
        """Make the party's next click, and say whether it was a move."""
        if party.seating and not party.seating.done():
            return False
        if found := party.next_move():
            person, offer, click = found
            others = {None, *(each.id for each in party.people if each is not person)}
            party.last = Move(self._click(party, click), offer, party.screens[person.id].id, others)
            self.tally.moves.append(party.last)
            return True
        if party.over:
            party.seating = asyncio.create_task(party.sit_down())
        for click in party.next_deal():
            self._click(party, click)
        return False

    async def play(self, parties: Sequence[Party], rate: float, seconds: float) -> None:
        """The tables take turns, at so many moves a second in all."""
        began, turns = time.monotonic(), cycle(parties)
        for number in range(round(rate * seconds)):
            await asyncio.sleep(began + number / rate - time.monotonic())
            any(self.act(next(turns)) for _ in range(len(parties) // 2 + 1))

    async def rush(self, parties: Sequence[Party], done: Callable[[Party], bool]) -> None:
        """Each table moves as soon as it has seen the last move."""

        async def hurry(party: Party) -> None:
            while not done(party):
                moved = self.act(party)
                await asyncio.sleep(0.02 if moved else 0.2)
                while moved and party.last and _under_way(party.last):
                    await asyncio.sleep(0.01)

        await asyncio.gather(*map(hurry, parties))
        await self.quiet()

    @asynccontextmanager
    async def measuring(self) -> AsyncIterator[Tally]:
        self.tally = tally = Tally()
        self.server.traffic.reset()
        made, cpu, began = self.moves_stored(), self.bot.cpu_seconds, time.monotonic()
        yield tally
        tally.seconds = time.monotonic() - began
        await self.quiet()
        tally.made, tally.cpu_seconds = self.moves_stored() - made, self.bot.cpu_seconds - cpu
        tally.limited = self.server.traffic.limited
        self.tally = Tally()

    async def quiet(self) -> None:
        """Until the bot sends nothing for a second. Clocks that run out may never let it."""
        for _ in range(LONGEST_WAIT_SECONDS):
            sent = self.server.traffic.kinds.total()
            await asyncio.sleep(1)
            if self.server.traffic.kinds.total() == sent:
                return

    def moves_stored(self) -> int:
        return int(self.rows("SELECT COUNT(*) FROM moves")[0][0])

    def rows(self, sql: str) -> list[tuple[int, ...]]:
        with closing(sqlite3.connect(self.bot.database)) as database:
            return database.execute(sql).fetchall()

    def _click(self, party: Party, click: Click) -> Interaction:
        self.on_click(party, click)
        self.tally.clicks.append(click())
        return self.tally.clicks[-1]

    def _hear(self, request: Request) -> None:
        if request.kind == "callback" and request.applied:
            self.tally.travelled[int(request.params["interaction"])] = request.travelled

    def _see(self, message: Message) -> None:
        if party := self._parties.get(message.channel.id):
            party.see(message)


@asynccontextmanager
async def a_crowd(**settings: object) -> AsyncIterator[Crowd]:
    async with (
        Loopback(keep_files=False) as server,
        BotProcess(server, command=RUN, env=settings) as bot,
    ):
        yield Crowd(server, bot)


def _under_way(move: Move) -> bool:
    waiting = move.unseen or not move.interaction.answered
    return bool(waiting) and time.monotonic() - move.interaction.sent_at < 5


def quantile_ms(seconds: Iterable[float], share: float) -> float:
    ordered = sorted(seconds)
    return 1000 * ordered[math.ceil(share * len(ordered)) - 1]
