"""Background tasks that are kept, reported if they fail, and finished when the bot stops."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


def monotonic() -> float:
    """The event loop's time. Unlike the wall clock it is never set, so it times durations."""
    return asyncio.get_running_loop().time()


class Tasks:
    """A set of running tasks, which can be waited for together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        self.keep(task := asyncio.create_task(work))
        return task

    def keep(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._done)

    async def finish(self, patience: float) -> bool:
        """Wait for the tasks, and any that they start; then cancel the rest. True if all ended."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + patience
        while self._running and loop.time() < deadline:
            await asyncio.wait(self._running, timeout=deadline - loop.time())
        if not self._running:
            return True
        for task in self._running:
            task.cancel()
        await asyncio.wait(self._running, timeout=0.2)
        return False

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a background task failed", exc_info=error)
