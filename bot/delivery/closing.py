"""Making sure that a match's result is seen, once its table shows it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.delivery import requests
from bot.delivery.errors import Undelivered
from bot.delivery.notices import if_in_reach
from bot.delivery.pacer import Priority
from bot.delivery.placement import Placement
from bot.delivery.reconciler import PlannedRequest, Reconciler, State
from bot.delivery.requests import Route
from bot.screens.channel_lines import result_line
from bot.screens.look import Look, looking
from bot.tables.profiles import Profiles
from bot.tables.table import Table
from bot.tables.view import DAY
from db.database import StorageError
from db.values import Ending


class Closing(Reconciler):
    """Posts a buried result anew, and a line about it for a table that is slow or in a thread."""

    def __init__(
        self, placement: Placement, profiles: Profiles, on_idle: Callable[[], None]
    ) -> None:
        super().__init__(placement.sender, placement.where, on_idle)
        self.line_id: int | None = None
        self._placement = placement
        self._profiles = profiles
        self._table: Table | None = None
        self._looked = self._announced = False

    def follow(self, table: Table) -> None:
        # A moderator's closing is announced by its own message.
        untold = table.ending not in (None, Ending.CHANNEL_GONE, Ending.MODERATED)
        if table.kind.public and table.dealt and untold:
            self._table = table

    def resume(self) -> None:
        """Go on, if the table's own messages have now settled."""
        if self.state is State.CURRENT and isinstance(self.next_step(), PlannedRequest):
            self.touch()

    def next_step(self) -> PlannedRequest | State:
        table, placement = self._table, self._placement
        if table is None or not placement.settled or placement.channel_gone:
            return State.CURRENT
        message_id = placement.message.message_id
        if message_id and table.kind.reposts_result and not (placement.thread_id or self._looked):
            read = requests.read_channel(table.channel_id)
            return PlannedRequest(
                read.route, Priority.EDIT, partial(self._move_if_buried, read, message_id)
            )
        if (placement.thread_id or _is_slow(table)) and not (self._announced or self.line_id):
            route = Route.of_channel(table.channel_id)
            return PlannedRequest(route, Priority.EDIT, partial(self._announce, table))
        return State.CURRENT

    async def _move_if_buried(self, read: requests.HttpRequest, message_id: int) -> None:
        """The bot cannot read the chat, but a channel tells the id of its last message."""
        try:
            channel = await self.sender.call(read)
            if int(channel.get("last_message_id") or 0) > message_id:
                self._placement.message.post_anew()
        except Undelivered as error:
            if not error.out_of_reach:
                raise
        self._looked = True

    async def _announce(self, table: Table) -> None:
        user_ids = []
        for seat in table.staying if _is_slow(table) else ():
            if (player := table.seats[seat].player) and player.user_id:
                with suppress(StorageError):
                    if (await self._profiles.preferences(player.user_id)).reminders:
                        user_ids.append(player.user_id)
        thread_id = self._placement.thread_id
        if thread_id or user_ids:
            with looking(Look(table.language)):
                screen = result_line(table.view(), thread_id, user_ids)
            post = requests.post(table.channel_id, screen, f"result {table.id}")
            self.line_id = await if_in_reach(self.sender, post)
        self._announced = True


def _is_slow(table: Table) -> bool:
    """Whether its players are not expected to be there at the end."""
    return table.options.clock == DAY and len(table.people) > 1
