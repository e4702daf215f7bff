"""A message that is edited in place, and moves when an interaction gives it a new home."""

import asyncio
import logging
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from bot.delivery.courier import Errand
from bot.delivery.reply import Reply
from bot.delivery.wire import Attachments, Code, Sent, Token, Undelivered
from bot.screens.parts import Screen

log = logging.getLogger(__name__)


class Copy:
    """One message in Discord, and what we know it to show."""

    def __init__(self, id: int | None, token: Token | None = None) -> None:
        self.id = id
        self.token = token
        self.shown: Screen | None = None
        self.attachments: Attachments = {}
        self.lock = asyncio.Lock()

    def shows(self, screen: Screen, sent: Sent) -> "Copy":
        self.id = self.id or sent.message_id
        self.shown, self.attachments = screen, sent.attachments
        return self

    async def change(self, screen: Screen, edit: Callable[[Attachments], Awaitable[Sent]]) -> None:
        # Until Discord answers, nobody knows what the message shows or which files it has.
        kept, self.shown, self.attachments = self.attachments, None, {}
        try:
            sent = await edit(kept)
        except Undelivered as error:
            if not kept or error.code != Code.BAD_FORM:
                raise
            sent = await edit({})
        self.shows(screen, sent)


class LiveMessage(Errand):
    copy: Copy | None = None
    private: bool

    @abstractmethod
    def _screen(self) -> Screen: ...

    def token(self, lasting: float = 0) -> Token | None:
        token = self.copy and self.copy.token
        return token if token and token.expires > self.courier.now() + lasting else None

    async def send(self, reply: Reply) -> None:
        """Answer with a new message, which takes the old one's place."""
        with self._answering() as screen:
            sent, token = await reply.send(screen, private=self.private)
            self._move_to(Copy(None, token).shows(screen, sent))

    async def update(self, reply: Reply) -> None:
        """Answer a click on this message, or on an older copy, which then lives again."""
        copy = self.copy if self.copy and self.copy.id == reply.clicked else Copy(reply.clicked)
        if copy.lock.locked():
            # An edit is on its way, which a direct answer could overtake.
            with suppress(Undelivered):
                await reply.defer()
                copy.token = reply.token
                self._move_to(copy)
            self.touch()
            return
        async with copy.lock:
            with self._answering() as screen:
                if screen == copy.shown and not self.private:
                    await reply.defer()
                else:
                    await copy.change(screen, lambda kept: reply.update(screen, kept))
                copy.token = reply.token
                self._move_to(copy)

    @contextmanager
    def _answering(self) -> Iterator[Screen]:
        screen = self._screen()
        self._answers += 1
        self.behind = False
        try:
            yield screen
        except Undelivered as error:
            level = logging.ERROR if error.code == Code.BAD_FORM else logging.INFO
            log.log(level, "an answer did not arrive: %s", error, extra=self.where)
            self.behind = True
        except BaseException:
            self.behind = True
            raise
        finally:
            self._answers -= 1
            self._resume()

    def _move_to(self, copy: Copy) -> None:
        old, self.copy = self.copy, copy
        if old is not copy:
            # The table may have changed, and the old copy been told, while this one was on its way.
            self.behind = True
            if old and old.id != copy.id:
                self.courier.tasks.start(self._discard(old))

    async def _discard(self, copy: Copy) -> None:
        async with copy.lock:
            with suppress(Undelivered):
                await self._delete(copy)

    async def _delete(self, copy: Copy) -> None:
        if copy.token and copy.token.expires > self.courier.now():
            await self.courier.wire.delete_by_token(copy.token)
