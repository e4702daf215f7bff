"""Servers that remove the bot. Their data is kept for 30 days, and then deleted."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from bot.logs import about
from bot.scheduler import Scheduler
from bot.tables.outages import Outages
from db import servers
from db.database import Database
from db.jobs import Job
from db.postings import Shards

RECHECK_SECONDS = 3600

log = logging.getLogger(__name__)


class Removals:
    """Notes which servers have removed the bot, and deletes their data when it is due."""

    def __init__(
        self,
        database: Database,
        scheduler: Scheduler,
        shards: Shards,
        outages: Outages,
        now: Callable[[], float],
    ) -> None:
        self._database = database
        self._scheduler = scheduler
        self._shards = shards
        self._outages = outages
        self._now = now
        self._compared: set[int] = set()
        """The shards whose list of servers has been seen since the bot started."""
        scheduler.register(servers.DELETION_JOB, self._delete, at_once=1)

    async def invited(self, server_id: int) -> None:
        async with self._database.transaction() as session:
            await servers.mark_present(session, [server_id])

    async def removed(self, server_id: int) -> None:
        async with self._database.transaction() as session:
            await servers.mark_removed(session, [server_id], self._now())
        self._scheduler.wake()

    async def compare(self, shard_id: int, present: set[int]) -> None:
        """Catch up on who came and went, from the servers that a shard has now."""
        async with self._database.reading() as session:
            known = await servers.ids(session, Shards(self._shards.count, (shard_id,)))
        async with self._database.transaction() as session:
            await servers.mark_present(session, known & present)
            await servers.mark_removed(session, known - present, self._now())
        self._compared.add(shard_id)
        self._scheduler.wake()

    async def _delete(self, job: Job) -> None:
        server_id = job.server_id
        if (
            self._outages.is_disconnected(server_id)
            or self._shards.of(server_id) not in self._compared
        ):
            # The server may have invited the bot back without our hearing of it.
            later = replace(job, due_at=self._now() + RECHECK_SECONDS)
            async with self._database.transaction() as session:
                await self._scheduler.schedule(session, later)
            return
        more = True
        while more:
            async with self._database.transaction() as session:
                if server_id not in await servers.long_removed(session, self._shards, self._now()):
                    return
                more = await servers.delete_some(session, server_id)
        log.info("deleted the data of a server", extra=about(server_id))
