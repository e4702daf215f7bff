import pytest

from tests.db.conftest import club, file, location, shared_database  # noqa: F401
from tests.db.night_club import NightClub
from tests.in_memory import tmp_path  # noqa: F401
from tests.seeding import seeded_tables


@pytest.fixture
def night(club):  # noqa: F811
    with seeded_tables(7, "34"):
        yield NightClub(club)
