import shutil
import sqlite3
from contextlib import closing

import pytest

from db import schema
from tests.cli.conftest import DEFAULT, contents_of
from tests.db.club import a_club, contents
from tests.loopback.process import ROOT


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def test_a_backup_takes_the_place_of_a_killed_bots_file_which_is_kept_whole(
    command, club, tmp_path
):
    await command("backup", "monday")
    monday = await contents(club.database)
    await club.play("tunge", await club.people("Cira Dan"))
    tuesday = await contents(club.database)
    killed = shutil.copytree(tmp_path / "data", tmp_path / "killed") / "tunge.sqlite3"

    status, text = await command("restore", "monday", TUNGE_DATABASE=killed)
    assert (status, f"{killed}.replaced," in text) == (0, True)
    assert await contents_of(killed) == await contents_of("monday") == monday
    assert killed.stat().st_mode & 0o077 == 0

    status, text = await command("restore", f"{killed}.replaced", TUNGE_DATABASE=killed)
    assert (status, f"{killed}.replaced2," in text) == (0, True)
    assert await contents_of(killed) == tuesday


async def test_a_backup_of_the_first_release_is_restored_on_a_new_machine(command, tmp_path):
    shutil.copy(ROOT / "tests/released/1.0.0/tunge.sqlite3", tmp_path / "old")
    status, text = await command("restore", "old")
    assert (status, "old file" in text) == (0, False)
    assert "Servers         1" in (await command("status")).text
    async with a_club(DEFAULT) as club:
        assert await club.sql("SELECT 1 FROM moves")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:-4096] + b"\xff" * 4096, "is damaged"),
        (lambda data: b"Dear diary, " * 99, "no backup of Tunge"),
        (lambda data: b"", "is empty"),
        ("DELETE FROM players", "is damaged"),
        ("DROP TABLE tunge_migrations", "no backup of Tunge"),
        (f"INSERT INTO tunge_migrations VALUES ({schema.latest() + 1})", "newer Tunge"),
    ],
)
async def test_a_bad_backup_is_refused_with_nothing_touched(command, club, tmp_path, harm, cause):
    await command("backup", backup := tmp_path / "backup")
    await club.database.close()
    if callable(harm):
        backup.write_bytes(harm(backup.read_bytes()))
    else:
        with closing(sqlite3.connect(backup, isolation_level=None)) as editor:
            editor.execute(harm)
    before = everything_in(tmp_path)
    status, text = await command("restore", backup)
    assert (status, cause in text) == (1, True)
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nowhere", "is not a file"), ("data", "is not a file"), (DEFAULT, "itself")],
)
async def test_what_is_no_backup_is_refused(command, club, name, cause):
    await club.database.close()
    status, text = await command("restore", name)
    assert (status, cause in text) == (1, True)


async def test_nothing_is_restored_under_a_running_bot(command, club):
    await command("backup", "monday")
    await club.play("tunge", await club.people("Cira Dan"))
    status, text = await command("restore", "monday")
    assert (status, "stop it first" in text) == (1, True)
    assert await contents_of(DEFAULT) == await contents(club.database)
