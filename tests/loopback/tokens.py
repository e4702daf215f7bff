"""Interaction tokens: the one answer, and the webhook routes that it opens."""

import asyncio
import secrets
import time
import weakref
from collections import OrderedDict, deque
from dataclasses import dataclass

from tests.loopback import interaction as kinds
from tests.loopback.commands import check_choices
from tests.loopback.errors import Refusal, require
from tests.loopback.message import EPHEMERAL

ANSWERS = {
    kinds.COMMAND: {kinds.REPLY, kinds.DEFERRED_REPLY},
    kinds.COMPONENT: {kinds.REPLY, kinds.DEFERRED_REPLY, kinds.DEFERRED_UPDATE, kinds.UPDATE},
    kinds.AUTOCOMPLETE: {kinds.CHOICES},
}


@dataclass(slots=True)
class Token:
    """Holds ids only, as a quarter of an hour's tokens are alive at once."""

    id: int
    kind: int
    channel_id: int
    person_id: int
    sent_at: float
    interaction: weakref.ref
    original_id: int | None
    timer: asyncio.TimerHandle | None = None
    follow_ups: tuple = ()
    answered: bool = False
    excused: bool = False  # a fault, not the bot, may make its answer late or double


class Tokens:
    def __init__(self, chat, lifetime, answer_within):
        self.lifetime = lifetime
        self.answer_within = answer_within
        self.unanswered = deque(maxlen=1000)
        self._chat = chat
        self._live = OrderedDict()

    def get(self, text):
        return self._live.get(text)

    def expire(self, text):
        self._live.pop(text, None)

    def expire_all(self):
        """Ends the life of every token whose interaction has been answered."""
        self._live = OrderedDict(item for item in self._live.items() if not item[1].answered)

    def excuse_unanswered(self):
        for token in self._live.values():
            token.excused |= not token.answered

    def issue(self, interaction, kind, clicked_id):
        oldest = interaction.sent_at - max(self.lifetime, 60)
        while self._live and next(iter(self._live.values())).sent_at < oldest:
            self._live.popitem(last=False)
        text = f"aW50ZXJhY3Rpb246{secrets.token_hex(16)}"
        token = self._live[text] = Token(
            interaction.id,
            kind,
            interaction.channel.id,
            interaction.person.id,
            interaction.sent_at,
            weakref.ref(interaction),
            clicked_id,
        )
        loop = asyncio.get_running_loop()
        token.timer = loop.call_later(self.answer_within, self._give_up, token, interaction)
        return text

    def _give_up(self, token, interaction):
        token.timer = None
        self.unanswered.append(interaction)
        interaction.finish()

    def answer(self, request):
        token = self._unanswered(request)
        interaction = token.interaction()
        kind, data = request.body["type"], request.body.get("data") or {}
        require(kind in ANSWERS[token.kind], f"type {kind} cannot answer type {token.kind}")
        message = None
        if kind == kinds.CHOICES:
            check_choices(data["choices"])
            interaction.choices = data["choices"]
        elif kind == kinds.UPDATE:
            clicked = self._chat.find(token.channel_id, token.original_id)
            message = self._chat.edit(clicked, data, request.uploads)
        elif kind != kinds.DEFERRED_UPDATE:
            message = self._post(token, data, request.uploads, kind == kinds.DEFERRED_REPLY)
            token.original_id = message.id
        token.timer.cancel()
        token.timer, token.answered = None, True
        if message:
            interaction.show(message)
        interaction.finish(kind)
        if request.query.get("with_response", "").lower() in ("true", "1"):
            return _callback_payload(token, kind, message)
        return None

    def follow_up(self, request):
        token = self._usable(request)
        original = self._chat.get(token.original_id)
        if original and original.loading:
            # Discord turns the first follow-up to a deferred reply into an edit of it.
            return self._show(token, self._chat.edit(original, request.body, request.uploads))
        message = self._post(token, request.body, request.uploads)
        token.follow_ups += (message.id,)
        return self._show(token, message)

    def read(self, request):
        return self._target(self._usable(request), request).payload()

    def edit(self, request):
        token = self._usable(request)
        message = self._chat.edit(self._target(token, request), request.body, request.uploads)
        return self._show(token, message)

    def delete(self, request):
        token = self._usable(request)
        self._show(token, self._chat.delete(self._target(token, request)))

    def _unanswered(self, request):
        token = self.get(request.params["token"])
        if token is None:
            raise Refusal(10062)
        if str(token.id) != request.params["interaction"]:
            raise Refusal(10062, "the token belongs to another interaction")
        if token.answered:
            raise Refusal(40060, None if token.excused else "answered twice")
        if token.timer is None:
            late = f"answered after {time.monotonic() - token.sent_at:.1f} s"
            raise Refusal(10062, None if token.excused else late)
        return token

    def _usable(self, request):
        token = self.get(request.params["token"])
        if token is None or time.monotonic() - token.sent_at > self.lifetime:
            raise Refusal(50027)
        if not token.answered or token.kind == kinds.AUTOCOMPLETE:
            excused = token.excused or token.timer is None
            raise Refusal(10015, None if excused else "a token was used before its answer")
        return token

    def _target(self, token, request):
        name = request.params["message"]
        message_id = token.original_id if name == "@original" else int(name)
        if message_id != token.original_id and message_id not in token.follow_ups:
            raise Refusal(10008, "a token reaches only its original and its own follow-ups")
        return self._chat.find(token.channel_id, message_id)

    def _post(self, token, body, uploads, loading=False):
        viewer_id = token.person_id if (body.get("flags") or 0) & EPHEMERAL else None
        channel = self._chat.channel(token.channel_id)
        return self._chat.post(channel, body, uploads, viewer_id, token.id, loading)

    def _show(self, token, message):
        if interaction := token.interaction():
            interaction.show(message)
        return message.payload()


def _callback_payload(token, kind, message):
    payload = {"interaction": {"id": str(token.id), "type": token.kind}, "resource": {"type": kind}}
    if message:
        payload["interaction"] |= {
            "response_message_id": str(message.id),
            "response_message_loading": message.loading,
            "response_message_ephemeral": message.ephemeral,
        }
        if not message.loading:
            payload["resource"]["message"] = message.payload()
    return payload
