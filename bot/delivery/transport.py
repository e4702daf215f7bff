"""One HTTP exchange with Discord. Only this module uses discord.py's private parts.

Its HTTP layer sleeps and tries again inside one call, and hides the rate limit headers. So the
transport borrows only its address, token, proxy and connections, and makes the request itself.
"""

import asyncio
import io
import secrets
from collections.abc import Mapping
from typing import Any

import aiohttp
import discord
import msgspec
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from msgspec import Struct
from yarl import URL

from bot.delivery.requests import HttpRequest
from bot.screens.parts import File

_BOUNDARY = secrets.token_hex(16)


def point_at(*, api: str | None = None, gateway: str | None = None) -> None:
    """Change where this process looks for Discord."""
    if api:
        Route.BASE = api
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway)


def api_address() -> str:
    return Route.BASE


def gateway_address() -> URL:
    return DiscordWebSocket.DEFAULT_GATEWAY


def use_proxy(client: discord.Client, proxy: str | None) -> None:
    """Set the proxy of the connections that the client makes from now on."""
    client.http.proxy = proxy


def skip_components(client: discord.Client) -> None:
    """Keep discord.py from building objects for all that a clicked message shows. None is read."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_lightly(event: Any) -> None:
        if "message" in event:
            event = event | {"message": event["message"] | {"components": [], "attachments": []}}
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_lightly


async def fetch(token: str, path: str, proxy: str | None) -> Any:
    """Check a token and read one address, before there is a client. Raises discord.py's errors."""
    http = HTTPClient(asyncio.get_running_loop(), proxy=proxy)
    try:
        await http.static_login(token)
        return await http.request(Route("GET", path))
    finally:
        await http.close()


class Response(Struct, frozen=True):
    """Discord's answer to one request."""

    status: int
    body: Any = None
    """The decoded JSON, or None if there was none."""
    headers: Mapping[str, str] = {}


class Transport:
    """Makes requests for a client that has logged in. It neither waits nor tries again."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._session: aiohttp.ClientSession | None = None
        self._base = URL()

    @property
    def simulated(self) -> bool:
        """Whether SimCord has replaced the HTTP layer. It has no network and no limits."""
        return type(self._client.http) is not HTTPClient

    async def exchange(self, request: HttpRequest) -> Response:
        """Raises `aiohttp.ClientError` or `OSError` if no answer comes."""
        path = request.path.replace("{application}", str(self._client.application_id))
        payload, uploads = request.body()
        if self._session is None:
            return await self._simulate(request, path, payload, uploads)
        headers = (
            {"Authorization": f"Bot {self._client.http.token}"} if request.route.by_bot else {}
        )
        data = None if payload is None else msgspec.json.encode(payload)
        if data and uploads:
            data = _form(data, uploads)
            headers["Content-Type"] = f"multipart/form-data; boundary={_BOUNDARY}"
        elif data:
            headers["Content-Type"] = "application/json"
        url = self._base.with_path(self._base.raw_path.rstrip("/") + path, encoded=True)
        async with self._session.request(
            request.method, url, params=request.query, data=data, headers=headers
        ) as response:
            return Response(response.status, _decoded(await response.read()), response.headers)

    def open(self) -> None:
        """Call it once the client has logged in, while its proxy is still that of REST."""
        http, self._base = self._client.http, URL(Route.BASE)
        if not self.simulated:
            self._session = aiohttp.ClientSession(
                connector=http.connector,
                connector_owner=False,
                proxy=http.proxy,
                proxy_auth=http.proxy_auth,
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": http.user_agent},
                timeout=aiohttp.ClientTimeout(),
                trace_configs=[http.http_trace] if http.http_trace else None,
            )

    async def close(self) -> None:
        if self._session:
            await self._session.close()
        await self._client.http.close()

    async def _simulate(
        self, request: HttpRequest, path: str, payload: Any, uploads: list[File]
    ) -> Response:
        route = Route(request.method, path)
        files = [discord.File(io.BytesIO(file.content), file.filename) for file in uploads]
        # What is sent is plain JSON, whatever types it was built from.
        plain = msgspec.to_builtins(payload)
        try:
            body = await self._client.http.request(
                route, json=plain, files=files, params=request.query
            )
        except discord.HTTPException as error:
            return Response(error.status, {"code": error.code, "message": error.text})
        return Response(200, body)


def _form(payload: bytes, uploads: list[File]) -> bytes:
    """A multipart body in one piece, which costs far less than aiohttp's streamed one."""
    parts = [('name="payload_json"', "application/json", payload)]
    for number, file in enumerate(uploads):
        name = f'name="files[{number}]"; filename="{file.filename}"'
        parts.append((name, "application/octet-stream", file.content))
    pieces = []
    for name, kind, content in parts:
        head = f"Content-Disposition: form-data; {name}\r\nContent-Type: {kind}\r\n"
        pieces += [f"--{_BOUNDARY}\r\n{head}\r\n".encode(), content, b"\r\n"]
    return b"".join([*pieces, f"--{_BOUNDARY}--\r\n".encode()])


def _decoded(raw: bytes) -> Any:
    try:
        return msgspec.json.decode(raw)
    except msgspec.DecodeError:
        return None
