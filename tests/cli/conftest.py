import socket

import pytest

from tests.loopback.server import Loopback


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
