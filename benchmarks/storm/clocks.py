"""The clock plays nobody's turn before they have had all of it, free of the bot's trouble."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from benchmarks.storm.ledger import Ledger
from benchmarks.storm.outages import Outage

CLOCK_SECONDS = 30
LOOKS_EVERY_SECONDS = 0.25
UNNOTICED_SECONDS = 3
"""Of each outage, so much may pass before the bot can know of it."""


class Clocks:
    def __init__(self, ledger: Ledger) -> None:
        self.checked = 0
        self.hurried: set[tuple[int, int]] = set()
        """The positions whose deadlines the storm itself moved forward."""
        self.seen: defaultdict[int, dict[int, float]] = defaultdict(dict)
        """By table and position, when the storm first saw that it was stored."""
        self._ledger = ledger

    async def watch(self, bot_is_up: Callable[[], object]) -> None:
        while True:
            if bot_is_up():
                self.look()
            await asyncio.sleep(LOOKS_EVERY_SECONDS)

    def look(self) -> None:
        now = time.monotonic()
        for table in self._ledger.open_tables():
            self.seen[table.id].setdefault(table.number, now)

    def faults(self, outages: Sequence[Outage]) -> Iterator[str]:
        self.checked = 0
        for table_id, first, number in self._timeouts():
            seen = self.seen[table_id]
            began = min((at for n, at in seen.items() if n >= first), default=None)
            ended = min((at for n, at in seen.items() if n > number), default=None)
            hurried = any((table_id, n) in self.hurried for n in range(first, number + 1))
            if began is None or ended is None or hurried:
                continue
            self.checked += 1
            overlaps = (min(ended, each.ended) - max(began, each.began) for each in outages)
            had = ended - began - sum(max(0, each - UNNOTICED_SECONDS) for each in overlaps)
            if had < CLOCK_SECONDS - UNNOTICED_SECONDS:
                yield f"table {table_id}, move {number}: the clock moved after {had:.0f} s of play"

    def _timeouts(self) -> Iterator[tuple[int, int, int]]:
        """The table, the position at which the turn began, and that of the clock's first move."""
        turn, first, timed_out = None, 0, False
        moves = "SELECT match_id, deal, seat, number, maker FROM moves ORDER BY match_id, number"
        for table_id, deal, seat, number, maker in self._ledger.rows(moves):
            if turn != (table_id, deal, seat):
                turn, first, timed_out = (table_id, deal, seat), number, False
            if maker == "clock" and not timed_out:
                timed_out = True
                yield table_id, first, number
