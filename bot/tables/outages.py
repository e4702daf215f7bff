"""Time in which players could not see the position or could not move. All of it is given back.

Time here is the event loop's, which is never set. Deadlines are on the wall clock, so whatever
that clock gains or loses is owed to a table too: a step of it then changes nothing in play.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple, Protocol

from bot.tables.view import PublicTable
from bot.tasks import monotonic
from db.database import StorageError
from db.postings import Shards

SLOW_WRITE_SECONDS = 3
PULSE_SECONDS, STALL_SECONDS = 0.5, 3
STALL_REPORTED_SECONDS = 5

log = logging.getLogger(__name__)


class Cause(StrEnum):
    """A kind of outage, in the words of /healthz."""

    GATEWAY = "the gateway is down"
    REST = "Discord's REST API is down"
    DATABASE = "the database is down"
    STALL = "the process has just stalled"
    CLOCK = "the wall clock has just jumped"


class Messages(Protocol):
    """What delivery knows of whether its messages get through."""

    @property
    def failing_since(self) -> float | None: ...

    def is_hidden(self, table_id: int) -> bool: ...

    def hidden_for(self, table_id: int) -> float: ...


class Baseline(NamedTuple):
    """The readings at the moment when a table's deadline was set."""

    at: float
    wall_ahead: float
    lost: float


class Outages:
    """Adds up each shard's outages, whatever their cause, and says what a table is owed."""

    def __init__(self, shards: Shards, now: Callable[[], float]) -> None:
        self.messages: Messages | None = None
        self.written_at = 0.0
        """When the database last took a write."""
        self._shards = shards
        self._now = now
        self._lost = dict.fromkeys(shards.ids, 0.0)
        self._counted_until = dict.fromkeys(shards.ids, 0.0)
        self._disconnected_at = dict.fromkeys(shards.ids, 0.0)
        self._writes: dict[object, tuple[float, float]] = {}
        """Each write under way, oldest first: when it began, and when its outage would have."""
        self._failing_since: float | None = None
        self._pulse: float | None = None
        self._reported_until: dict[Cause, float] = {}

    @property
    def causes(self) -> list[Cause]:
        """What is wrong now. A stall is known only afterwards, so it is reported for a while."""
        self._count()
        recent = [cause for cause, end in self._reported_until.items() if monotonic() < end]
        gateway = [Cause.GATEWAY] if self._disconnected_at else []
        return list(dict.fromkeys([*gateway, *self._of_every_shard(), *recent]))

    def went_down(self, shard_id: int) -> None:
        self._disconnected_at.setdefault(shard_id, monotonic())

    def came_up(self, shard_id: int) -> None:
        if shard_id in self._disconnected_at:
            self._count()
            del self._disconnected_at[shard_id]

    def heard_from(self, server_id: int) -> None:
        self.came_up(self._shards.of(server_id))

    def is_disconnected(self, server_id: int) -> bool:
        return self._shards.of(server_id) in self._disconnected_at

    @contextmanager
    def writing(self, *, probing: bool = False) -> Iterator[None]:
        """Watch a write. If it fails or hangs, the database is down until one succeeds.

        A probe dates the outage from the last good write. Any other write may fail for a reason
        of its own, and if it dated outages back, one bad table could stop every clock.
        """
        since = self.written_at if probing else monotonic()
        self._writes[key := object()] = monotonic(), since
        try:
            yield
        except StorageError:
            self._failing_since = min(since, self._failing_since or since)
            raise
        else:
            self._count()
            self._failing_since, self.written_at = None, monotonic()
        finally:
            del self._writes[key]

    async def watch_process(self) -> None:
        """Keep a pulse, whose gaps show that the process was suspended or starved."""
        wall_ahead = self._now() - monotonic()
        while True:
            self._count()
            self._pulse = monotonic()
            was, wall_ahead = wall_ahead, self._now() - monotonic()
            if abs(wall_ahead - was) > STALL_SECONDS:
                self._report(Cause.CLOCK, wall_ahead - was)
            await asyncio.sleep(PULSE_SECONDS)

    def holds_up(self, table: PublicTable) -> bool:
        """Whether the table's clock stands still just now."""
        hidden = self.messages is not None and self.messages.is_hidden(table.id)
        return hidden or self.is_disconnected(table.server_id) or bool(self._of_every_shard())

    def mark(self, table: PublicTable, seconds_ago: float = 0) -> Baseline:
        """Start the count for a deadline. Any time since it was set is lost already."""
        self._count()
        lost = self._lost.get(self._shards.of(table.server_id), 0)
        lost += self.messages.hidden_for(table.id) if self.messages else 0
        now = monotonic()
        return Baseline(now - seconds_ago, self._now() - now, lost - seconds_ago)

    def owed(self, table: PublicTable, since: Baseline) -> float:
        """Seconds to add to the table's deadline. Negative only if the wall clock was set back."""
        mark = self.mark(table)
        # Causes can overlap, or date from before the mark; nobody gets more than a whole turn.
        lost = min(max(mark.lost - since.lost, 0), mark.at - since.at)
        return lost + mark.wall_ahead - since.wall_ahead

    def _of_every_shard(self) -> dict[Cause, float]:
        """The outages that are going on, each with when it began."""
        now, found = monotonic(), {}
        if self.messages and (since := self.messages.failing_since) is not None:
            found[Cause.REST] = since
        began, since = next(iter(self._writes.values()), (now, now))
        if self._failing_since is not None:
            found[Cause.DATABASE] = self._failing_since
        elif now - began > SLOW_WRITE_SECONDS:
            found[Cause.DATABASE] = since
        if self._pulse is not None and now - self._pulse > STALL_SECONDS:
            found[Cause.STALL] = self._pulse
        return found

    def _count(self) -> None:
        """Bring the totals up to this moment, counting no second twice."""
        now, everywhere = monotonic(), self._of_every_shard()
        if Cause.STALL in everywhere:
            self._pulse = now
            self._report(Cause.STALL, now - everywhere[Cause.STALL])
        for shard in self._shards.ids if everywhere else self._disconnected_at:
            since = min([self._disconnected_at.get(shard, now), *everywhere.values()])
            self._lost[shard] += now - max(since, self._counted_until[shard])
            self._counted_until[shard] = now

    def _report(self, cause: Cause, seconds: float) -> None:
        log.warning("%s (%+.0f s); players keep the time that they had", cause, seconds)
        self._reported_until[cause] = monotonic() + STALL_REPORTED_SECONDS
