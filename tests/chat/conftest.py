import logging
import random
from types import SimpleNamespace

import pytest

from tests.chat.evening import an_evening


@pytest.fixture
def errors():
    """Every ERROR that is logged. A test that expects one takes it out; any other fails it."""
    logged = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = logged.append
    logging.getLogger().addHandler(handler)
    yield logged
    logging.getLogger().removeHandler(handler)
    assert [record.getMessage() for record in logged] == []


@pytest.fixture
async def evening(tmp_path, monkeypatch, errors):
    rng = random.Random(7)
    seeded = SimpleNamespace(token_bytes=rng.randbytes, randbits=rng.getrandbits)
    monkeypatch.setattr("bot.actions.opening.secrets", seeded)
    monkeypatch.setattr("bot.tables.thinker.secrets", seeded)
    async with an_evening(str(tmp_path / "tunge.sqlite3")) as evening:
        yield evening
