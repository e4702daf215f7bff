"""The one mention that a slow player gets for a turn, deleted when they move."""

import hashlib
from collections.abc import Awaitable, Callable

from bot.delivery.courier import Courier, Errand
from bot.delivery.wire import if_possible
from bot.logs import about
from bot.screens.look import Look, looking
from bot.screens.table import reminder
from bot.tables.table import Table
from db.values import Preferences


class Reminder(Errand):
    def __init__(
        self,
        courier: Courier,
        table: Callable[[], Table],
        rested: Callable[[], None],
        preferences: Callable[[int], Awaitable[Preferences]],
    ) -> None:
        super().__init__(courier, about(table().server_id, table().id), rested)
        self.message_id: int | None = None
        self.number: int | None = None
        """The position that was last reminded of."""
        self._table = table
        self._preferences = preferences

    @property
    def needed(self) -> bool:
        return self.message_id is not None or self._table().reminding or not self.at_rest

    async def _catch_up(self) -> None:
        table = self._table()
        if self.message_id and not (table.reminding and table.number == self.number):
            with if_possible():
                await self.courier.wire.delete(table.channel_id, self.message_id)
            self.message_id, self.behind = None, True
        elif table.reminding and table.number != self.number:
            with if_possible():
                await self._remind(table)
            self.number = table.number

    async def _remind(self, table: Table) -> None:
        player = table.seats[table.turn or 0].player
        if not (player and player.user_id and (await self._preferences(player.user_id)).reminders):
            return
        if self._table().number != table.number:
            return
        with looking(Look(table.language)):
            screen = reminder(table.view(), player.user_id)
        # The same after a restart, so that Discord drops a second try.
        nonce = hashlib.sha256(f"{table.id}:{table.number}".encode()).hexdigest()[:24]
        self.message_id = (await self.courier.wire.post(table.channel_id, screen, nonce)).message_id
