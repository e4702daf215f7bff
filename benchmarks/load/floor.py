"""What the real bot sent for each click, noted down and then sent again by the bare bot."""

import asyncio
import pickle
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from benchmarks.load.bare_bot import Sending
from benchmarks.load.crowd import Crowd
from benchmarks.load.party import Click, Party
from tests.loopback.components import GALLERY
from tests.loopback.process import BotProcess
from tests.loopback.traffic import Request


class Script:
    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self._clicks: list[tuple[float, Click, list[Sending]]] = []
        self._latest: dict[int | None, list[Sending]] = {}
        """The answer to each channel's latest click."""
        crowd.on_click = self._clicked
        crowd.server.on_request.append(self._sent)

    @asynccontextmanager
    async def bare_bot(self) -> AsyncIterator[BotProcess]:
        """In the real bot's place. All of the script must be replayed before it is left."""
        crowd, server = self._crowd, self._crowd.server
        server.on_request.remove(self._sent)
        await crowd.bot.stop()
        answers = [answer for _, _, answer in self._clicks]
        file = crowd.bot.folder / "script.pickle"
        file.write_bytes(pickle.dumps(answers))
        command = (sys.executable, "-m", "benchmarks.load.bare_bot", file)
        async with BotProcess(server, command=command) as bare:
            await asyncio.sleep(5)
            server.traffic.reset()
            yield bare
            assert server.traffic.statuses[200] == sum(map(len, answers)), server.traffic.statuses

    async def replay(self, part: int, parts: int) -> None:
        """One of so many equal parts of the clicks, at their first pace."""
        first, end = (len(self._clicks) * each // parts for each in (part, part + 1))
        late = time.monotonic() - self._clicks[first][0]
        for at, click, _ in self._clicks[first:end]:
            await asyncio.sleep(at + late - time.monotonic())
            click()

    def _clicked(self, party: Party, click: Click) -> None:
        self._clicks.append((time.monotonic(), click, []))
        self._latest[party.channel.id] = self._clicks[-1][2]

    def _sent(self, request: Request) -> None:
        body: Any = request.body
        message = body.get("data", body)
        if "components" in message and request.channel_id in self._latest:
            files = list(request.uploads.values())
            # A picture that the real bot kept is not on the message that the bare one edits.
            parts = message["components"] if files else _without_pictures(message["components"])
            self._latest[request.channel_id].append((parts, files))


def _without_pictures(parts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        part | {"components": _without_pictures(part["components"])}
        if "components" in part
        else part
        for part in parts
        if part["type"] != GALLERY
    ]
