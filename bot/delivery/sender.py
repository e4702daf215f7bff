"""The one way out to Discord: each request gets a time limit, and each answer is learnt from."""

import asyncio
import logging
from collections import Counter, deque
from contextlib import suppress
from typing import Any

import aiohttp
from cachetools import TTLCache
from msgspec.structs import replace

from bot.delivery.errors import Code, Undelivered
from bot.delivery.pacer import Pacer
from bot.delivery.requests import HttpRequest, Sent, Token
from bot.delivery.transport import Response, Transport
from bot.screens.parts import File
from bot.tasks import Tasks, monotonic
from db.postings import Shards

BOT_REQUESTS_A_SECOND = 42
"""Discord allows 50 for all shards together. The rest is for bursts, and for uneven latency."""
REQUEST_SECONDS = 10
SLOWEST_BYTES_A_SECOND = 50_000
"""A file to download, which may be large, gets more time at this rate."""
MOST_REFUSALS, REFUSAL_SECONDS = 5_000, 600
"""Discord bans an address that gets 10,000 answers of 401, 403 or 429 in ten minutes."""
FAILURES_UNTIL_DOWN, FAILURES_COUNT_SECONDS = 3, 25
RETRIES_A_SECOND_WHILE_DOWN = 5
TEXT_ONLY_SECONDS = 60
REMEMBERED = 10_000

log = logging.getLogger(__name__)


