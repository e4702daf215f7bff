"""Where a table is shown: in its channel, or in a thread of its own that hangs from a line there.

A table belongs to its channel either way. So seats and limits know nothing of threads, and a table
whose thread cannot be made, or is lost, just takes the line's place.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.delivery import requests
from bot.delivery.errors import Code, Undelivered
from bot.delivery.pacer import Priority
from bot.delivery.public import LONG_LIMIT_SECONDS, PublicMessage
from bot.delivery.reconciler import PlannedRequest, Reconciler, State
from bot.delivery.reply import Reply
from bot.delivery.requests import Route, Token
from bot.delivery.sender import Sender
from bot.logs import about
from bot.screens import channel_lines
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from bot.screens.table import table_screen
from bot.tables.profiles import Profiles
from bot.tables.table import Table
from bot.tables.view import DAY
from db.database import StorageError

ARCHIVE_MINUTES, SLOW_ARCHIVE_MINUTES = 60, 3 * 24 * 60
"""After so long without a new message, Discord takes a thread off the channel list."""

log = logging.getLogger(__name__)


def message_link(server_id: int, channel_id: int, message_id: int | None) -> str:
    """A link to a message, or to its channel while it has not been posted."""
    channel = f"https://discord.com/channels/{server_id}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


class Placement(Reconciler):
    """A table's public message, with its line and its thread if it has them."""

    def __init__(
        self,
        sender: Sender,
        table: Table,
        profiles: Profiles,
        spare_tokens: Callable[[], list[Token]],
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(sender, about(table.server_id, table.id), self._changed)
        self.message = PublicMessage(
            *(sender, self.where, self._table_screen, self._changed),
            key=f"table {table.id}",
            channel_id=table.channel_id,
            spare_tokens=spare_tokens,
        )
        self.line: PublicMessage | None = None
        self.thread_id: int | None = None
        self.table = table
        self._profiles = profiles
        self._on_change = on_change
        self._decided = not table.kind.public or bool(table.ending)
        self._thread_lost = False

    @property
    def settled(self) -> bool:
        """Whether nothing is on its way."""
        return self._decided and self.idle and all(each.idle for each in self.messages)

    @property
    def messages(self) -> list[PublicMessage]:
        return [self.line, self.message] if self.line else [self.message]

    @property
    def channel_id(self) -> int:
        """The channel or thread in which the table is shown; 0 until that is known."""
        return self.message.channel_id if self._decided and self.message in self._ready() else 0

    @property
    def channel_gone(self) -> bool:
        return self.messages[0].channel_gone

    @property
    def link(self) -> str:
        shown = self.message if self.thread_id else self.messages[0]
        return message_link(self.table.server_id, shown.channel_id, shown.message_id)

    def follow(self, table: Table) -> None:
        self.table = table
        if not self._decided:
            self.sender.tasks.start(self._decide(may_start_thread=True))
        elif table.kind.public:
            for message in self._ready():
                message.touch()

    async def answer(self, reply: Reply, *, anew: bool) -> None:
        """Answer with the table or its line, whichever belongs where the person is."""
        elsewhere = reply.token.channel_id != self.table.channel_id
        await self._decide(may_start_thread=elsewhere or reply.no_thread is None)
        message = self.line if self.line and not elsewhere else self.message
        if not anew:
            await message.update(reply)
        elif message.channel_id != reply.token.channel_id or (
            message is self.line and message.sent
        ):
            await reply.send(channel_lines.pointer(self.link), private=True)
        else:
            await message.send(reply)

    def restore(
        self,
        message_id: int | None,
        token: Token | None,
        line_id: int | None,
        thread_id: int | None,
    ) -> None:
        self.message.restore(message_id, token)
        self._decided = self._decided or bool(message_id or token or line_id or thread_id)
        if line_id or thread_id:
            self.line = self._new_line()
            self.line.restore(line_id)
        if thread_id:
            self.thread_id = self.message.channel_id = thread_id
        elif line_id:
            self.touch()

    def lose_thread(self) -> None:
        self._thread_lost = True
        self._changed()

    def next_step(self) -> PlannedRequest | State:
        """The only request of its own is the one that starts the thread."""
        if not (self.line and self.line.message_id) or self.thread_id or self._thread_lost:
            return State.CURRENT
        route = Route.of_threads(self.table.channel_id)
        if self.sender.pacer.blocked_for(route) > LONG_LIMIT_SECONDS:
            return State.REFUSED
        return PlannedRequest(
            route, Priority.POST, partial(self._start_thread, self.line.message_id)
        )

    async def _decide(self, *, may_start_thread: bool) -> None:
        wanted = False
        if not self._decided:
            with suppress(StorageError):
                wanted = (await self._profiles.settings(self.table.server_id)).threads
        if not self._decided:
            self._decided = True
            self.line = self._new_line() if wanted and may_start_thread else None
            self.follow(self.table)
            self._on_change()

    async def _start_thread(self, line_id: int) -> None:
        table = self.table
        with looking(Look(table.language)):
            name = channel_lines.thread_name(table.view())
        minutes = SLOW_ARCHIVE_MINUTES if table.options.clock == DAY else ARCHIVE_MINUTES
        try:
            await self.sender.call(requests.start_thread(table.channel_id, line_id, name, minutes))
        except Undelivered as error:
            if error.retryable:
                raise
            if error.code != Code.THREAD_EXISTS:
                log.info("the table stays in its channel: %s", error, extra=self.where)
                self._thread_lost = True
                return
        # A thread has the id of the message from which it was started.
        self.thread_id = self.message.channel_id = line_id
        self.follow(self.table)

    def _changed(self) -> None:
        line, message = self.line, self.message
        if line and (message.channel_gone or State.REFUSED in (self.state, message.state)):
            self._thread_lost = True
        if line and self._thread_lost and line.idle:
            self.line = self.thread_id = None
            message.take_place_of(line)
        elif self.state is State.CURRENT and self.next_step() is not State.CURRENT:
            self.touch()
        self._on_change()

    def _ready(self) -> list[PublicMessage]:
        """The table waits for its thread."""
        return [self.line] if self.line and not self.thread_id else self.messages

    def _new_line(self) -> PublicMessage:
        def render() -> Screen:
            # Discord shows a thread under the message that started it. Any other needs a link.
            link_to = None if line.message_id == self.thread_id else self.thread_id
            with looking(Look(self.table.language)):
                return channel_lines.joining_line(self.table.view(), link_to)

        line = PublicMessage(
            *(self.sender, self.where, render, self._changed),
            key=f"line {self.table.id}",
            channel_id=self.table.channel_id,
        )
        return line

    def _table_screen(self) -> Screen:
        with looking(Look(self.table.language)):
            return table_screen(self.table.view())
