"""The judge works in a small pool of processes, so that it never delays a click."""

import asyncio
import heapq
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager
from enum import IntEnum, auto
from functools import partial
from itertools import count
from typing import TypeVar

from bot.tables.refusals import No, Refusal
from engine import computer
from engine.game import Game, Line, Move, View
from engine.judge import Totals, best_line
from engine.match import Match

PATIENCE_SECONDS = 60
"""The time limit of a search that has begun. Waiting in the queue has no limit."""
HINT_PATIENCE_SECONDS = 0.5
TRIES = 2

T = TypeVar("T")
log = logging.getLogger(__name__)


class Urgency(IntEnum):
    """Which searches go first."""

    MOVE = auto()
    HINT = auto()
    REVIEW = auto()


class SearchFailed(Refusal):
    """The search raised an error, or the pool broke each time that it was tried."""

    def __init__(self) -> None:
        super().__init__(No.BUSY)


class SearchPool:
    """The processes in which the judge works, and the queue for them."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = self._idle = workers or min(4, max(1, (os.cpu_count() or 1) - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._queue: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    async def choose(self, game: Game, view: View, level: str, totals: Totals = None) -> Move:
        """A computer's move, always at its own level. Raises `SearchFailed` rather than weaken."""
        search = partial(computer.choose, game, view, level, totals=totals)
        if level == "hard" and len(view.legal()) > 1:
            return await self.run(Urgency.MOVE, search)
        return search()

    async def hint(self, game: Game, view: View, totals: Totals) -> Line:
        """The judge's best line. If the pool is slow, this process searches: it takes a few ms."""
        search = partial(best_line, game, view, totals)
        try:
            async with asyncio.timeout(HINT_PATIENCE_SECONDS):
                return await self.run(Urgency.HINT, search)
        except (SearchFailed, TimeoutError):
            return search()

    async def par(self, start: Match, seat: int) -> tuple[int, ...]:
        return await self.run(Urgency.REVIEW, partial(computer.par, start, seat))

    async def run(self, urgency: Urgency, search: Callable[[], T]) -> T:
        """The result of a picklable call, made when its turn comes. Raises `SearchFailed`."""
        async with self._turn(urgency):
            for _try in range(TRIES):
                pool = self._pool
                try:
                    pool = self._pool = pool or ProcessPoolExecutor(
                        self._workers, multiprocessing.get_context("spawn"), _become_worker
                    )
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        return await asyncio.wrap_future(pool.submit(search))
                except (BrokenExecutor, OSError, TimeoutError) as error:
                    log.warning("the search pool broke, and is started afresh: %r", error)
                    # Not `stop`: to cancel the other searches would leave tables without a move.
                    if pool and pool is self._pool:
                        pool.shutdown(wait=False)
                        self._pool = None
                except Exception as error:
                    # Only the kind of fault is logged: its message could name hidden cards.
                    log.error("a search failed (%s)", type(error).__name__)
                    break
        raise SearchFailed

    def stop(self) -> None:
        for _urgency, _arrival, waiting in self._queue:
            waiting.cancel()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    @asynccontextmanager
    async def _turn(self, urgency: Urgency) -> AsyncIterator[None]:
        """Hold one worker. The executor's own queue would serve strictly by arrival."""
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (urgency, next(self._arrivals), granted))
        try:
            self._grant()
            await granted
            yield
        finally:
            self._idle += not granted.cancelled()
            self._grant()

    def _grant(self) -> None:
        while self._idle and self._queue:
            *_order, waiting = heapq.heappop(self._queue)
            if not waiting.cancelled():
                self._idle -= 1
                waiting.set_result(None)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A bot that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
