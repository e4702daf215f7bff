"""The public table. It is edited by token while one lives, and otherwise by the bot."""

import logging
import secrets
from typing import Protocol

from msgspec.structs import replace

from bot.delivery.copy import Copy
from bot.delivery.courier import Courier
from bot.delivery.live import LiveMessage
from bot.delivery.wire import Code, Token, Undelivered
from bot.logs import about
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from bot.screens.table import table_screen
from bot.tables.table import Table

EDITS_BY_THE_BOT = 4
"""Each counts against Discord's limit for the whole bot. A table that keeps moving after its
token has expired is posted again under a hand's token, which gives it 15 more free minutes."""

_SHUT_OUT = (Code.NO_ACCESS, Code.NO_PERMISSION, Code.THREAD_LOCKED)
_POST_AGAIN = (Code.MESSAGE_GONE, Code.TOO_OLD_TO_EDIT, Code.THREAD_ARCHIVED)

log = logging.getLogger(__name__)


class Surroundings(Protocol):
    table: Table

    def rested(self) -> None: ...

    def borrow_token(self) -> Token | None: ...

    def channel_gone(self) -> None: ...


class TableMessage(LiveMessage):
    private = False

    def __init__(self, courier: Courier, around: Surroundings) -> None:
        super().__init__(courier, about(around.table.server_id, around.table.id), around.rested)
        self.shut_out: int | None = None
        """The error with which Discord last refused us. Trying on would get the bot banned."""
        self._around = around
        self._edits = 0
        self._post_again = False
        self._refused: Token | None = None
        self._nonce: str | None = None

    def let_in(self) -> None:
        """Someone has acted, so it is worth another try."""
        if self.shut_out:
            self.shut_out = None
            self.touch()

    def _screen(self) -> Screen:
        with looking(Look(self._around.table.language)):
            return table_screen(self._around.table.view())

    async def _catch_up(self) -> None:
        copy = self.copy or Copy(None)
        async with copy.lock:
            if self.shut_out or (self.copy and self.copy is not copy):
                return
            if (screen := self._screen()) == copy.shown:
                return
            token = None if self._post_again else self.token()
            borrowed = None if token else self._around.borrow_token()
            borrowed = None if borrowed == self._refused else borrowed
            wire, channel_id, id = self.courier.wire, self._around.table.channel_id, copy.id
            try:
                if token:
                    await self._by_token(copy, token, screen)
                elif (
                    id
                    and not self._post_again
                    and not (borrowed and self._edits >= EDITS_BY_THE_BOT)
                ):
                    self._edits += 1
                    await copy.change(screen, lambda kept: wire.edit(channel_id, id, screen, kept))
                elif borrowed:
                    await self._follow_up(borrowed, screen)
                else:
                    await self._post(screen)
            except Undelivered as error:
                self._recover(copy, error)

    async def _by_token(self, copy: Copy, token: Token, screen: Screen) -> None:
        try:
            await copy.change(
                screen, lambda kept: self.courier.wire.edit_by_token(token, screen, kept)
            )
        except Undelivered as error:
            if not error.token_dead:
                raise
            copy.token = None if copy.token is token else copy.token
            self.behind = True

    async def _post(self, screen: Screen) -> None:
        retry, self._nonce = self._nonce is not None, self._nonce or secrets.token_hex(8)
        sent = await self.courier.wire.post(self._around.table.channel_id, screen, self._nonce)
        # A retry is answered with the first try's message, whatever that showed.
        self._arrived(None if retry else screen, sent)

    async def _follow_up(self, token: Token, screen: Screen) -> None:
        try:
            sent = await self.courier.wire.follow_up(token, screen, private=False)
        except Undelivered as error:
            if not (error.token_dead or error.code == Code.MESSAGE_GONE):
                raise
            self._refused, self.behind = token, True
        else:
            self._arrived(screen, sent, replace(token, message=str(sent.message_id)))

    def _recover(self, copy: Copy, error: Undelivered) -> None:
        if error.code == Code.CHANNEL_GONE:
            self.shut_out = error.code
            self._around.channel_gone()
        elif self.copy and self.copy is not copy:
            self.behind = True
        elif error.code == Code.MESSAGE_GONE and self.copy:
            self.copy, self.behind = None, True
        elif error.code in _POST_AGAIN and not self._post_again:
            self._post_again = self.behind = True
        elif error.code in _SHUT_OUT + _POST_AGAIN:
            self.shut_out = error.code
            log.warning("cannot show the table until someone acts: %s", error, extra=self.where)
        else:
            raise error

    def _move_to(self, copy: Copy) -> None:
        if not copy.replaced:
            self._edits, self._post_again, self._nonce = 0, False, None
        super()._move_to(copy)

    async def _delete(self, copy: Copy) -> None:
        if copy.token and copy.token.expires > self.courier.now():
            try:
                return await super()._delete(copy)
            except Undelivered as error:
                if not error.token_dead:
                    raise
        if copy.id:
            await self.courier.wire.delete(self._around.table.channel_id, copy.id)
        return None
