from unittest.mock import patch

import pytest

from bot.tables.search_pool import SearchPool
from tests.chat.conftest import SALT, errors  # noqa: F401
from tests.chat.evening import an_evening
from tests.daily.playing import quick_par, wait_until
from tests.db.conftest import club, file, location, shared_database  # noqa: F401
from tests.in_memory import tmp_path  # noqa: F401
from tests.seeding import seeded_tables


@pytest.fixture
async def evening(tmp_path, errors):  # noqa: F811
    """At six in the morning, in UTC, so that the day has long to run."""
    with seeded_tables(7, SALT), patch.object(SearchPool, "par", staticmethod(quick_par)):
        async with an_evening(str(tmp_path / "tunge.sqlite3")) as evening:
            await wait_until(evening, 6)
            yield evening
