"""Longer trouble: REST down, a ban, the database locked, or the process suspended."""

import asyncio
import random
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from typing import NamedTuple

from tests.loopback.faults import SILENCE
from tests.loopback.process import BotProcess

KINDS = {"REST down": 4, "REST silent": 1, "banned": 1, "database locked": 4, "suspended": 1}
SHORT_SECONDS = (1, 6)
LONG_SECONDS, LONG_SHARE = 35, 0.1


class Outage(NamedTuple):
    kind: str
    began: float
    ended: float


class Outages:
    def __init__(self, bot: BotProcess, seed: float, *, long: bool) -> None:
        self.past: list[Outage] = []
        self._bot = bot
        self._random = random.Random(seed)
        self._long_share = LONG_SHARE if long else 0
        self._going_on = False
        kinds = list(Counter(KINDS).elements())
        self._kinds = cycle(self._random.sample(kinds, len(kinds)))
        """Shuffled, not drawn, so that a long storm meets every kind."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(each.kind for each in self.past)

    async def strike(self, kind: str | None = None) -> None:
        """One at a time. It ends early if it is cancelled."""
        if self._going_on:
            return
        kind = kind or next(self._kinds)
        is_long = self._random.random() < self._long_share
        seconds = LONG_SECONDS if is_long else self._random.uniform(*SHORT_SECONDS)
        self._going_on, began = True, time.monotonic()
        try:
            with self._broken(kind, seconds):
                await asyncio.sleep(seconds)
        finally:
            self._going_on = False
            self.past.append(Outage(kind, began, time.monotonic()))

    @contextmanager
    def _broken(self, kind: str, seconds: float) -> Iterator[None]:
        server = self._bot.server
        if kind == "database locked":
            with closing(sqlite3.connect(self._bot.database)) as other:
                other.execute("BEGIN IMMEDIATE")
                yield
        elif kind == "suspended":
            with self._bot.suspended():
                yield
        elif kind == "banned":
            server.limits.ban(seconds)
            yield
        else:
            server.faults.down(SILENCE if kind == "REST silent" else 503)
            try:
                yield
            finally:
                server.faults.up()
