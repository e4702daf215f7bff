"""Opening a database: making it, upgrading it, and leaving alone what is not ours."""

import asyncio
import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.cli.stored import opened, version_of
from db import files, schema
from db.connect import connect
from db.database import StorageError, Unusable
from tests.db.club import a_club, contents
from tests.loopback.process import ROOT

NEXT = schema.latest() + 1
ADD_A_COLUMN = "ALTER TABLE runs ADD COLUMN note TEXT; -- a comment; with a semicolon"

OPEN_ON_CUE = """
import asyncio, sys
import asyncpg
from db.connect import connect

async def main():
    print("ready", flush=True)
    input()
    await (await connect(sys.argv[1])).close()

asyncio.run(main())
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes this a later version of Tunge, with one more migration."""

    def with_migration(script):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / f"{NEXT:03}_next.sql").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return with_migration


async def filled(location):
    async with a_club(location) as club:
        await club.play("tonk", await club.people("Ana Bo"))
        return await contents(club.database)


async def applied(location):
    async with opened(location, peek=True) as database, database.reading() as session:
        return sorted(number for (number,) in await session.run("SELECT * FROM tunge_migrations"))


async def test_a_new_database_has_exactly_the_listed_tables(club):
    async with club.database.reading() as session:
        assert await session.table_names() == {*schema.TABLES, "tunge_migrations"}


async def test_each_listed_key_is_its_tables_own_and_begins_its_rows(sqlite_club):
    for table, key in schema.TABLES.items():
        columns = await sqlite_club.sql(
            "SELECT cid, name FROM pragma_table_info(?) WHERE pk", table
        )
        assert columns == list(enumerate(key))


async def test_a_migration_runs_once_and_keeps_the_data(location, release):
    before = await filled(location)
    release(ADD_A_COLUMN)
    for _ in range(2):
        async with a_club(location) as club:
            assert await club.sql("SELECT note FROM runs") == []
            assert await contents(club.database) == before
    assert await applied(location) == list(range(1, NEXT + 1))


async def test_a_migration_that_rebuilds_a_table_loses_nothing_that_points_to_it(file, release):
    before = await filled(str(file))
    with closing(sqlite3.connect(file)) as old:
        ((create,),) = old.execute("SELECT sql FROM sqlite_master WHERE name = 'matches'")
    release(
        f"{create.replace('matches', 'rebuilt', 1)}; INSERT INTO rebuilt SELECT * FROM matches;"
        "DROP TABLE matches; ALTER TABLE rebuilt RENAME TO matches"
    )
    async with a_club(str(file)) as club:
        assert before["moves"]
        assert await contents(club.database) == before
        await club.sql("DELETE FROM matches")
        assert await club.sql("SELECT * FROM moves") == [], "foreign keys are on again"


async def test_a_migration_that_would_leave_orphans_changes_nothing(location, release):
    before = await filled(location)
    release("DELETE FROM players")
    with pytest.raises(StorageError, match=r"point to nothing|ForeignKeyViolation"):
        await connect(location)
    async with opened(location, peek=True) as database:
        assert await contents(database) == before


def test_every_insert_names_its_columns():
    for source in [*ROOT.glob("db/**/*.py"), *ROOT.glob("bot/**/*.py"), *ROOT.glob("db/*/*.sql")]:
        assert not re.search(r"INSERT INTO \S+\s+(VALUES|SELECT)", source.read_text()), source


async def test_a_migration_that_fails_halfway_changes_nothing(location, release):
    before = await filled(location)
    release("DELETE FROM moves; CREATE TABLE half (id BIGINT); SELECT * FROM nowhere")
    with pytest.raises(StorageError, match="nowhere"):
        await connect(location)
    async with opened(location, peek=True) as database:
        assert await contents(database) == before
        assert await version_of(database) == NEXT - 1
        async with database.reading() as session:
            assert "half" not in await session.table_names()


