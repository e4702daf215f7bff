"""A wire to no Discord, on which a test decides how long each request takes and how it ends."""

import asyncio
from collections import deque
from itertools import count
from typing import NamedTuple

from bot.delivery.wire import ORIGINAL, Answer, Code, Sent, Undelivered

UNAVAILABLE, CUT = Undelivered(503, 0, "unavailable"), Undelivered(0, 0, "connection lost")


class Fate(NamedTuple):
    there: float = 0.1
    back: float = 0.1
    error: Undelivered | None = None
    applied: bool = False
    """Whether a request that fails took effect all the same."""


class Request(NamedTuple):
    kind: str
    at: float


class FakeWire:
    def __init__(self):
        self.fates = deque()
        self.usually = Fate
        self.requests = []
        self.versions = []
        """Each message's id and screen, in the order in which they took effect."""
        self.messages = {}
        self.private = set()
        self.originals = {}
        self._answered = set()
        self._nonces = {}
        self._ids = count(1)

    def shown(self, *, private):
        return {id: s for id, s in self.messages.items() if (id in self.private) == private}

    async def answer(self, interaction_id, token, answer, screen=None, kept=None, *, private=False):
        def apply():
            if token in self._answered:
                raise Undelivered(400, Code.ANSWERED_TWICE, "answered twice")
            sent = Sent()
            if answer is Answer.UPDATE:
                sent = self._edit(self.originals[token], screen)
            elif answer is not Answer.DEFER_UPDATE:
                sent = self._create(screen, private)
                self.originals[token] = sent.message_id
            self._answered.add(token)
            return sent

        return await self._request(answer.name, apply)

    async def follow_up(self, token, screen, *, private):
        return await self._request("follow_up", lambda: self._create(screen, private))

    async def read_by_token(self, token):
        return await self._request("read", lambda: Sent(self._target(token)))

    async def edit_by_token(self, token, screen, kept):
        return await self._request("edit", lambda: self._edit(self._target(token), screen))

    async def delete_by_token(self, token):
        await self.delete(None, self._target(token))

    async def post(self, channel_id, screen, nonce):
        def apply():
            if nonce not in self._nonces:
                self._nonces[nonce] = self._create(screen, private=False)
            return self._nonces[nonce]

        return await self._request("post", apply)

    async def edit(self, channel_id, message_id, screen, kept):
        return await self._request("edit by the bot", lambda: self._edit(message_id, screen))

    async def delete(self, channel_id, message_id):
        await self._request("delete", lambda: self.messages.pop(self._existing(message_id)))

    async def _request(self, kind, apply):
        fate = self.fates.popleft() if self.fates else self.usually()
        self.requests.append(Request(kind, asyncio.get_running_loop().time()))
        await asyncio.sleep(fate.there)
        try:
            sent = apply() if fate.applied or not fate.error else None
        finally:
            await asyncio.sleep(fate.back)
        if fate.error:
            raise Undelivered(fate.error.status, fate.error.code, "as fated")
        return sent

    def _target(self, token):
        return self.originals[token.value] if token.message == ORIGINAL else int(token.message)

    def _existing(self, id):
        if id not in self.messages:
            raise Undelivered(404, Code.MESSAGE_GONE, "unknown message")
        return id

    def _create(self, screen, private):
        self.messages[id := next(self._ids)] = None
        if private:
            self.private.add(id)
        return self._edit(id, screen)

    def _edit(self, id, screen):
        self.messages[self._existing(id)] = screen
        self.versions.append((id, screen))
        return Sent(id)