class Sender:
    """Sends requests at once. Whatever nobody is waiting for first queues in its `pacer`."""

    def __init__(self, transport: Transport) -> None:
        self.tasks = Tasks()
        self.pacer = Pacer(self.tasks)
        self._transport = transport
        self._dead_tokens: dict[int | str, None] = {}
        """Those that Discord has refused, oldest first."""
        self._text_only: TTLCache[int, bool] = TTLCache(REMEMBERED, TEXT_ONLY_SECONDS, monotonic)
        """The channels in which Discord has just refused a picture."""
        self._refusals: deque[float] = deque(maxlen=MOST_REFUSALS)
        self._failures: Counter[str] = Counter()
        """By path, since Discord last gave a proper answer."""
        self._first_failed_at = self._failed_at = self._retried_at = 0.0

    def open(self, shards: Shards) -> None:
        """Call it once the client has logged in. It keeps to these shards' part of the limit."""
        self._transport.open()
        if not self._transport.simulated:
            self.pacer.limit_bot_requests(BOT_REQUESTS_A_SECOND * len(shards.ids) / shards.count)

    @property
    def queued(self) -> int:
        return self.pacer.queued

    @property
    def failing(self) -> bool:
        """Whether REST is down, or has banned us. One message that always fails is not enough."""
        recent = monotonic() - self._failed_at < FAILURES_COUNT_SECONDS
        several = len(self._failures) > 1 and self._failures.total() >= FAILURES_UNTIL_DOWN
        return (recent and several) or self.pacer.banned

    @property
    def failing_since(self) -> float | None:
        """When the first of those failures came, on the event loop's clock."""
        return self._first_failed_at if self.failing else None

    def may_retry(self) -> bool:
        """While REST is down, a few retries are enough to learn when it is back."""
        if self.failing and monotonic() - self._retried_at < 1 / RETRIES_A_SECOND_WHILE_DOWN:
            return False
        self._retried_at = monotonic()
        return True

    def usable(self, token: Token | None, seconds: float = 0) -> Token | None:
        """The token, if Discord will still take it so many seconds from now."""
        if token and token.expires > monotonic() + seconds and token.value not in self._dead_tokens:
            return token
        return None

    async def send(self, request: HttpRequest) -> Sent:
        """Send or change a message. If its pictures are refused, it goes without them."""
        if request.channel_id in self._text_only:
            request = request.in_text()
        try:
            return Sent.read(await self.call(request))
        except Undelivered as error:
            if request.kept and error.code == Code.BAD_FORM:
                # The message may have lost the files that we meant to keep.
                self.pacer.spend(request.route)
                return await self.send(replace(request, kept={}))
            if not (request.has_pictures and error.may_blame_files):
                raise
            self.pacer.spend(request.route)
            sent = Sent.read(await self.call(request.in_text()))
            log.warning("Discord refused a picture, so the message went as text: %s", error)
            self._text_only[request.channel_id] = True
            return sent

    async def call(self, request: HttpRequest) -> Any:
        """Make one request and return its JSON. It never waits for a limit, nor tries again."""
        route = request.route
        if route.owner in self._dead_tokens:
            raise Undelivered(401, Code.TOKEN_EXPIRED, "Discord has refused this token")
        if (wait := self.pacer.blocked_for(route)) > 0.001:
            raise Undelivered(429, 0, "held back by a rate limit", wait)
        try:
            async with asyncio.timeout(_time_limit(request)):
                response = await self._transport.exchange(request)
        except (aiohttp.ClientError, OSError) as error:
            # Only its kind is kept: the message of such an error can hold the URL, and so a token.
            raise self._failed(request, Undelivered(0, 0, type(error).__name__)) from None
        self._read_limit(request, response)
        if response.status >= 300:
            raise self._failed(request, _refusal(response), response)
        self._failures.clear()
        return response.body

    async def close(self) -> None:
        await self.tasks.finish(0)
        await self._transport.close()

    def _read_limit(self, request: HttpRequest, response: Response) -> None:
        headers = response.headers
        if not request.answer and "X-RateLimit-Limit" in headers:
            with suppress(KeyError, ValueError):
                self.pacer.note_limit(
                    request.route,
                    int(headers["X-RateLimit-Limit"]),
                    int(headers["X-RateLimit-Remaining"]),
                    float(headers["X-RateLimit-Reset-After"]),
                )

    def _failed(
        self, request: HttpRequest, error: Undelivered, response: Response | None = None
    ) -> Undelivered:
        now = monotonic()
        if now - self._failed_at >= FAILURES_COUNT_SECONDS:
            self._failures.clear()
        if not (self._failures or self.pacer.banned):
            self._first_failed_at = now
        if error.in_doubt:
            if len(self._failures) < REMEMBERED:
                self._failures[request.path] += 1
            self._failed_at = now
            return error
        self._failures.clear()
        if error.token_dead and not request.route.by_bot:
            self._dead_tokens[request.route.owner] = None
            if len(self._dead_tokens) > REMEMBERED:
                del self._dead_tokens[next(iter(self._dead_tokens))]
        if error.rate_limited and response:
            self._hold_back(request, response, error.retry_after)
        if error.status in (401, 403, 429):
            self._refusals.append(now)
            if len(self._refusals) == MOST_REFUSALS:
                wait = self._refusals[0] + REFUSAL_SECONDS - now
                self.pacer.pause(wait, tokens_too=False)
        return error

    def _hold_back(self, request: HttpRequest, response: Response, seconds: float) -> None:
        """A ban has no JSON and covers every request. Tokens are exempt from the global limit."""
        banned = not isinstance(response.body, dict)
        if banned or response.body.get("global"):
            if not self.pacer.blocked_for(request.route):
                cause = "has banned this address" if banned else "applied its global limit"
                log.warning("Discord %s: pausing for %.1f s", cause, seconds)
            self.pacer.pause(seconds, tokens_too=banned or not request.route.by_bot)
        else:
            self.pacer.note_limit(request.route, None, 0, seconds)


def _time_limit(request: HttpRequest) -> float:
    attached = request.screen.attached if request.screen else ()
    size = sum([len(each.content) for each in attached if isinstance(each, File)])
    return REQUEST_SECONDS + size / SLOWEST_BYTES_A_SECOND


def _refusal(response: Response) -> Undelivered:
    body = response.body if isinstance(response.body, dict) else {}
    text = " ".join(str(body[key]) for key in ("message", "errors") if key in body)
    wait = 0.0
    if response.status == 429:
        wait = 1
        with suppress(KeyError, TypeError, ValueError):
            wait = max(0.05, float(body.get("retry_after") or response.headers["Retry-After"]))
    return Undelivered(response.status, body.get("code", 0), text, wait)
