"""Keeps each night's live message current, and posts the message that begins each stage."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot.delivery.delivery import Delivery
from bot.delivery.pacer import Priority
from bot.delivery.public import PublicMessage
from bot.delivery.reply import Reply
from bot.logs import about
from bot.night import progress, reading, screens
from bot.night.announcements import announcement
from bot.night.progress import NightRefusal
from bot.night.service import ANNOUNCE_JOB, Nights, stage_key
from bot.scheduler import Scheduler
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from bot.tables.service import Tables
from bot.tables.table import Table
from db.database import StorageError
from db.jobs import Job
from db.nights import Night, NightStage

ANNOUNCED_AT_ONCE = 50
"""An announcement waits for its channel's rate limit, and must not hold up other channels'."""

log = logging.getLogger(__name__)


class _LiveNight:
    """A night and its live message, which is first the sign-up and then the standings."""

    def __init__(
        self,
        night: Night,
        delivery: Delivery,
        tables: Tables,
        on_change: Callable[["_LiveNight"], None],
    ) -> None:
        self.night = night
        self.stored_id = night.message_id
        self.ended = asyncio.Event()
        """Set once the end of the night has been shown."""
        self._delivery = delivery
        self._tables = tables
        self.message = PublicMessage(
            *(delivery.sender, about(night.server_id), self._render, lambda: on_change(self)),
            key=f"night {night.id}",
            channel_id=night.channel_id,
        )
        self.message.restore(night.message_id)

    def refresh(self, *, anew: bool) -> None:
        """Show the night as it is now, even if Discord refused the last try."""
        self.message.take_refusal()
        if anew:
            self.message.post_anew()
        else:
            self.message.touch()

    def _render(self) -> Screen:
        playing = (id for id in reading.in_play(self.night) if id in self._tables)
        links = {id: self._delivery.link(self._tables.get(id)) for id in playing}
        with looking(Look(self.night.language)):
            return screens.live_screen(self.night, links)


class NightMessages:
    """All that nights send to their channels."""

    def __init__(
        self, nights: Nights, tables: Tables, delivery: Delivery, scheduler: Scheduler
    ) -> None:
        self._nights = nights
        self._tables = tables
        self._delivery = delivery
        self._live: dict[int, _LiveNight] = {}
        nights.listeners.append(self.changed)
        delivery.link_listeners.append(self._table_moved)
        scheduler.register(ANNOUNCE_JOB, self._announce, at_once=ANNOUNCED_AT_ONCE)

    def __len__(self) -> int:
        return len(self._live)

    def changed(self, night: Night) -> None:
        """Show a night's new state. The message moves down whenever it is likely to be buried."""
        live = self._live_night(night)
        before = live.night
        if night.revision < before.revision:
            return
        live.night = night
        after_a_round = (before.stage, night.stage) == (NightStage.PLAYING, NightStage.BREAK)
        after_a_wait = night.scheduled and before.round == 0 < night.round
        live.refresh(anew=after_a_round or after_a_wait)

    def move_down(self, night: Night) -> None:
        """Post the live message anew. It alone has Start and Manage, and may be buried or gone."""
        self._live_night(night).refresh(anew=True)

    async def show(self, night: Night, reply: Reply, *, anew: bool) -> None:
        """Answer with the live message: as a new one, or in the one that was clicked."""
        message = self._live_night(night).message
        await (message.send if anew else message.update)(reply)

    def _live_night(self, night: Night) -> _LiveNight:
        if night.id not in self._live:
            self._live[night.id] = _LiveNight(
                night, self._delivery, self._tables, self._note_change
            )
        return self._live[night.id]

    def _table_moved(self, table: Table) -> None:
        for live in self._live.values():
            if live.night.channel_id == table.channel_id:
                live.message.touch()

    def _note_change(self, live: _LiveNight) -> None:
        """Store where the message is, and let go of it once the night's end has been shown."""
        night, message, start = live.night, live.message, self._delivery.sender.tasks.start
        if message.message_id and message.message_id != live.stored_id:
            live.stored_id = message.message_id
            start(self._store(live))
        if night.over and message.idle:
            self._live.pop(night.id, None)
            live.ended.set()
        elif message.channel_gone:
            start(self._cancel(night))

    async def _store(self, live: _LiveNight) -> None:
        try:
            await self._nights.note_message(live.night.id, live.stored_id)
        except StorageError as error:
            live.stored_id = None
            log.warning("could not note where a night's message is: %s", error)

    async def _cancel(self, night: Night) -> None:
        # If this fails, the night still ends: its tables close, and its rounds run out.
        with suppress(NightRefusal, StorageError):
            await self._nights.apply(night.id, progress.cancel)

    async def _announce(self, job: Job) -> None:
        """Post what a stage begins with, unless the night has moved on. A kill runs this again."""
        night_id, _, announced = job.subject.partition(" ")
        try:
            night = await self._nights.catch_up(job.server_id, int(night_id))
        except NightRefusal:
            return
        live = self._live_night(night)

        def render() -> Screen | None:
            latest = live.night
            with looking(Look(latest.language)):
                screen = announcement(latest, self._nights.seated_elsewhere(latest))
            return screen if stage_key(latest) == announced else None

        key = f"night {job.subject}"
        await self._delivery.notify(
            key, night.server_id, night.channel_id, render, Priority.MENTION
        )
        if night.over:
            await live.ended.wait()
