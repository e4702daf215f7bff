"""A person's hand. It is ephemeral, so it can be edited only while its newest token lives."""

from collections.abc import Callable

from bot.delivery.courier import Courier
from bot.delivery.live import LiveMessage
from bot.delivery.wire import Undelivered
from bot.logs import about
from bot.screens.hand import Aside, hand_screen
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from bot.tables.table import Table


class HandMessage(LiveMessage):
    private = True

    def __init__(
        self,
        courier: Courier,
        table: Callable[[], Table],
        rested: Callable[[], None],
        player_id: int,
    ) -> None:
        super().__init__(courier, about(table().server_id, table().id), rested)
        self.look = Look()
        self.aside = Aside()
        self._table = table
        self._player_id = player_id

    def _screen(self) -> Screen:
        table = self._table()
        with looking(self.look):
            return hand_screen(table.view(table.seat_of_player(self._player_id)), self.aside)

    async def _catch_up(self) -> None:
        copy = self.copy
        if copy is None:
            return
        async with copy.lock:
            token = self.token()
            if token is None or copy is not self.copy or (screen := self._screen()) == copy.shown:
                return
            try:
                await copy.change(
                    screen, lambda kept: self.courier.wire.edit_by_token(token, screen, kept)
                )
            except Undelivered as error:
                if not (error.token_dead or error.lasting):
                    raise
                if copy.token is token:
                    copy.token = None