async def test_a_newer_database_is_refused(location):
    before = await filled(location)
    async with a_club(location) as club:
        await club.sql("INSERT INTO tunge_migrations VALUES (?)", NEXT)
    with pytest.raises(Unusable, match=r"newer Tunge.*upgrade"):
        await connect(location)
    async with opened(location, peek=True) as database:
        assert await contents(database) == before


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_newer_file_is_untouched_byte_for_byte(file, journal):
    await filled(str(file))
    with closing(sqlite3.connect(file, isolation_level=None)) as newer:
        newer.execute("INSERT INTO tunge_migrations VALUES (?)", [NEXT])
        newer.execute(f"PRAGMA journal_mode = {journal}")
    before = file.read_bytes()
    with pytest.raises(Unusable, match="newer"):
        await connect(str(file))
    assert file.read_bytes() == before
    assert not list(file.parent.glob("*backup*"))


async def test_another_programs_database_is_refused(club):
    await club.sql("ALTER TABLE tunge_migrations RENAME TO recipes")
    await club.database.close()
    with pytest.raises(Unusable, match="another program's tables"):
        await connect(club.location)


async def test_a_file_that_is_no_database_is_refused_and_untouched(file):
    file.write_text("Dear diary, " * 100)
    with pytest.raises(Unusable, match=r"not a database.*tunge restore"):
        await connect(str(file))
    assert file.read_text() == "Dear diary, " * 100


async def test_the_file_is_backed_up_before_a_migration_and_only_then(file, release):
    before = await filled(str(file))
    await (await connect(str(file))).close()
    assert not list(file.parent.glob("*backup*"))
    earlier = file.with_name(f"{file.name}.v{NEXT - 1}.backup")
    earlier.write_text("an earlier backup")
    release("DELETE FROM moves")
    await (await connect(str(file))).close()
    assert earlier.read_text() == "an earlier backup"
    async with opened(f"{earlier}2", peek=True) as backup:
        assert await contents(backup) == before
        assert await version_of(backup) == NEXT - 1


async def test_there_is_no_migration_if_its_backup_fails(file, release, monkeypatch):
    def on_a_full_disk(*_):
        raise OSError(28, "No space left on device")

    await filled(str(file))
    release(ADD_A_COLUMN)
    monkeypatch.setattr(files, "copy", on_a_full_disk)
    with pytest.raises(StorageError, match="free some space"):
        await connect(str(file))
    assert NEXT not in await applied(str(file))


async def test_two_processes_starting_at_once_migrate_once(location):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    command = (sys.executable, "-c", OPEN_ON_CUE, location)
    both = [await asyncio.create_subprocess_exec(*command, cwd=ROOT, **pipes) for _ in range(2)]
    for process in both:
        await process.stdout.readline()
    outputs = await asyncio.gather(*(process.communicate(b"\n") for process in both))
    complaints = [error for _, error in outputs if error]
    # A file is for one bot at a time, so there the slower may be turned away.
    assert len(complaints) <= location.endswith(".sqlite3")
    assert all(b"Another bot is running" in complaint for complaint in complaints)
    assert await applied(location) == list(range(1, NEXT))


async def test_many_connections_upgrading_at_once_migrate_once(postgres, release):
    location = postgres.new_database()
    await filled(location)
    release(f"SELECT pg_sleep(0.1); {ADD_A_COLUMN}")
    for database in await asyncio.gather(*(connect(location) for _ in range(4))):
        await database.close()
    assert await applied(location) == list(range(1, NEXT + 1))


async def test_a_file_is_for_one_bot_at_a_time_by_any_name(sqlite_club, file):
    link = file.with_name("link.sqlite3")
    link.symlink_to(file)
    with pytest.raises(Unusable, match="Another bot is running"):
        await connect(str(link))
    await sqlite_club.database.close()
    await (await connect(str(link))).close()


async def test_a_new_file_is_for_its_owner_alone(tmp_path):
    path = tmp_path / "new folder" / "100% #1?.sqlite3"
    await filled(str(path))
    assert path.stat().st_size > 0
    assert path.stat().st_mode & 0o077 == 0
