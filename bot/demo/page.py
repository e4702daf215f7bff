"""Turns SimCord's preview, a still picture of one channel, into a live chat with threads."""

import asyncio
import pickle
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Any
from unittest.mock import patch

import simcord
from aiohttp import web
from PIL import Image
from simcord.builders import ChannelHandle
from simcord.preview import Preview, _markdown
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

TICK_SECONDS = 0.1
ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
REMEMBERED_STATES = 32


@contextmanager
def restyled() -> Iterator[None]:
    """A preview started inside serves our style and script after its own."""
    serve = PreviewServer._static

    async def serve_with_additions(server: PreviewServer, request: web.Request) -> Any:
        response = await serve(server, request)
        if name := ADDITIONS.get(request.path):
            response.text += files("bot.demo").joinpath(name).read_text(encoding="utf-8")
        return response

    with patch.object(PreviewServer, "_static", serve_with_additions):
        yield


@contextmanager
def trusting_pictures() -> Iterator[None]:
    """SimCord starts a process to check each picture. The bot's own PNGs need no checking."""

    async def as_it_is(worker: MediaWorker, key: str, png: bytes, moment: object) -> MediaInfo:
        width, height = Image.open(BytesIO(png), formats=["PNG"]).size
        decoded_bytes = 4 * width * height
        return MediaInfo("PNG", width, height, 1, decoded_bytes, png, "image/png", poster=png)

    with patch.object(MediaWorker, "_decode", as_it_is):
        yield


@contextmanager
def keeping_parsers() -> Iterator[None]:
    """SimCord builds a Markdown parser for each piece of text, which is half of a page's cost."""
    build = _markdown._markdown_parser
    built = lru_cache(lambda given: build(*pickle.loads(given)))
    with patch.object(_markdown, "_markdown_parser", lambda *given: built(pickle.dumps(given))):
        yield


class LivePages:
    """Lets the bot's time pass, and keeps every open browser page up to date."""

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self._env, self._preview, self._channel = env, preview, preview.channel
        self._simcord_action, self._simcord_state = preview._action, preview._page_payload
        # SimCord turns a tap away while anything else is going on, so taps and ticks take turns.
        self._turn = asyncio.Lock()
        self._served: deque[tuple[str, int, dict[str, Any]]] = deque(maxlen=REMEMBERED_STATES)

    async def run(self) -> None:
        """Run until the preview is closed."""
        loop = asyncio.get_running_loop()
        with patch.multiple(self._preview, _action=self._act, _page_payload=self._state):
            ticked = loop.time()
            while not self._preview._closed:
                async with self._turn:
                    passed, ticked = loop.time() - ticked, loop.time()
                    await self._env.advance_time(passed)
                    self._publish()
                await asyncio.sleep(TICK_SECONDS)

    def _publish(self, but: str | None = None) -> None:
        env, preview = self._env, self._preview
        if env.http_requests:
            env.http_requests.clear()
            env.backend.transcript.clear()
            preview._advance_presentation_time()
            for page in tuple(preview._pages.values()):
                if page.id != but and page.id in preview._pages and page is not preview._python:
                    preview._publish(page, reason="refresh")

    def _channels(self) -> dict[str, ChannelHandle]:
        """The channel and its threads, by id."""
        first = self._channel
        return {
            str(each.id): ChannelHandle(self._env, first.guild, each)
            for each in self._env.backend.channels.values()
            if first.id in (each.id, each.parent_id)
        }

    def _state(self, page: _Page) -> dict[str, Any]:
        self._served.append((page.id, page.revision, page.snapshot["messages"]))
        channels = [{"id": id, "name": each.name} for id, each in self._channels().items()]
        return self._simcord_state(page) | {"channels": channels}

    async def _act(self, page_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            page, channels = self._preview._get_page(page_id), self._channels()
            if isinstance(body, Mapping):
                if opened := channels.get(str(body.get("channel_id"))):
                    page.channel_id = opened.id
                if self._target_is_unchanged(page, body):
                    body = {**body, "published_revision": page.revision}
            self._preview._advance_presentation_time()
            with patch.object(self._preview, "channel", channels[str(page.channel_id)]):
                result = await self._simcord_action(page_id, body)
            self._publish(but=page_id)
            return result

    def _target_is_unchanged(self, page: _Page, body: Mapping[str, Any]) -> bool:
        """SimCord refuses a tap if any message has changed. Only the tapped one matters."""
        target = str(body.get("target_id")) if body.get("kind") in ("click", "select") else ""
        return any(
            messages.get(target) == page.snapshot["messages"].get(target)
            for id, revision, messages in self._served
            if (id, revision) == (page.id, body.get("published_revision"))
        )
