import gc

import pytest

from engine.games import GAMES
from tests.in_memory import memory
from tests.loopback_only import attempts_beyond_loopback, stay_on_loopback  # noqa: F401
from tests.postgres import Cluster, programs
from tests.scheduling import ByFileOrFolder, rank
from tests.seeding import seeded_secrets


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=rank)


def pytest_xdist_make_scheduler(config, log):
    return ByFileOrFolder(config, log) if config.getoption("dist") == "loadfile" else None


def pytest_collection_finish():
    """Python would otherwise keep walking through all the tests, in search of garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


@pytest.fixture(autouse=True)
def seeded_chance():
    """Without it, a rare deal would fail a test once in a while, and never again."""
    with seeded_secrets(0):
        yield


@pytest.fixture(params=GAMES)
def game(request):
    """The name of each registered game."""
    return request.param


def a_cluster(parent=None, **settings):
    if not programs():
        pytest.skip("PostgreSQL is not installed")
    return Cluster(parent, **settings)


@pytest.fixture(scope="session")
def postgres():
    """One that never waits for a disk. Tests of durability use the next."""
    with a_cluster(memory(), fsync="off", autovacuum="off", max_wal_size="128MB") as cluster:
        yield cluster


@pytest.fixture
def durable_postgres():
    with a_cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """A value of TUNGE_DATABASE for an empty database, of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "tunge.sqlite3")
    return request.getfixturevalue("postgres").new_database()
