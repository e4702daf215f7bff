"""Messages that are kept current by editing, and that move when a newer one takes their place."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar
from weakref import WeakValueDictionary

from bot.delivery import requests
from bot.delivery.errors import Undelivered
from bot.delivery.pacer import Priority
from bot.delivery.reconciler import PlannedRequest, Reconciler, State
from bot.delivery.reply import Reply
from bot.delivery.requests import Attachments, HttpRequest, Route, Sent, Token
from bot.delivery.sender import Sender
from bot.screens.parts import Screen
from bot.tasks import monotonic

STUCK_AFTER_SECONDS = 1
"""A click lets an edit finish first, so as not to be overtaken by it, but only up to this age."""


class SentMessage:
    """One message in Discord, and what it is known to show."""

    def __init__(self, id: int | None, token: Token | None = None) -> None:
        self.id = id
        self.token = token
        self.shown: Screen | None = None
        self.attachments: Attachments = {}
        self.replaced = False
        self._version = 0
        """Grows as each edit starts and ends, so an edit can tell that another overlapped it."""
        self._edits_under_way = 0
        self._edit_ended = asyncio.Event()
        self._stuck_at = 0.0

    @property
    def being_edited(self) -> bool:
        return not self._edit_ended.is_set() and self._stuck_at > monotonic()

    def created_with(self, screen: Screen, sent: Sent) -> None:
        """Note a new message's screen, unless a click has changed it before we heard of it."""
        if not self._version:
            self.shown, self.attachments = screen, sent.attachments

    async def wait_for_edits(self) -> None:
        while self.being_edited:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._stuck_at + 0.001):
                    await self._edit_ended.wait()

    async def edit(self, screen: Screen, send: Callable[[Attachments], Awaitable[Sent]]) -> None:
        """Edits that overlap land in an unknown order, so they leave `shown` unknown."""
        kept, self.shown, self.attachments = self.attachments, None, {}
        version = self._version = self._version + 1
        ended = self._edit_ended = asyncio.Event()
        self._stuck_at = monotonic() + STUCK_AFTER_SECONDS
        self._edits_under_way += 1
        try:
            sent = await send(kept)
            if self._version == version:
                self.shown = screen
                # An earlier edit that is stuck may yet land, and take these files away.
                self.attachments = sent.attachments if self._edits_under_way == 1 else {}
        finally:
            self._edits_under_way -= 1
            if self._version != version:
                self.shown, self.attachments = None, {}
            self._version += 1
            ended.set()


class LiveMessage(Reconciler):
    """A message that is edited to show `render()`. A newer one can take its place."""

    private: ClassVar[bool]

    def __init__(
        self,
        sender: Sender,
        where: dict[str, object],
        render: Callable[[], Screen],
        on_change: Callable[[], None],
    ) -> None:
        """`on_change` is called when it falls idle, and when it moves to another message."""
        super().__init__(sender, where, on_change)
        self.sent: SentMessage | None = None
        self.priority = Priority.EDIT
        self._render = render
        self._on_change = on_change
        self._wanted: Screen | None = None
        self._others: WeakValueDictionary[int | None, SentMessage] = WeakValueDictionary()
        """Those being revived or removed, so that one message never has two records."""

    @property
    def message_id(self) -> int | None:
        return self.sent.id if self.sent else None

    def token(self, seconds: float = 0) -> Token | None:
        """The token that edits it, if that lasts so many seconds more."""
        return self.sender.usable(self.sent.token, seconds) if self.sent else None

    def touch(self) -> None:
        self._wanted = None
        super().touch()

    async def send(self, reply: Reply) -> None:
        """Answer with a new message, which takes the old one's place."""
        with self.answering():
            screen = self._wanted = self._render()
            sent, token = await reply.send(screen, private=self.private)
            self._arrived(screen, sent, token)

    async def update(self, reply: Reply) -> None:
        """Answer a click on this message, or on an older one, which then lives again."""
        clicked, self._wanted = self._record_of(reply.clicked), None
        with self.answering():
            if waited := clicked.being_edited:
                await reply.defer()
                await clicked.wait_for_edits()
            screen = self._screen()
            try:
                # A private message is the clicker's alone, so it is written even if unchanged.
                if screen != clicked.shown or (self.private and not waited):
                    await clicked.edit(screen, partial(reply.update, screen))
            except Undelivered as error:
                if not error.retryable:
                    raise
            # Even after a failure, the click's token may be the only way to the message.
            await reply.defer()
            clicked.token = reply.token
            self._move_to(clicked)

    def _screen(self) -> Screen:
        if self._wanted is None:
            self._wanted = self._render()
        return self._wanted

    async def _edit(self, sent: SentMessage, request: Callable[..., HttpRequest]) -> None:
        screen = self._screen()
        await sent.edit(screen, lambda kept: self.sender.send(request(screen, kept)))

    def _arrived(self, screen: Screen | None, sent: Sent, token: Token | None = None) -> None:
        """Take up a new message. Someone may have clicked it before we heard of it."""
        new = self._record_of(sent.message_id)
        new.token = new.token or token
        if screen:
            new.created_with(screen, sent)
        self._move_to(new)

    def _record_of(self, id: int | None) -> SentMessage:
        if self.sent and self.sent.id == id:
            return self.sent
        return self._others.setdefault(id, SentMessage(id))

    def _move_to(self, new: SentMessage) -> None:
        old = self.sent
        if new is old or new.replaced:
            return
        self.sent = new
        if old:
            old.replaced = True
            self._others[old.id] = old
        self._moved_from(old)
        self._on_change()

    def _moved_from(self, old: SentMessage | None) -> None:
        if old:
            Removal(self.sender, self.where, old).touch()


class PrivateMessage(LiveMessage):
    """An ephemeral message. It can be edited only while the token of its last click lives."""

    private = True

    def next_step(self) -> PlannedRequest | State:
        sent, token = self.sent, self.token()
        if sent is None or token is None or self._screen() == sent.shown:
            return State.CURRENT
        return PlannedRequest(
            Route.of_token(token), self.priority, partial(self._by_token, sent, token)
        )

    async def _by_token(self, sent: SentMessage, token: Token) -> None:
        try:
            await self._edit(sent, partial(requests.edit_by_token, token))
        except Undelivered as error:
            if not error.out_of_reach:
                raise
            if sent.token is token:
                sent.token = None


class Removal(Reconciler):
    """Deletes a replaced message: by its token, or else by the bot if it is public."""

    def __init__(
        self,
        sender: Sender,
        where: dict[str, object],
        sent: SentMessage,
        channel_id: int | None = None,
    ) -> None:
        super().__init__(sender, where)
        self._sent: SentMessage | None = sent
        self._channel_id = channel_id

    def next_step(self) -> PlannedRequest | State:
        if self._sent and (token := self.sender.usable(self._sent.token)):
            request = requests.delete_by_token(token)
        elif self._sent and self._sent.id and self._channel_id:
            request = requests.delete(self._channel_id, self._sent.id)
        else:
            return State.CURRENT
        return PlannedRequest(request.route, Priority.CLEANUP, partial(self._delete, request))

    async def _delete(self, request: HttpRequest) -> None:
        try:
            await self.sender.send(request)
        except Undelivered as error:
            if not error.out_of_reach:
                raise
            if error.token_dead and not request.route.by_bot:
                return
        self._sent = None
