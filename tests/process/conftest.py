"""A start costs seconds, so a module's tests share one process where they can."""

import pytest_asyncio

from tests.loopback.faults import Faults
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.process.sitting import Sitting


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot():
    async with Loopback() as server, BotProcess(server) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def bot(shared_bot):
    """Fails a test that leaves an error in the log or an interaction unanswered."""
    server, errors = shared_bot.server, shared_bot.errors
    for leftovers in (
        server.violations,
        server.tokens.unanswered,
        server.on_request,
        server.on_message,
    ):
        leftovers.clear()
    server.traffic.reset()
    yield shared_bot
    server.faults = Faults(server.seed)
    assert server.violations == []
    assert not server.tokens.unanswered
    assert shared_bot.errors == errors


@pytest_asyncio.fixture(loop_scope="module")
async def sitting(bot, game):
    return await Sitting(bot, game).start()


@pytest_asyncio.fixture
async def server():
    """For a test that starts and stops processes itself."""
    async with Loopback() as server:
        yield server
    assert server.violations == []
