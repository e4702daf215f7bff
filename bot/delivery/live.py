"""A message that is edited in place, and moves when an interaction gives it a new home."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from bot.delivery.copy import Copy, Removal
from bot.delivery.courier import Courier, Errand
from bot.delivery.reply import Reply, note_lost_answer
from bot.delivery.wire import Sent, Token, Undelivered
from bot.screens.parts import Screen


class LiveMessage(Errand):
    private: bool

    def __init__(
        self, courier: Courier, where: dict[str, object], rested: Callable[[], None]
    ) -> None:
        super().__init__(courier, where, rested)
        self.copy: Copy | None = None
        self._others: WeakValueDictionary[int | None, Copy] = WeakValueDictionary()
        """Copies that are being revived or removed, so that one message never has two locks."""

    @abstractmethod
    def _screen(self) -> Screen: ...

    def token(self, lasting: float = 0) -> Token | None:
        token = self.copy and self.copy.token
        return token if token and token.expires > self.courier.now() + lasting else None

    async def send(self, reply: Reply) -> None:
        """Answer with a new message, which takes the old one's place."""
        with self._answering() as screen:
            sent, token = await reply.send(screen, private=self.private)
            self._arrived(screen, sent, token)

    async def update(self, reply: Reply) -> None:
        """Answer a click on this message, or on an older copy, which then lives again."""
        copy = self._copy_of(reply.clicked)
        if copy.lock.locked():
            # An edit is on its way, which a direct answer could overtake.
            with self._answering():
                self.behind = True
                await reply.defer()
                copy.token = reply.token
            return
        async with copy.lock:
            with self._answering() as screen:
                if screen == copy.shown and not self.private:
                    await reply.defer()
                else:
                    await self._show(copy, screen, reply)
                copy.token = reply.token
                self._move_to(copy)

    async def _show(self, copy: Copy, screen: Screen, reply: Reply) -> None:
        try:
            await copy.change(screen, lambda kept: reply.update(screen, kept))
        except Undelivered as error:
            if not error.passing:
                raise
            # The click's token may be the only one that can still reach the message.
            await reply.defer()
            self.behind = True

    def _arrived(self, screen: Screen | None, sent: Sent, token: Token | None = None) -> None:
        """A new message is in the chat. Someone may have clicked it before we heard so."""
        copy = self._copy_of(sent.message_id)
        copy.token = copy.token or token
        if screen and copy is not self.copy and not copy.lock.locked():
            copy.shows(screen, sent)
        self._move_to(copy)

    def _copy_of(self, id: int | None) -> Copy:
        if self.copy and self.copy.id == id:
            return self.copy
        return self._others.setdefault(id, Copy(id))

    @contextmanager
    def _answering(self) -> Iterator[Screen]:
        screen = self._screen()
        self._answers += 1
        self.behind = False
        try:
            yield screen
            self._got_through()
        except Undelivered as error:
            note_lost_answer(error, self.where)
            self.behind = True
        except BaseException:
            self.behind = True
            raise
        finally:
            self._answers -= 1
            self._resume()

    def _move_to(self, copy: Copy) -> None:
        old = self.copy
        if old is copy:
            return
        # The table may have changed, and the old copy been told, while this one was on its way.
        self.behind = True
        if copy.replaced:
            return
        self.copy = copy
        self._rested()
        if old:
            old.replaced = True
            self._others[old.id] = old
            Removal(self.courier, self.where, old, self._delete).touch()

    async def _delete(self, copy: Copy) -> None:
        if copy.token and copy.token.expires > self.courier.now():
            await self.courier.wire.delete_by_token(copy.token)
