"""The queue in which requests wait until Discord's rate limits allow them, most useful first.

A waiting request is only a ticket in a heap. It holds no task, lock or slot, and it is built
when its turn comes, so it is never out of date.
"""

import asyncio
import heapq
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import count

from bot.delivery.requests import Route
from bot.tasks import Tasks, monotonic

BURST = 3
"""Requests planned or started at once. Between bursts the event loop is free to answer people."""
MOST_IN_FLIGHT = 400
"""For each lane, so that a Discord that never answers cannot use up the process's sockets."""
USUAL_LIMIT = 5
"""What a channel or a token is taken to allow at once, until Discord's headers say."""
SAME_WINDOW_SECONDS = 1
"""Two answers whose limits reset further apart than this are from different windows."""

log = logging.getLogger(__name__)


class Priority(IntEnum):
    """Which of two waiting requests goes first."""

    MENTION = auto()
    """It calls people to a game."""
    POST = auto()
    """A message that is not there yet."""
    ACTIVE = auto()
    """An edit at a table where someone has just clicked."""
    EDIT = auto()
    REMINDER = auto()
    CLEANUP = auto()
    BULK = auto()
    """Nobody is waiting for it."""


@dataclass(order=True, slots=True)
class Ticket:
    """A place in the queue. `work` is called with the ticket when its turn comes."""

    priority: Priority
    number: int
    route: Route = field(compare=False)
    work: Callable[["Ticket"], Awaitable[None]] | None = field(compare=False)
    """None once the ticket has been used or withdrawn."""


@dataclass(slots=True)
class _Bucket:
    """What is left of one route's limit."""

    limit: int = USUAL_LIMIT
    remaining: int = USUAL_LIMIT
    resets_at: float = 0
    in_flight: int = 0
    parked: list[Ticket] = field(default_factory=list)
    waking: bool = False

    def room(self, now: float) -> int:
        return (self.limit if now >= self.resets_at else self.remaining) - self.in_flight


@dataclass(slots=True)
class _Lane:
    """The tickets of the bot's own requests, or those of tokens. Neither waits for the other."""

    tickets: list[Ticket] = field(default_factory=list)
    interval: float = 0
    spent_until: float = 0
    paused_until: float = 0
    in_flight: int = 0
    draining: bool = False

    def wait(self, now: float) -> float:
        return max(self.paused_until, self.spent_until - (BURST - 1) * self.interval) - now


