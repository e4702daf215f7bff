"""A message in a channel, and the choice among the ways of reaching it."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.delivery import requests
from bot.delivery.errors import Code, Undelivered
from bot.delivery.messages import LiveMessage, Removal, SentMessage
from bot.delivery.pacer import Priority
from bot.delivery.reconciler import PlannedRequest, State
from bot.delivery.reply import TOKEN_SECONDS
from bot.delivery.requests import Barrier, HttpRequest, Route, Token
from bot.delivery.sender import Sender
from bot.screens.parts import Screen
from bot.tasks import monotonic

EDITS_BY_THE_BOT = 4
"""Each counts against the global limit. A message that keeps changing after its token has expired
is posted again under a borrowed token, which gives it up to 15 more free minutes."""
WORTH_BORROWING_SECONDS = 5 * 60
LONG_LIMIT_SECONDS = 6
"""A route that is blocked for longer than its usual window is avoided, if there is another."""

log = logging.getLogger(__name__)


class PublicMessage(LiveMessage):
    """Edited by token while one lives, and otherwise by the bot. If it is missing, it is posted.

    `key` names it for good, so that it is not posted twice even across a restart.
    """

    private = False

    def __init__(
        self,
        sender: Sender,
        where: dict[str, object],
        render: Callable[[], Screen],
        on_change: Callable[[], None],
        *,
        key: str,
        channel_id: int,
        spare_tokens: Callable[[], list[Token]] = list,
    ) -> None:
        super().__init__(sender, where, render, on_change)
        self.channel_id = channel_id
        self.channel_gone = False
        self._key = key
        self._spare_tokens = spare_tokens
        self._refused: dict[Route, int] = {}
        """The routes that Discord has closed to it since someone last acted, with their codes."""
        self._bot_edits = 0
        self._stays_until = 0.0
        """Moving pushes the hands up the chat. So what the bot posted stays as long as a token
        would have lasted, unless the channel's limit is reached."""
        self._post_anew = False
        self._post_in_doubt = False
        self._deleted_id: int | None = None
        self._tried_joining = False

    def restore(self, message_id: int | None, token: Token | None = None) -> None:
        """Take up the message of an earlier run, which may have posted one without noting it."""
        if message_id or token:
            self.sent = SentMessage(message_id, token)
        else:
            self._post_in_doubt = True

    def post_anew(self) -> None:
        """Move it to the bottom of the channel."""
        self._post_anew = True
        self.touch()

    def take_place_of(self, other: "PublicMessage") -> None:
        """Show it in the other's message from now on, and forget the one that it had."""
        self.channel_id, self.sent, self.channel_gone = other.channel_id, other.sent, False
        self._refused.clear()
        self._moved_from(None)
        self.touch()

    def take_refusal(self) -> int | None:
        """The code with which Discord shut it out, if any. It is then tried once more."""
        if not self._refused:
            return None
        *_, code = self._refused.values()
        self._refused.clear()
        self.touch()
        return code

    def next_step(self) -> PlannedRequest | State:
        sent = None if self._post_anew else self.sent
        if self.channel_gone or (sent and self._screen() == sent.shown):
            return State.CURRENT
        if Code.THREAD_LOCKED in self._refused.values():
            return State.REFUSED
        token = self.token(WORTH_BORROWING_SECONDS)
        if sent and token and not self._refused:
            by_token = self._editing_by(token, sent)
            if self.sender.pacer.blocked_for(by_token.route) < LONG_LIMIT_SECONDS:
                return by_token  # The usual case, in which no other way is better.
        ways = (
            self._ways_to_edit(sent) if sent and (sent.id or self.token()) else self._ways_to_post()
        )
        steps = [step for step in ways if step.route not in self._refused]
        blocked_for = self.sender.pacer.blocked_for
        prompt = (step for step in steps if blocked_for(step.route) < LONG_LIMIT_SECONDS)
        return next(prompt, steps[0]) if steps else State.REFUSED

    def _ways_to_post(self) -> list[PlannedRequest]:
        channel = Route.of_channel(self.channel_id)
        as_bot = self._step_by(channel, Priority.POST, self._post)
        spare = self._spare_token()
        # Only the bot's post has a nonce, with which to find a first try that may have arrived.
        if spare is None or (self._post_in_doubt and channel not in self._refused):
            return [as_bot]
        return [self._borrowing(spare), as_bot]

    def _ways_to_edit(self, sent: SentMessage) -> list[PlannedRequest]:
        """The best comes first. Posting it again under a hand's token is one of them."""
        channel, token, steps = Route.of_channel(self.channel_id), self.token(), []
        if token:
            steps.append(self._editing_by(token, sent))
        if sent.id:
            edit = partial(self._edit_as_bot, sent, sent.id)
            steps.append(self._step_by(channel, self.priority, edit))
        spare, shut_out = self._spare_token(), channel in self._refused
        if spare is None or (shut_out and not spare.barrier):
            return steps
        if shut_out and spare.barrier is Barrier.PRIVATE_THREAD and not self._tried_joining:
            join = requests.join_thread(self.channel_id)
            steps.append(PlannedRequest(join.route, self.priority, partial(self._join, join)))
        if token:
            # Behind a barrier only the token can delete the old message, so move while it lives.
            move = bool(spare.barrier) and not self.token(WORTH_BORROWING_SECONDS)
        else:
            hurried = self.sender.pacer.blocked_for(channel) or monotonic() >= self._stays_until
            move = self._bot_edits >= EDITS_BY_THE_BOT and bool(hurried)
        return [self._borrowing(spare), *steps] if move else [*steps, self._borrowing(spare)]

    def _spare_token(self) -> Token | None:
        """A token posts in the channel of its interaction, so only those of this one will do."""
        spares = [
            token
            for token in self._spare_tokens()
            if token.channel_id == self.channel_id
            and self.sender.usable(token, WORTH_BORROWING_SECONDS)
        ]
        return max(spares, key=lambda token: token.expires, default=None)

    def _editing_by(self, token: Token, sent: SentMessage) -> PlannedRequest:
        edit = partial(self._edit, sent, partial(requests.edit_by_token, token))
        return self._step_by(Route.of_token(token), self.priority, edit)

    def _borrowing(self, token: Token) -> PlannedRequest:
        return self._step_by(Route.of_token(token), Priority.POST, partial(self._follow_up, token))

    def _step_by(
        self, route: Route, priority: Priority, run: Callable[[], Awaitable[None]]
    ) -> PlannedRequest:
        async def attempt() -> None:
            sent = self.sent
            try:
                await run()
            except Undelivered as error:
                if not error.out_of_reach:
                    raise
                if sent is self.sent:
                    self._learn_from(error, route, editing=priority is not Priority.POST)

        return PlannedRequest(route, priority, attempt)

    def _learn_from(self, error: Undelivered, route: Route, *, editing: bool) -> None:
        if error.code == Code.CHANNEL_GONE:
            self.channel_gone = True
        elif editing and error.code == Code.MESSAGE_GONE:
            self._deleted_id, self.sent, self._wanted = self.message_id, None, None
        elif editing and error.code in (Code.TOO_OLD_TO_EDIT, Code.THREAD_ARCHIVED):
            self._post_anew = True
        elif route.by_bot or not error.token_dead:  # The sender remembers dead tokens.
            self._refused[route] = error.code
            log.warning("shut out of a channel until someone acts: %s", error, extra=self.where)

    async def _edit_as_bot(self, sent: SentMessage, id: int) -> None:
        await self._edit(sent, partial(requests.edit, self.channel_id, id))
        self._bot_edits += 1

    async def _post(self) -> None:
        screen, repeated, self._post_in_doubt = self._screen(), self._post_in_doubt, True
        key = f"{self._key} in {self.channel_id} after {self.message_id or self._deleted_id}"
        try:
            sent = await self.sender.send(requests.post(self.channel_id, screen, key))
        except Undelivered as error:
            self._post_in_doubt = repeated or error.in_doubt
            raise
        self._post_anew = self._post_in_doubt = False
        self._stays_until = monotonic() + TOKEN_SECONDS
        # A repeat is answered with the first try's message, whatever that showed.
        self._arrived(None if repeated else screen, sent)

    async def _follow_up(self, token: Token) -> None:
        screen = self._screen()
        sent = await self.sender.send(requests.follow_up(token, screen, private=False))
        self._arrived(screen, sent, replace(token, message=str(sent.message_id)))

    async def _join(self, request: HttpRequest) -> None:
        """A private thread refuses the bot until it is a member."""
        self._tried_joining = True
        with suppress(Undelivered):
            await self.sender.call(request)
            self._refused.clear()

    def _moved_from(self, old: SentMessage | None) -> None:
        self._bot_edits, self._post_anew, self._post_in_doubt = 0, False, False
        if old:
            Removal(self.sender, self.where, old, self.channel_id).touch()
