"""Builds the parts of a running bot, hands each what it needs, and starts and stops them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.actions.ending import EarlyEndings
from bot.actions.front_door import FrontDoor
from bot.actions.history import History
from bot.actions.invitations import Invitations
from bot.actions.learning import Learning
from bot.actions.moderation import Moderation
from bot.actions.my_tables import TableLists
from bot.actions.opening import Opening
from bot.actions.playing import Playing
from bot.actions.privacy import Privacy
from bot.actions.rate_limit import RateLimit
from bot.actions.review import Reviews
from bot.actions.routing import Router
from bot.actions.seating import Seating
from bot.actions.settings import SettingsForms
from bot.actions.solo import Solo
from bot.actions.standings import Standings
from bot.cogs.dispatch import Dispatcher
from bot.daily.feature import daily_deal
from bot.delivery.delivery import Delivery
from bot.delivery.sender import Sender
from bot.night.feature import GameNights
from bot.removals import Removals
from bot.scheduler import Scheduler
from bot.tables.clock import Clock
from bot.tables.heartbeat import Heartbeat
from bot.tables.outages import Outages
from bot.tables.profiles import Profiles
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from bot.tables.summaries import Backfill
from bot.tasks import Tasks, monotonic
from db.database import Database, StorageError
from db.postings import Shards

BEAT_SECONDS = 10

log = logging.getLogger(__name__)


class App:
    """A running bot's parts. None of them is given this object: each gets only what it uses."""

    def __init__(
        self,
        database: Database,
        sender: Sender,
        shards: Shards,
        now: Callable[[], float],
        pause: float,
    ) -> None:
        self.database = database
        self.shards = shards
        self.now = now
        self.outages = outages = Outages(shards, now)
        self.tables = tables = Tables(database, now, outages.writing)
        self.profiles = profiles = Profiles(database, now)
        self.scheduler = scheduler = Scheduler(database, shards, now)
        self.pool = pool = SearchPool()
        self.heartbeat = heartbeat = Heartbeat(database, tables, outages)
        self.clock = Clock(tables, pool, outages, heartbeat, pause)
        self.delivery = outages.messages = Delivery(sender, database, tables, profiles)
        self.removals = Removals(database, scheduler, shards, outages, now)
        self.front_door = FrontDoor(database, scheduler, self.delivery, now)
        self.backfill = Backfill(database, scheduler, now)
        tables.listeners += [self.delivery.changed, self.clock.watch]

        rate_limit, history = RateLimit(monotonic), History(database, now)
        solo = Solo(tables, profiles)
        invitations = Invitations(tables, profiles, scheduler, self.delivery)
        standings = Standings(database, now)
        self.night = GameNights(
            database, shards, tables, profiles, scheduler, self.delivery, standings
        )
        features = [
            Opening(tables, profiles, invitations, solo),
            invitations,
            solo,
            TableLists(tables),
            Seating(tables, profiles),
            Playing(tables, rate_limit, pool),
            EarlyEndings(tables),
            self.front_door,
            Learning(tables),
            history,
            Reviews(history, pool),
            standings,
            SettingsForms(database, tables, profiles),
            Moderation(database, tables, scheduler),
            Privacy(database, profiles, self._let_go_of_the_erased),
            self.night.actions,
            *daily_deal(database, tables, profiles, scheduler, self.delivery, standings, pool.par),
        ]
        self.dispatcher = Dispatcher(
            Router(features), tables, profiles, self.delivery, outages, rate_limit
        )
        self.chores: list[Callable[[float], Coroutine[Any, Any, None]]] = []
        """Each is started at every heartbeat, with the time. The daily backup is one."""
        self._background = Tasks()

    async def start(self) -> None:
        loaded = await self.tables.load(self.shards)
        self.delivery.restore(loaded)
        for table, _ in loaded:
            self.clock.watch(table)
        await self.night.nights.load()
        self.scheduler.start()
        self._background.start(self._heartbeat())

    async def stop(self) -> None:
        """Finish the moves in hand and show them, within four seconds even if all is stuck."""
        self.dispatcher.stopping = True
        loop = asyncio.get_running_loop()
        shown_by = loop.time() + 1.8
        await asyncio.gather(self._background.finish(0), self.scheduler.stop())
        finished = await asyncio.gather(self.dispatcher.tasks.finish(1.5), self.clock.stop(1.5))
        self.pool.stop()
        await self.delivery.sender.tasks.finish(shown_by - loop.time())
        # A move that is stuck may be stuck on the database, and this write would then be too.
        if all(finished):
            self._background.start(self._save())
            await self._background.finish(0.5)
        await self.heartbeat.tasks.finish(0)

    async def _save(self) -> None:
        await self.delivery.save()
        self.heartbeat.owed = self.clock.settle()
        await self.heartbeat.beat()

    async def _let_go_of_the_erased(self) -> None:
        await self.tables.unseat_the_erased()
        await self.night.nights.forget_the_erased()

    async def _heartbeat(self) -> None:
        """Note that the bot is up, and catch up with what other processes have stored."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            for chore in self.chores:
                self._background.start(chore(self.now()))
            try:
                await self._save()
                # `_save` has just reported a database that fails.
                with suppress(StorageError):
                    await self._let_go_of_the_erased()
            except Exception:
                log.exception("a heartbeat failed, and the next will try again")
            self.scheduler.wake()
