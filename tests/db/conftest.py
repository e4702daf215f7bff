import secrets

import asyncpg
import pytest

from tests.db.club import a_club


@pytest.fixture(scope="session")
def shared_database(postgres):
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
async def location(request, file):
    """In PostgreSQL a new schema stands for a new database, which is far slower to make."""
    if request.param == "sqlite":
        return str(file)
    url, name = request.getfixturevalue("shared_database"), f"test_{secrets.token_hex(6)}"
    connection = await asyncpg.connect(url)
    await connection.execute(f"CREATE SCHEMA {name}")
    await connection.close()
    return f"{url}?search_path={name}"


@pytest.fixture
async def club(location):
    async with a_club(location) as club:
        yield club


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tunge.sqlite3"


@pytest.fixture
async def sqlite_club(file):
    async with a_club(str(file)) as club:
        yield club
