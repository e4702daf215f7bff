import logging

import pytest

from tests.chat.evening import an_evening
from tests.in_memory import tmp_path  # noqa: F401
from tests.seeding import seeded_tables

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
async def evening(tmp_path, errors):  # noqa: F811
    with seeded_tables(7, SALT):
        async with an_evening(str(tmp_path / "tunge.sqlite3")) as evening:
            yield evening
