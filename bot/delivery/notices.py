"""Messages that the bot posts once: a notice of any kind, and the reminder of a turn."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.delivery import requests
from bot.delivery.errors import Undelivered
from bot.delivery.pacer import Priority
from bot.delivery.reconciler import PlannedRequest, Reconciler, State
from bot.delivery.requests import HttpRequest, Route
from bot.delivery.sender import Sender
from bot.logs import about
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from bot.screens.table import reminder
from bot.tables.profiles import Profiles
from bot.tables.table import Table
from db.database import StorageError
from db.values import TurnProgress

log = logging.getLogger(__name__)


class Notice(Reconciler):
    """A message that is posted once, unless `render` gives None by the time its turn comes."""

    def __init__(
        self,
        sender: Sender,
        where: dict[str, object],
        render: Callable[[], Screen | None],
        on_idle: Callable[[], None],
        *,
        key: str,
        channel_id: int,
        priority: Priority,
    ) -> None:
        super().__init__(sender, where, on_idle)
        self.message_id: int | None = None
        self.done = False
        self._render = render
        self._key = key
        self._channel_id = channel_id
        self._priority = priority

    def next_step(self) -> PlannedRequest | State:
        if self.done or (screen := self._render()) is None:
            return State.CURRENT
        return PlannedRequest(
            Route.of_channel(self._channel_id), self._priority, partial(self._post, screen)
        )

    async def _post(self, screen: Screen) -> None:
        request = requests.post(self._channel_id, screen, self._key)
        self.message_id = await if_in_reach(self.sender, request)
        self.done = True


class Reminder(Reconciler):
    """The one mention that a player gets for a turn. It is deleted when they move."""

    def __init__(
        self, sender: Sender, table: Table, profiles: Profiles, on_idle: Callable[[], None]
    ) -> None:
        super().__init__(sender, about(table.server_id, table.id), on_idle)
        self.channel_id = 0
        """Where the table is shown. Until that is known, nothing is posted."""
        self.message_id: int | None = None
        self.number: int | None = None
        """The position that was last reminded of."""
        self._table = table
        self._profiles = profiles
        self._wanted: tuple[int, int] | None = None
        """A position, and the person who wants to be reminded of it."""

    def follow(self, table: Table) -> None:
        self._table = table
        if self.message_id or not self.idle:
            self.touch()
        waited_for = table.timed and table.turn in table.present
        if waited_for and table.stage is not TurnProgress.BEGUN and table.number != self.number:
            self.sender.tasks.start(self._ask_if_wanted(table))

    def move_to(self, channel_id: int) -> None:
        """Follow the table into its thread, or out of one that is lost."""
        if channel_id != self.channel_id:
            self.channel_id, self.message_id = channel_id, None
            if self._wanted:
                self.touch()

    def next_step(self) -> PlannedRequest | State:
        table, route = self._table, Route.of_channel(self.channel_id)
        waiting = table.number if table.turn in table.present else None
        number, user_id = self._wanted or (None, 0)
        due = self.channel_id and waiting is not None and number == waiting != self.number
        if self.message_id and waiting != self.number:
            priority = Priority.REMINDER if due else Priority.CLEANUP
            return PlannedRequest(route, priority, partial(self._delete, self.message_id))
        if due:
            return PlannedRequest(route, Priority.REMINDER, partial(self._post, table, user_id))
        return State.CURRENT

    async def _ask_if_wanted(self, table: Table) -> None:
        player = table.seats[table.turn or 0].player
        if not (player and player.user_id):
            return
        with suppress(StorageError):
            chosen = await self._profiles.preferences(player.user_id)
            if chosen.reminders and (chosen.remind_at_once or table.reminding):
                self._wanted = max(self._wanted or (0, 0), (table.number, player.user_id))
                self.touch()

    async def _post(self, table: Table, user_id: int) -> None:
        with looking(Look(table.language)):
            screen = reminder(table.view(), user_id)
        request = requests.post(self.channel_id, screen, f"reminder {table.id} {table.number}")
        self.message_id = await if_in_reach(self.sender, request)
        self.number = table.number

    async def _delete(self, message_id: int) -> None:
        await if_in_reach(self.sender, requests.delete(self.channel_id, message_id))
        self.message_id = None


async def if_in_reach(sender: Sender, request: HttpRequest) -> int | None:
    """The id of the message that a request makes; None if its channel is closed to the bot."""
    try:
        return (await sender.send(request)).message_id
    except Undelivered as error:
        if not error.out_of_reach:
            raise
        log.info("a channel is out of reach: %s", error)
        return None
