"""Past matches as a list shows them, and the job that summarises those of an older version."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict, replace

from bot.scheduler import Scheduler
from bot.tables import archive
from bot.tables.view import TableView
from db import matches, summaries
from db.database import Database, Session
from db.jobs import Job
from db.summaries import Summary

AT_ONCE = 20
PAUSE_SECONDS = 0.5
NEWEST = 2**63 - 1


async def listed(session: Session, ids: Sequence[int]) -> list[TableView]:
    """These past matches, without their cards. One that has no summary yet has no totals."""
    known = await summaries.read(session, ids)

    def view(rows: matches.Rows) -> TableView:
        stored = asdict(rows.table()) | asdict(known.get(rows.id, Summary()))
        return TableView(**stored, reader=None, commitment="", revealed_secret=None)

    found = await matches.read(session, ids, with_moves=False)
    return [table for table, _ in archive.read_each(found, view)]


class Backfill:
    """Summarises old matches, newest first, a few at a time so that play is not held up."""

    def __init__(self, database: Database, scheduler: Scheduler, now: Callable[[], float]) -> None:
        self._database = database
        self._scheduler = scheduler
        self._now = now
        scheduler.register(summaries.FILL_JOB, self._fill, at_once=1)

    async def _fill(self, job: Job) -> None:
        """The job's subject is the game, and its data the oldest ordinal that it has tried."""
        async with self._database.reading() as session:
            before = int(job.data or NEWEST)
            some = await summaries.missing(session, job.server_id, job.subject, before, AT_ONCE)
        done = []
        for id, _ordinal in some:
            async with self._database.reading() as session:
                found = await matches.read(session, [id])
            done += [archive.summary_of(table) for table, _ in archive.readable(found)]
        async with self._database.transaction() as session:
            await summaries.save(session, done)
            if len(some) == AT_ONCE:
                later = replace(job, due_at=self._now() + PAUSE_SECONDS, data=str(some[-1][1]))
                await self._scheduler.schedule(session, later)
