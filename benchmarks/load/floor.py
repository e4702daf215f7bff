"""What the real bot sent for each click, noted down and then sent again by the bare bot."""

import asyncio
import pickle
import sys
import time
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

    async def cpu_seconds_of_the_floor(self) -> float:
        """Stops the real bot."""
        crowd, server = self._crowd, self._crowd.server
        server.on_request.remove(self._sent)
        await crowd.bot.stop()
        file = crowd.bot.folder / "script.pickle"
        file.write_bytes(pickle.dumps([answer for _, _, answer in self._clicks]))
        command = (sys.executable, "-m", "benchmarks.load.bare_bot", file)
        async with BotProcess(server, command=command) as bare:
            await asyncio.sleep(5)
            server.traffic.reset()
            cpu, late = bare.cpu_seconds, time.monotonic() - self._clicks[0][0]
            for at, click, _ in self._clicks:
                await asyncio.sleep(at + late - time.monotonic())
                click()
            await crowd.quiet()
            wanted = sum(len(answer) for _, _, answer in self._clicks)
            assert server.traffic.statuses[200] == wanted, (server.traffic.statuses, wanted)
            return float(bare.cpu_seconds - cpu)

    def _clicked(self, party: Party, click: Click) -> None:
        self._clicks.append((time.monotonic(), click, []))
        self._latest[party.channel.id] = self._clicks[-1][2]

    def _sent(self, request: Request) -> None:
        body: Any = request.body
        message = body.get("data", body)
        if "components" in message and request.channel_id in self._latest:
            files = list(request.uploads.values())
            (container,) = message["components"]
            # A picture that the real bot kept is not on the message that the bare one edits.
            parts = [part for part in container["components"] if files or part["type"] != GALLERY]
            sending = [container | {"components": parts}], files
            self._latest[request.channel_id].append(sending)
