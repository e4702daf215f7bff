import asyncio
import os
import socket
from typing import NamedTuple

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import main
from bot.cli.stored import opened
from tests.db.club import a_club, contents
from tests.loopback.places import TOKEN
from tests.loopback.server import Loopback

DEFAULT = "data/tunge.sqlite3"


class Outcome(NamedTuple):
    status: int
    text: str


@pytest.fixture
async def server():
    # A loaded machine may miss Discord's three seconds, which these tests are not about.
    async with Loopback(answer_within=60) as server:
        yield server
    assert server.violations == []


@pytest.fixture
def port():
    """One that nothing listens on."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def command(server, tmp_path, monkeypatch, capsys):
    """Runs an operator's command in `tmp_path`, with the loopback server for Discord."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Route, "BASE", server.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", None)
    for module in ("operating", "doctor"):
        monkeypatch.setattr(f"bot.cli.{module}.start_logging", lambda *_: None)
    for name in os.environ:
        if name.upper().startswith(("DISCORD_", "TUNGE_", "HTTPS_PROXY", "NO_PROXY")):
            monkeypatch.delenv(name)

    async def run(*words, **settings):
        usual = {"DISCORD_TOKEN": TOKEN, "DISCORD_API_URL": server.api_url}
        with monkeypatch.context() as patch:
            for name, value in (usual | settings).items():
                patch.setenv(name, str(value))
            status = await asyncio.to_thread(main, [str(word) for word in words])
        text = "".join(capsys.readouterr())
        assert TOKEN not in text
        return Outcome(status, text)

    return run


@pytest.fixture
async def club(tmp_path):
    """A bot's database where the commands look for it, with a match in play."""
    async with a_club(str(tmp_path / DEFAULT)) as club:
        await club.start("tonk", await club.people("Ana Bo"))
        yield club


async def contents_of(location):
    async with opened(str(location), peek=True) as database:
        return await contents(database)
