import asyncio
import contextlib

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback.places import TOKEN
from tests.loopback.server import Loopback
from tests.loopback.toy import Toy


@pytest.fixture
async def server(monkeypatch):
    async with Loopback() as server:
        monkeypatch.setattr(Route, "BASE", server.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway_url()))
        yield server
    assert server.violations == []


@pytest.fixture
def channel(server):
    return server.channel()


@pytest.fixture
def ana(server):
    return server.person("Ana", locale="da", manage_guild=True)


@pytest.fixture
def connect(server):
    @contextlib.asynccontextmanager
    async def connected(**shards):
        async with Toy(**shards) as toy:
            await toy.login(TOKEN)
            task = asyncio.create_task(toy.connect())
            await asyncio.wait_for(toy.wait_until_ready(), 5)
            yield toy
        await task

    return connected


@pytest.fixture
async def toy(connect, channel):
    async with connect() as toy:
        yield toy


@pytest.fixture
def hear(toy):
    """Gives the bot's side of an act, for the test to answer."""

    async def heard(act):
        toy.obedient = False
        interaction = await asyncio.wait_for(toy.heard.get(), 5)
        assert interaction.id == act.id
        return interaction

    return heard
