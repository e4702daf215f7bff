"""The parts of a running bot, wired together."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache

from bot.actions.flood import Flood
from bot.delivery.courier import Courier
from bot.delivery.office import Office
from bot.delivery.wire import Wire
from bot.tables.clock import Clock
from bot.tables.directory import Directory
from bot.tables.outages import Outages
from bot.tables.service import Tables
from bot.tables.thinker import Thinker
from bot.tasks import Tasks
from db import servers
from db.database import Database, StorageError
from db.postings import Shards

BEAT_SECONDS = 10
SWEEP_SECONDS = 3600

log = logging.getLogger(__name__)


class App:
    def __init__(
        self, database: Database, wire: Wire, shards: Shards, now: Callable[[], float], pause: float
    ) -> None:
        self.database = database
        self.wire = wire
        self.shards = shards
        self.now = now
        self.tables = Tables(database, now)
        self.directory = Directory(database, now)
        self.thinker = Thinker()
        self.outages = Outages(shards, now)
        self.clock = Clock(self.tables, self.thinker, self.outages, pause)
        self.office = Office(Courier(wire, now), database, self.tables, self.directory.preferences)
        self.flood = Flood(now)
        self.attending = Tasks()
        self.stopping = False
        self.answer_times: list[Callable[[float], None]] = []
        """Each is told how many seconds an interaction waited for its answer."""
        self.rematches: TTLCache[int, int] = TTLCache(10_000, 3600, now)
        self.reviewing: set[int] = set()
        self.one_review_search = asyncio.Lock()
        self._chores = Tasks()
        self.tables.listeners += [self.office.changed, self.clock.watch]

    async def start(self) -> None:
        loaded = await self.tables.load(self.shards)
        self.office.restore(loaded)
        for table, _ in loaded:
            self.clock.watch(table)
        self._chores.start(self._keep_house())

    async def stop(self) -> None:
        """Finish the moves in hand and show them, within four seconds even if all is stuck."""
        self.stopping = True
        loop = asyncio.get_running_loop()
        shown_by = loop.time() + 1.8
        await self._chores.finish(0)
        finished = await asyncio.gather(self.attending.finish(1.5), self.clock.stop(1.5))
        self.thinker.stop()
        await self.office.courier.tasks.finish(shown_by - loop.time())
        # A move that is stuck may be stuck on the database, and this write would then be too.
        if all(finished):
            self._chores.start(self.office.save())
            await self._chores.finish(0.5)

    async def _keep_house(self) -> None:
        swept = self.now()
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            await self.office.save()
            # `save` has just reported a database that fails.
            with suppress(StorageError):
                await self.tables.unseat_the_erased()
            if self.now() - swept >= SWEEP_SECONDS:
                swept = self.now()
                await self.sweep()

    async def sweep(self) -> None:
        """Delete the servers that removed the bot long ago, once we can tell that they did."""
        if not self.outages.all_up:
            return
        try:
            async with self.database.transaction() as session:
                for server_id in await servers.long_removed(session, self.shards, self.now()):
                    await servers.delete(session, server_id)
                    log.info("deleted the data of a server", extra={"server": server_id})
        except StorageError as error:
            log.warning("could not delete removed servers' data: %s", error)
