"""A transport to no Discord, on which a test decides how each request goes."""

import asyncio
from collections import deque
from itertools import count
from typing import NamedTuple

from bot.delivery.errors import Code
from bot.delivery.requests import ORIGINAL, Answer
from bot.delivery.transport import Response

UNAVAILABLE, CUT = Response(503), Response(0)
CHANNEL_LIMIT, CHANNEL_SECONDS, GLOBAL_LIMIT = 5, 5, 50
_KINDS = {"POST": "post", "PATCH": "edit", "DELETE": "delete", "GET": "read", "PUT": "join"}


def refusal(status, code=0):
    return Response(status, {"code": code, "message": "as fated"})


def too_many(seconds, **more):
    return Response(429, {"retry_after": seconds, **more})


class Fate(NamedTuple):
    there: float = 0.1
    back: float = 0.1
    error: Response | None = None
    applied: bool = False
    """Whether a request that fails took effect all the same."""


class Made(NamedTuple):
    kind: str
    at: float
    request: object


class Refused(Exception):
    pass


class FakeTransport:
    """It keeps Discord's limits for the bot's own requests, and counts those that break one."""

    simulated = False

    def __init__(self):
        self.fates = deque()
        self.usually = lambda request: Fate()
        self.requests = []
        self.versions = []
        """Each message's id and screen, in the order in which they took effect."""
        self.messages = {}
        self.private = set()
        self.originals = {}
        self.over_limit = 0
        self._answered = set()
        self._nonces = {}
        self._windows = {}
        self._ids = count(1)

    def open(self):
        pass

    def shown(self, *, private):
        return {id: s for id, s in self.messages.items() if (id in self.private) == private}

    async def exchange(self, request):
        fate = self.fates.popleft() if self.fates else self.usually(request)
        kind = _KINDS[request.method] + (" by the bot" if request.route.by_bot else "")
        kind = request.answer.name if request.answer else kind
        self.requests.append(Made(kind, asyncio.get_running_loop().time(), request))
        await asyncio.sleep(fate.there)
        response = self._respond(request) if fate.applied or not fate.error else None
        await asyncio.sleep(fate.back)
        if fate.error is CUT:
            raise ConnectionResetError
        return fate.error or response

    def _respond(self, request):
        headers = {}
        try:
            if request.route.by_bot:
                self._count(None, GLOBAL_LIMIT, 1)
                headers = self._count(request.route.owner, CHANNEL_LIMIT, CHANNEL_SECONDS)
            id = self._apply(request)
        except Refused as refused:
            return refused.args[0]
        return Response(200, id and {"id": id}, headers)

    def _count(self, channel_id, limit, seconds):
        now = asyncio.get_running_loop().time()
        ends, used = self._windows.get(channel_id, (0, 0))
        ends, used = self._windows[channel_id] = (
            (ends, used + 1) if now < ends else (now + seconds, 1)
        )
        if used > limit:
            self.over_limit += 1
            raise Refused(too_many(ends - now, **{"global": channel_id is None}))
        told = {"Limit": limit, "Remaining": limit - used, "Reset-After": ends - now}
        return {f"X-RateLimit-{name}": str(value) for name, value in told.items()}

    def _apply(self, request):
        if request.answer:
            return self._answer(request, request.route.owner)
        if request.route.group != "messages":
            return request.route.owner
        if request.method == "POST":
            nonce = (request.fields or {}).get("nonce", object())
            if nonce not in self._nonces:
                self._nonces[nonce] = self._create(request.screen, request.private)
            return self._nonces[nonce]
        name = request.path.rpartition("/")[2]
        id = self._existing(self.originals[request.route.owner] if name == ORIGINAL else int(name))
        if request.method == "DELETE":
            del self.messages[id]
        return self._edit(id, request.screen) if request.screen else id

    def _answer(self, request, token):
        if token in self._answered:
            raise Refused(refusal(400, Code.ANSWERED_TWICE))
        id = None
        if request.answer is Answer.UPDATE:
            clicked = self._existing(self.originals[token])
            id = request.screen and self._edit(clicked, request.screen)
        elif request.answer in (Answer.MESSAGE, Answer.DEFER_MESSAGE):
            id = self.originals[token] = self._create(request.screen, request.private)
        self._answered.add(token)
        return id

    def _existing(self, id):
        if id not in self.messages:
            raise Refused(refusal(404, Code.MESSAGE_GONE))
        return id

    def _create(self, screen, private):
        id = next(self._ids)
        if private:
            self.private.add(id)
        return self._edit(id, screen)

    def _edit(self, id, screen):
        self.messages[id] = screen
        self.versions.append((id, screen))
        return id
