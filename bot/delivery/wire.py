"""Screens on their way to Discord, through discord.py's HTTP layer.

Screens are already in Discord's own form, so no `View` is built, stored or left to time out,
and no answer is parsed into a `Message`.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import IntEnum
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import LRUCache
from discord.http import Route
from discord.webhook.async_ import async_context
from msgspec import Struct

from bot.delivery import payloads
from bot.delivery.payloads import EPHEMERAL, NO_FILES, Attachments
from bot.screens.parts import Screen

ORIGINAL = "@original"
DEAD_TOKENS_REMEMBERED = 1000


class Answer(IntEnum):
    MESSAGE = 4
    DEFER_MESSAGE = 5
    DEFER_UPDATE = 6
    UPDATE = 7


class Code(IntEnum):
    CHANNEL_GONE = 10003
    MESSAGE_GONE = 10008
    TOKEN_UNKNOWN = 10015
    TOO_LATE = 10062
    TOO_OLD_TO_EDIT = 30046
    ANSWERED_TWICE = 40060
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    TOKEN_EXPIRED = 50027
    BAD_FORM = 50035
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


class Undelivered(Exception):
    """A request failed. `status` is 0 if Discord never answered, and it may then have arrived."""

    def __init__(self, status: int, code: int, text: str) -> None:
        super().__init__(f"{status}/{code} {text[:300]}")
        self.status = status
        self.code = code

    @property
    def passing(self) -> bool:
        return (self.status in (0, 429) or self.status >= 500) and not self.lasting

    @property
    def lasting(self) -> bool:
        """Whether the message or its channel is out of our reach."""
        return self.status in (403, 404) or self.code in (
            Code.TOO_OLD_TO_EDIT,
            Code.THREAD_ARCHIVED,
        )

    @property
    def token_dead(self) -> bool:
        return self.status == 401 or self.code in (Code.TOKEN_UNKNOWN, Code.TOO_LATE)


@contextmanager
def if_possible() -> Iterator[None]:
    """Give up on what is out of our reach. Any other failure is raised."""
    try:
        yield
    except Undelivered as error:
        if not (error.lasting or error.token_dead):
            raise


class Token(Struct, frozen=True):
    """An interaction's token, and the message that it is used for."""

    value: str
    expires: float
    message: str = ORIGINAL

    def __repr__(self) -> str:
        return f"<token for {self.message}>"


class Sent(Struct, frozen=True):
    message_id: int | None = None
    attachments: Attachments = {}


class _TokenGuard:
    """Several messages can share a token, and Discord bans a bot for too many refusals."""

    def __init__(self) -> None:
        self._dead: LRUCache[str, bool] = LRUCache(DEAD_TOKENS_REMEMBERED)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def using(self, token: str) -> AsyncIterator[None]:
        async with self._locks.setdefault(token, asyncio.Lock()):
            if token in self._dead:
                raise Undelivered(401, Code.TOKEN_EXPIRED, "Discord has refused this token")
            try:
                yield
            except Undelivered as error:
                if error.token_dead:
                    self._dead[token] = True
                raise


class Wire:
    def __init__(self, client: discord.Client, session: aiohttp.ClientSession) -> None:
        self._client = client
        self._session = session
        self._tokens = _TokenGuard()

    async def answer(
        self,
        interaction_id: int,
        token: str,
        answer: Answer,
        screen: Screen | None = None,
        kept: Attachments = NO_FILES,
        *,
        private: bool = False,
    ) -> Sent:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token)
        if screen is None:
            data = {"data": {"flags": EPHEMERAL}} if private else {}
            return await self._by_token(route, {"type": answer, **data})
        message, files = payloads.message(screen, kept, private)
        payload = {"type": answer, "data": message}
        return await self._by_token(route, payload, files, {"with_response": "true"})

    async def follow_up(self, token: Token, screen: Screen, *, private: bool) -> Sent:
        route = self._webhook("POST", token, "")
        return await self._by_token(route, *payloads.message(screen, {}, private), {"wait": "true"})

    async def edit_by_token(self, token: Token, screen: Screen, kept: Attachments) -> Sent:
        route = self._webhook("PATCH", token, f"/messages/{token.message}")
        return await self._by_token(route, *payloads.message(screen, kept))

    async def read_by_token(self, token: Token) -> Sent:
        return await self._by_token(self._webhook("GET", token, f"/messages/{token.message}"))

    async def delete_by_token(self, token: Token) -> None:
        await self._by_token(self._webhook("DELETE", token, f"/messages/{token.message}"))

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> Sent:
        """Discord makes one message of all that share a nonce, so a retry posts nothing twice."""
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        message, files = payloads.message(screen, {})
        return await self._by_bot(route, message | {"nonce": nonce, "enforce_nonce": True}, files)

    async def edit(
        self, channel_id: int, message_id: int, screen: Screen, kept: Attachments
    ) -> Sent:
        return await self._by_bot(
            _in_channel("PATCH", channel_id, message_id), *payloads.message(screen, kept)
        )

    async def delete(self, channel_id: int, message_id: int) -> None:
        await _sent(self._client.http.request(_in_channel("DELETE", channel_id, message_id)))

    def _webhook(self, method: str, token: Token, rest: str) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        return Route(
            method, path, webhook_id=self._client.application_id, webhook_token=token.value
        )

    async def _by_token(
        self,
        route: Route,
        payload: dict[str, Any] | None = None,
        files: list[discord.File] | None = None,
        query: dict[str, str] | None = None,
    ) -> Sent:
        body: dict[str, Any] = {"payload": payload}
        if files:
            body = {"multipart": payloads.form(payload, files), "files": files}
        async with self._tokens.using(str(route.webhook_token)):
            adapter = async_context.get()
            return await _sent(adapter.request(route, self._session, params=query, **body))

    async def _by_bot(
        self, route: Route, payload: dict[str, Any], files: list[discord.File]
    ) -> Sent:
        body: dict[str, Any] = {"json": payload}
        if files:
            body = {"form": payloads.form(payload, files), "files": files}
        return await _sent(self._client.http.request(route, **body))


def _in_channel(method: str, channel_id: int, message_id: int) -> Route:
    path = "/channels/{channel_id}/messages/{message_id}"
    return Route(method, path, channel_id=channel_id, message_id=message_id)


async def _sent(request: Awaitable[Any]) -> Sent:
    try:
        data = await request
    except discord.HTTPException as error:
        raise Undelivered(error.status, error.code, error.text) from None
    except (aiohttp.ClientError, OSError) as error:
        # Only its kind is kept: the message of such an error can hold the URL, and so the token.
        raise Undelivered(0, 0, type(error).__name__) from None
    message = data.get("resource", {}).get("message", data) if isinstance(data, dict) else {}
    if "id" not in message:
        return Sent()
    return Sent(int(message["id"]), dict(payloads.attachments_of(message)))
