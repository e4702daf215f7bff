"""The write by which a bot notes that it is up, and learns whether its database is."""

import asyncio
import logging

from bot.tables.outages import Outages
from bot.tables.service import Tables
from bot.tasks import Tasks, monotonic
from db import postings
from db.database import Database, StorageError

FRESH_SECONDS = 1

log = logging.getLogger(__name__)


class Heartbeat:
    """Stores when this run was last alive. The next start gives every table the time since."""

    def __init__(self, database: Database, tables: Tables, outages: Outages) -> None:
        self.owed = 0.0
        """Time that is not yet in the stored deadlines. The beat is dated back by so much."""
        self.tasks = Tasks()
        self._database = database
        self._tables = tables
        self._outages = outages
        self._beating: asyncio.Task[bool] | None = None

    async def beat(self) -> bool:
        """Whether the write went through. Callers share one, so none pile up behind a hang."""
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._write())
            self.tasks.keep(self._beating)
        return await asyncio.shield(self._beating)

    async def check_database(self) -> None:
        """Bring `Outages` up to date on the database, unless it has just taken a write."""
        if monotonic() - self._outages.written_at > FRESH_SECONDS:
            await self.beat()

    async def _write(self) -> bool:
        try:
            with self._outages.writing(probing=True):
                async with self._database.transaction() as session:
                    alive_at = self._tables.now() - self.owed
                    await postings.beat(session, self._tables.run_id, alive_at)
        except StorageError as error:
            log.warning("the database takes no writes: %s", error)
            return False
        return True
