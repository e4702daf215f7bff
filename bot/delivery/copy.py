"""One message in Discord: what we know it to show, and its removal once it is replaced."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.delivery.courier import Courier, Errand
from bot.delivery.payloads import Attachments
from bot.delivery.wire import Code, Sent, Token, Undelivered, if_possible
from bot.screens.parts import Screen


class Copy:
    def __init__(self, id: int | None, token: Token | None = None) -> None:
        self.id = id
        self.token = token
        self.shown: Screen | None = None
        self.attachments: Attachments = {}
        self.replaced = False
        self.lock = asyncio.Lock()

    def shows(self, screen: Screen, sent: Sent) -> None:
        self.shown, self.attachments = screen, sent.attachments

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


class Removal(Errand):
    def __init__(
        self,
        courier: Courier,
        where: dict[str, object],
        copy: Copy,
        delete: Callable[[Copy], Awaitable[None]],
    ) -> None:
        super().__init__(courier, where, rested=lambda: None)
        self._copy = copy
        self._delete = delete

    async def _catch_up(self) -> None:
        async with self._copy.lock:
            with if_possible():
                await self._delete(self._copy)