class Pacer:
    """Starts each queued request when both its route and its lane have room for it."""

    def __init__(self, tasks: Tasks) -> None:
        self.queued = 0
        self._tasks = tasks
        self._bot, self._tokens = _Lane(), _Lane()
        self._buckets: dict[Route, _Bucket] = {}
        self._prune_at = 1000
        self._numbers = count()
        self._plans: deque[Callable[[], None]] = deque()
        self._planning: asyncio.Task[object] | None = None

    def limit_bot_requests(self, per_second: float) -> None:
        self._bot.interval = 1 / per_second

    def queue(
        self, route: Route, priority: Priority, work: Callable[[Ticket], Awaitable[None]]
    ) -> Ticket:
        """Have `work` called once the route has room for one request."""
        ticket = Ticket(priority, next(self._numbers), route, work)
        self.queued += 1
        heapq.heappush(self._lane(route).tickets, ticket)
        self._resume(self._lane(route))
        return ticket

    def soon(self, plan: Callable[[], None]) -> None:
        """Have `plan` called behind those before it. It may draw a screen, which takes time."""
        self._plans.append(plan)
        if self._planning is None or self._planning.done():
            self._planning = self._tasks.start(self._call_plans())

    def withdraw(self, ticket: Ticket) -> None:
        if ticket.work:
            ticket.work = None
            self.queued -= 1

    def blocked_for(self, route: Route) -> float:
        """The seconds for which Discord is sure to refuse this route."""
        until, bucket = self._lane(route).paused_until, self._buckets.get(route)
        if bucket and not bucket.remaining:
            until = max(until, bucket.resets_at)
        return max(0, until - monotonic())

    @property
    def banned(self) -> bool:
        return self._tokens.paused_until > monotonic()

    def spend(self, route: Route) -> None:
        """Count one request against the global limit."""
        lane = self._lane(route)
        lane.spent_until = max(lane.spent_until, monotonic()) + lane.interval

    def note_limit(self, route: Route, limit: int | None, remaining: int, seconds: float) -> None:
        """Take in what an answer said. Answers arrive in any order, so the strictest counts."""
        bucket, now = self._bucket(route), monotonic()
        if now < bucket.resets_at and now + seconds < bucket.resets_at + SAME_WINDOW_SECONDS:
            remaining = min(remaining, bucket.remaining)
        bucket.limit, bucket.remaining = limit or bucket.limit, remaining
        bucket.resets_at = max(bucket.resets_at, now + seconds)

    def pause(self, seconds: float, *, tokens_too: bool) -> None:
        """Pauses that overlap do not add up."""
        for lane in (self._bot, self._tokens) if tokens_too else (self._bot,):
            lane.paused_until = max(lane.paused_until, monotonic() + seconds)

    def _lane(self, route: Route) -> _Lane:
        return self._bot if route.by_bot else self._tokens

    def _bucket(self, route: Route) -> _Bucket:
        if route not in self._buckets:
            if len(self._buckets) >= self._prune_at:
                self._prune()
            self._buckets[route] = _Bucket()
        return self._buckets[route]

    def _prune(self) -> None:
        now = monotonic()
        self._buckets = {
            route: bucket
            for route, bucket in self._buckets.items()
            if bucket.in_flight or bucket.parked or bucket.resets_at > now
        }
        self._prune_at = 1000 + 2 * len(self._buckets)

    async def _call_plans(self) -> None:
        while self._plans:
            for _ in range(min(BURST, len(self._plans))):
                try:
                    self._plans.popleft()()
                except Exception:
                    log.exception("a message could not be planned")
            await asyncio.sleep(0)

    def _resume(self, lane: _Lane) -> None:
        if lane.tickets and not lane.draining:
            lane.draining = True
            self._tasks.start(self._drain(lane))

    async def _drain(self, lane: _Lane) -> None:
        started = 0
        while lane.tickets and lane.in_flight < MOST_IN_FLIGHT:
            if (wait := lane.wait(monotonic())) > 0.001 or started == BURST:
                started = 0
                await asyncio.sleep(max(wait, 0))
            else:
                started += self._start(heapq.heappop(lane.tickets), lane)
        lane.draining = False

    def _start(self, ticket: Ticket, lane: _Lane) -> bool:
        if (work := ticket.work) is None:
            return False
        bucket = self._bucket(ticket.route)
        if bucket.room(monotonic()) <= 0:
            bucket.parked.append(ticket)
            self._unpark(bucket, lane)
            return False

        async def take_turn() -> None:
            try:
                await work(ticket)
            finally:
                bucket.in_flight -= 1
                lane.in_flight -= 1
            self._unpark(bucket, lane)
            self._resume(lane)

        self.withdraw(ticket)
        self.spend(ticket.route)
        bucket.in_flight += 1
        lane.in_flight += 1
        self._tasks.start(take_turn())
        return True

    def _unpark(self, bucket: _Bucket, lane: _Lane) -> None:
        """Queue a bucket's tickets again: now if it has room, or else when it resets."""

        async def after_reset() -> None:
            await asyncio.sleep(bucket.resets_at - monotonic() + 0.001)
            bucket.waking = False
            self._unpark(bucket, lane)

        if bucket.room(monotonic()) > 0:
            while bucket.parked:
                heapq.heappush(lane.tickets, bucket.parked.pop())
            self._resume(lane)
        elif bucket.parked and bucket.resets_at > monotonic() and not bucket.waking:
            bucket.waking = True
            self._tasks.start(after_reset())
