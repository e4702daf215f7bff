"""Searches run in a small pool of processes, so that they never delay a click."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from bot import chance
from engine import computer, review
from engine.game import Game, Move, View
from engine.match import Match

PATIENCE_SECONDS = 10

T = TypeVar("T")
log = logging.getLogger(__name__)


class Busy(Exception):
    """The pool is full or broken, or the search failed."""


class SearchPool:
    """The processes in which the hard computer and the review search."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or min(4, max(1, (os.cpu_count() or 1) - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._searches = 0

    async def choose(self, game: Game, view: View, level: str) -> Move:
        seed = chance.seed()
        if level == "hard" and len(view.legal()) > 1:
            try:
                return await self._search(partial(computer.choose, game, view, level, seed))
            except Busy:
                level = "normal"
        return computer.choose(game, view, level, seed)

    async def second_guess(self, game: Game, view: View, made: Move) -> review.Moment | None:
        """Raises `Busy`. The seed is fixed, so that a review says the same each time."""
        return await self._search(partial(review.second_guess, game, view, made, 0))

    async def par(self, start: Match, seat: int) -> tuple[int, ...]:
        return await asyncio.to_thread(computer.par, start, seat)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _search(self, search: Callable[[], T]) -> T:
        if self._searches >= 2 * self._workers:
            raise Busy
        self._searches += 1
        pool = self._pool
        try:
            pool = self._pool = pool or ProcessPoolExecutor(
                self._workers, multiprocessing.get_context("spawn"), _become_worker
            )
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.wrap_future(pool.submit(search))
        except TimeoutError:
            raise Busy from None
        except (BrokenExecutor, OSError) as error:
            log.warning("the search pool broke, and is started afresh: %r", error)
            # Not `stop`: to cancel the other searches would leave their tables without a move.
            if pool and pool is self._pool:
                pool.shutdown(wait=False)
                self._pool = None
            raise Busy from None
        except Exception as error:
            # Only the kind of fault is logged: its message could name hidden cards.
            log.error("a search failed (%s)", type(error).__name__)
            raise Busy from None
        finally:
            self._searches -= 1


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
