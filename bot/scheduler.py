"""Runs stored jobs when they fall due, also after a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.logs import about
from bot.tasks import Tasks
from db import jobs
from db.database import Database, Session, StorageError
from db.jobs import Job
from db.postings import Shards

RETRY_SECONDS = 10

Handler = Callable[[Job], Awaitable[None]]

log = logging.getLogger(__name__)


class Scheduler:
    """The one timer for stored jobs. A job is run by the process that has its server's shard.

    A job is deleted when its handler returns, so a kill can make it run twice. A handler whose
    work must happen once calls `jobs.finish` in the transaction of that work, and goes on only
    if that is true. To run again later, a handler schedules its job anew.
    """

    def __init__(self, database: Database, shards: Shards, now: Callable[[], float]) -> None:
        self._database = database
        self._shards = shards
        self._now = now
        self._handlers: dict[str, tuple[Handler, int]] = {}
        self._running: set[Job] = set()
        self._failed: set[Job] = set()
        self._tasks = Tasks()
        self._timer: asyncio.TimerHandle | None = None
        self._active = self._looking = self._look_again = False

    def register(self, name: str, handler: Handler, *, at_once: int = 4) -> None:
        """Each name has its own `at_once` places, so a flood of one job delays no other."""
        self._handlers[name] = handler, at_once

    async def schedule(self, session: Session, job: Job) -> None:
        """Store a job, as part of the caller's transaction."""
        await jobs.save(session, job)
        session.after_commit(self.wake)

    def start(self) -> None:
        self._active = True
        self.wake()

    async def stop(self) -> None:
        """Jobs that are cut short stay stored, for the next start."""
        self._active = False
        if self._timer:
            self._timer.cancel()
        await self._tasks.finish(0)

    def wake(self) -> None:
        """Look at the stored jobs again."""
        self._look_again = True
        if self._active and not self._looking:
            self._looking = True
            self._tasks.start(self._look())

    async def _look(self) -> None:
        try:
            while self._look_again:
                self._look_again = False
                await self._start_due_jobs()
        except StorageError as error:
            log.warning("the stored jobs cannot be read just now: %s", error)
            self._wake_in(RETRY_SECONDS)
        finally:
            self._looking = False

    async def _start_due_jobs(self) -> None:
        taken, ready = self._running | self._failed, []
        async with self._database.reading() as session:
            for name, (_, at_once) in self._handlers.items():
                busy = [job.key for job in taken if job.name == name]
                free = at_once - sum(job.name == name for job in self._running)
                found = await jobs.soonest(session, name, self._shards, len(busy) + free)
                ready += [job for job in found if job.key not in busy][:free]
        now = self._now()
        for job in ready:
            if job.due_at <= now:
                self._running.add(job)
                self._tasks.start(self._run(job))
        if later := [job.due_at for job in ready if job.due_at > now]:
            self._wake_in(min(later) - now)

    async def _run(self, job: Job) -> None:
        try:
            await self._handlers[job.name][0](job)
            async with self._database.transaction() as session:
                await jobs.finish(session, job)
        except Exception as error:
            where = about(job.server_id)
            if isinstance(error, StorageError):
                log.warning("the job %r waits for the database: %s", job.name, error, extra=where)
            else:
                log.exception("the job %r failed, and will be tried again", job.name, extra=where)
            self._failed.add(job)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._retry, job)
        finally:
            self._running.discard(job)
        self.wake()

    def _retry(self, job: Job) -> None:
        self._failed.discard(job)
        self.wake()

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(max(seconds, 0.001), self.wake)
