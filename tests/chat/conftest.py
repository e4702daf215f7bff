import logging
from random import Random
from types import SimpleNamespace

import pytest

from engine.shuffle import Shuffle
from tests.chat.evening import an_evening

SALT = "34"
"""Under it, neither game's first deal ends within a few turns."""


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
    seeded = SimpleNamespace(token_bytes=Random(7).randbytes, randbits=Random(7).getrandbits)
    # The real salt is an id, so any new message or command would deal every test other cards.
    monkeypatch.setattr("bot.tables.lobby.Shuffle", lambda secret, salt: Shuffle(secret, SALT))
    monkeypatch.setattr("bot.actions.opening.secrets", seeded)
    monkeypatch.setattr("bot.tables.thinker.secrets", seeded)
    async with an_evening(str(tmp_path / "tunge.sqlite3")) as evening:
        yield evening
