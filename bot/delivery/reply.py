"""The answer to one interaction: given once, and in time whatever else is slow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.delivery.payloads import NO_FILES, Attachments
from bot.delivery.wire import Answer, Code, Sent, Token, Undelivered, Wire
from bot.screens.parts import Screen, screen
from bot.tasks import Tasks

DEFER_AFTER_SECONDS = 1.5
TOKEN_SECONDS = 14.5 * 60
"""Discord gives 15 minutes. The margin keeps us from ever using a token that has expired."""

log = logging.getLogger(__name__)


def note_lost_answer(error: Undelivered, where: dict[str, object]) -> None:
    level = logging.ERROR if error.code == Code.BAD_FORM else logging.INFO
    log.log(level, "an answer did not arrive: %s", error, extra=where)


class Reply:
    def __init__(
        self, wire: Wire, tasks: Tasks, id: int, token: str, clicked: int | None, now: float
    ) -> None:
        self.token = Token(token, now + TOKEN_SECONDS)
        self.clicked = clicked
        """The id of the message whose control was used; None for a command."""
        self.answered_at: float | None = None
        self._wire = wire
        self._id = id
        self._answer: Answer | None = None
        self._first_try: Answer | None = None
        """One that failed may have arrived all the same, and then decides which message the token
        edits. So only a deferral may follow it, or a hand could be written on a public message."""
        self._lock = asyncio.Lock()
        self._timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER_SECONDS, lambda: tasks.start(self._defer_quietly())
        )

    async def defer(self) -> None:
        """Answer without saying anything yet, unless it is answered already."""
        async with self._lock:
            await self._defer()

    async def update(self, shown: Screen, kept: Attachments = NO_FILES) -> Sent:
        """Change the message that was clicked."""
        async with self._lock:
            if self._first_try is None:
                return await self._give(Answer.UPDATE, shown, kept)
            await self._defer()
            return await self._wire.edit_by_token(self.token, shown, kept)

    async def send(self, shown: Screen, *, private: bool) -> tuple[Sent, Token]:
        """A new message, with the token that can edit it."""
        async with self._lock:
            if self._first_try is None:
                sent = await self._give(Answer.MESSAGE, shown, private=private)
                if sent.message_id is None:
                    # It arrived unconfirmed, and could not be told from a copy that is clicked.
                    sent = await self._wire.read_by_token(self.token)
                return sent, self.token
            await self._defer()
            if self._answer is Answer.DEFER_MESSAGE:
                # A deferred message is private for good, so a public one must follow it.
                first = shown if private else screen("✅")
                sent = await _once_more_if_cut(
                    lambda: self._wire.edit_by_token(self.token, first, {})
                )
                self._answer = Answer.MESSAGE
                if private:
                    return sent, self.token
            sent = await self._wire.follow_up(self.token, shown, private=private)
            return sent, replace(self.token, message=str(sent.message_id))

    def forget(self) -> None:
        self._timer.cancel()

    async def _defer(self) -> None:
        if self._answer is None and self.clicked:
            await self._give(Answer.DEFER_UPDATE)
        elif self._answer is None:
            await self._give(Answer.DEFER_MESSAGE, private=True)

    async def _give(
        self,
        answer: Answer,
        shown: Screen | None = None,
        kept: Attachments = NO_FILES,
        private: bool = False,
    ) -> Sent:
        self._timer.cancel()
        self._first_try = self._first_try or answer
        give = partial(
            self._wire.answer, self._id, self.token.value, answer, shown, kept, private=private
        )
        try:
            sent = await _once_more_if_cut(give)
        except Undelivered as error:
            # Only we answer, so "twice" means that a first try arrived though its answer did not.
            if error.code != Code.ANSWERED_TWICE:
                raise
            sent, answer = Sent(), self._first_try
        self._answer = answer
        self.answered_at = asyncio.get_running_loop().time()
        return sent

    async def _defer_quietly(self) -> None:
        with suppress(Undelivered):
            await self.defer()


async def _once_more_if_cut(request: Callable[[], Awaitable[Sent]]) -> Sent:
    """A pooled connection may be closed just as it is used, and discord.py does not try again."""
    try:
        return await request()
    except Undelivered as error:
        if error.status:
            raise
    return await request()
