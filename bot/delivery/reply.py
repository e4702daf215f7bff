"""The answer to one interaction: given once, and in time whatever else is slow."""

import asyncio
import logging
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.delivery import requests
from bot.delivery.errors import Code, Undelivered
from bot.delivery.requests import NO_FILES, Answer, Attachments, Barrier, HttpRequest, Sent, Token
from bot.delivery.sender import Sender
from bot.screens.channel_lines import NoThread
from bot.screens.parts import Screen, screen
from bot.tasks import monotonic

DEFER_AFTER_SECONDS = 1.5
TOKEN_SECONDS = 14.5 * 60
"""Discord gives 15 minutes. The margin keeps us from ever using a token that has expired."""
RETRY_PAUSES = (0.05, 0.4)
LONGEST_WAIT_SECONDS = 2.5
"""A rate limit that lasts longer is not waited out while a person waits."""

log = logging.getLogger(__name__)


def note_lost_answer(error: Undelivered, where: dict[str, object]) -> None:
    level = logging.ERROR if error.code == Code.BAD_FORM else logging.INFO
    log.log(level, "an answer did not arrive: %s", error, extra=where)


class Reply:
    """One interaction's answers. They skip the queue, and are deferred by themselves if slow."""

    def __init__(
        self,
        sender: Sender,
        id: int,
        token: Token,
        clicked: int | None,
        *,
        selected: bool = False,
        no_thread: NoThread | None = None,
    ) -> None:
        self.no_thread = no_thread
        """Why the bot cannot start a thread where the interaction was made, if it cannot."""
        self.token = token
        self.clicked = clicked
        """The id of the message whose control was used; None for a command."""
        self.answered_at: float | None = None
        self._sender = sender
        self._id = id
        self._selected = selected
        """A select keeps showing its choice until its message is updated, so that comes first."""
        self._answer: Answer | None = None
        self._first_try: HttpRequest | None = None
        """One that failed may have arrived all the same, and then decides which message the token
        edits. So only a deferral may follow it, or a hand could be written on a public message."""
        self._late_deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._running_late)

    @classmethod
    def to(cls, interaction: discord.Interaction, sender: Sender) -> "Reply":
        token = Token(
            interaction.token,
            monotonic() + TOKEN_SECONDS,
            channel_id=interaction.channel_id or 0,
            barrier=_barrier(interaction),
        )
        clicked = interaction.message.id if interaction.message else None
        selected = "values" in (interaction.data or {})
        return cls(
            sender,
            interaction.id,
            token,
            clicked,
            selected=selected,
            no_thread=_no_thread(interaction),
        )

    async def defer(self) -> None:
        """Answer without saying anything yet, unless it is answered already."""
        await self._take_over()
        await self._defer()

    async def update(self, shown: Screen, kept: Attachments = NO_FILES) -> Sent:
        """Change the message that was clicked."""
        await self._take_over()
        if self._first_try is None:
            return await self._give(Answer.UPDATE, shown, kept)
        if self._first_try.answer is Answer.MESSAGE and not self._first_try.private:
            raise RuntimeError("the token now edits a public message, not the one clicked")
        await self._defer()
        return await self.edit(self.token, shown, kept)

    async def send(self, shown: Screen, *, private: bool) -> tuple[Sent, Token]:
        """Answer with a new message. The token that comes back edits it."""
        await self._take_over()
        if self._first_try is None and not self._selected:
            sent = await self._give(Answer.MESSAGE, shown, private=private)
            if sent.message_id is None:
                # It arrived unconfirmed, and its id is needed to know it when it is clicked.
                sent = await self._request(requests.read_by_token(self.token))
            return sent, self.token
        await self._defer()
        if self._answer is Answer.DEFER_MESSAGE:
            # A deferred message is private for good, so a public one must follow it.
            sent = await self.edit(self.token, shown if private else screen("✅"))
            self._answer = Answer.MESSAGE
            if private:
                return sent, self.token
        follow_up = requests.follow_up(self.token, shown, private=private)
        sent = await self._request(follow_up, harmless_twice=private)
        return sent, replace(self.token, message=str(sent.message_id))

    async def edit(self, token: Token, shown: Screen, kept: Attachments = NO_FILES) -> Sent:
        """Change a message that `send` made."""
        return await self._request(requests.edit_by_token(token, shown, kept))

    def forget(self) -> None:
        """Stop the automatic deferral."""
        self._timer.cancel()

    def _running_late(self) -> None:
        async def defer_quietly() -> None:
            with suppress(Undelivered):
                await self._defer()

        self._late_deferral = self._sender.tasks.start(defer_quietly())

    async def _take_over(self) -> None:
        self._timer.cancel()
        if self._late_deferral and not self._late_deferral.done():
            await asyncio.wait([self._late_deferral])

    async def _defer(self) -> None:
        if self._answer is None and self._selected:
            try:
                await self._give(Answer.UPDATE)
            except Undelivered as error:
                if error.code not in (Code.MESSAGE_GONE, Code.THREAD_ARCHIVED):
                    raise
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
        request = requests.answer(self._id, self.token, answer, shown, kept, private=private)
        self._first_try = self._first_try or request
        try:
            sent, self._answer = await self._request(request), answer
        except Undelivered as error:
            # Only we answer, so "twice" means that a first try arrived though its answer did not.
            if error.code != Code.ANSWERED_TWICE:
                raise
            sent, self._answer = Sent(), self._first_try.answer
        self.answered_at = monotonic()
        return sent

    async def _request(self, request: HttpRequest, *, harmless_twice: bool = True) -> Sent:
        for pause in RETRY_PAUSES:
            try:
                return await self._sender.send(request)
            except Undelivered as error:
                brief = error.rate_limited and error.retry_after <= LONGEST_WAIT_SECONDS
                if not (brief or (error.in_doubt and harmless_twice)):
                    raise
                await asyncio.sleep(error.retry_after or pause)
        return await self._sender.send(request)


def _no_thread(interaction: discord.Interaction) -> NoThread | None:
    kind, granted = getattr(interaction.channel, "type", None), interaction.app_permissions
    if kind not in (discord.ChannelType.text, discord.ChannelType.news):
        return NoThread.NOT_HERE
    allowed = granted.create_public_threads and granted.send_messages_in_threads
    return None if allowed or granted.administrator else NoThread.NOT_ALLOWED


def _barrier(interaction: discord.Interaction) -> Barrier | None:
    kind, granted = getattr(interaction.channel, "type", None), interaction.app_permissions
    if kind is discord.ChannelType.private_thread:
        return Barrier.PRIVATE_THREAD
    voice = kind in (discord.ChannelType.voice, discord.ChannelType.stage_voice)
    return Barrier.NO_CONNECT if voice and not (granted.connect or granted.administrator) else None
