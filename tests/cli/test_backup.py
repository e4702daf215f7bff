import asyncio
import os
import shutil

import pytest

from db import files
from db.database import StorageError
from tests.cli.conftest import DEFAULT, contents_of
from tests.db.club import a_club, contents


async def test_backups_taken_in_mid_play_hold_all_that_was_acknowledged_and_resume(command, club):
    async def keep_playing():
        while True:
            table = await club.start("tunge", people, deals=20)
            while not table.ending:
                table = await club.move(table)

    people = await club.people("Ana Bo")
    playing, acknowledged = asyncio.create_task(keep_playing()), []
    while len(acknowledged) < 3 or acknowledged[-1] < 5:
        acknowledged.append(club.tables.moves_made)
        assert (await command("backup", f"{len(acknowledged)}.sqlite3")).status == 0
    playing.cancel()
    for number, moves in enumerate(acknowledged, 1):
        async with a_club(f"{number}.sqlite3") as restored:
            assert len((await contents(restored.database))["moves"]) >= moves
            restored.tables = await restored.another_bot()
            unended = await restored.sql("SELECT id FROM matches WHERE ending IS NULL")
            assert len(restored.tables) == len(unended) > 0
            assert (await restored.finish(next(iter(restored.tables)))).ending


async def test_a_backup_is_one_file_for_its_owner_alone(command, club, tmp_path):
    status, text = await command("backup", "Đorđe's copy #1.sqlite3")
    (backup,) = (path for path in tmp_path.iterdir() if path.name != "data")
    assert status == 0
    assert str(backup) in text
    assert backup.stat().st_mode & 0o077 == 0
    assert await contents_of(str(backup)) == await contents(club.database)


async def test_a_file_is_overwritten_only_when_asked(command, club, tmp_path):
    (tmp_path / "old").write_text("precious")
    status, text = await command("backup", "old")
    assert (status, (tmp_path / "old").read_text()) == (1, "precious")
    assert "--overwrite" in text
    assert (await command("backup", "old", "--overwrite")).status == 0
    assert await contents_of("old") == await contents(club.database)


async def test_a_file_that_appears_meanwhile_is_not_overwritten(club, tmp_path):
    (tmp_path / "old").write_text("precious")
    with pytest.raises(FileExistsError):
        files.copy(tmp_path / DEFAULT, tmp_path / "old")
    assert (tmp_path / "old").read_text() == "precious"


async def test_a_dead_bots_journal_does_not_spoil_a_backup_of_that_name(command, club, tmp_path):
    async with a_club(str(tmp_path / "other")) as other:
        await other.play("tunge", await other.people("Cira Dan"))
        for ending in ("", "-wal"):
            shutil.copy(f"other{ending}", f"old{ending}")
    assert (await command("backup", "old", "--overwrite")).status == 0
    assert await contents_of("old") == await contents(club.database)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (DEFAULT, "the database itself"),
        (f"data/../{DEFAULT}-wal", "the database itself"),
        (os.devnull, "is not a file"),
        ("nowhere/copy", "a folder that exists"),
        ("busy", "A bot is running on"),
    ],
)
async def test_a_target_that_would_do_harm_is_refused(command, club, target, cause):
    before = await contents(club.database)
    async with a_club("busy"):
        status, text = await command("backup", target, "--overwrite")
    assert status == 1
    assert cause in text
    assert await contents_of(DEFAULT) == before


async def test_a_backup_that_fails_leaves_the_old_one(command, club, tmp_path, monkeypatch):
    def no_room(path, *_):
        path.write_text("half a copy")
        raise StorageError("database or disk is full")

    (tmp_path / "old").write_text("precious")
    monkeypatch.setattr(files, "_fill", no_room)
    status, text = await command("backup", "old", "--overwrite")
    assert (status, (tmp_path / "old").read_text()) == (1, "precious")
    assert "disk is full" in text
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "old"]


async def test_a_damaged_database_never_replaces_a_good_backup(command, club, tmp_path):
    await command("backup", "good")
    good = (tmp_path / "good").read_bytes()
    (tmp_path / "bad").write_bytes(good[:-4096] + b"\xff" * 4096)
    assert "damaged" in (await command("backup", "good", "--overwrite", TUNGE_DATABASE="bad")).text
    assert (tmp_path / "good").read_bytes() == good


@pytest.mark.parametrize("words", [("backup", "copy"), ("rebuild",), ("status",)])
async def test_in_the_wrong_folder_no_empty_database_is_made(command, tmp_path, words):
    status, text = await command(*words)
    assert status == 1
    assert "There is no database at" in text
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("word", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
async def test_postgres_is_pointed_to_its_own_tool(command, port, word, tool):
    status, text = await command(word, "copy", TUNGE_DATABASE=f"postgresql://127.0.0.1:{port}")
    assert status == 1
    assert tool in text


async def test_a_good_backup_is_not_replaced_by_an_empty_database(command, club, tmp_path):
    await command("backup", "good.sqlite3")
    good = (tmp_path / "good.sqlite3").read_bytes()
    (tmp_path / "empty").touch()
    status, text = await command("backup", "good.sqlite3", "--overwrite", TUNGE_DATABASE="empty")
    assert (status, "is empty" in text) == (1, True)
    assert (tmp_path / "good.sqlite3").read_bytes() == good


@pytest.mark.parametrize("folder", ["copies/", "data", "."])
async def test_a_folder_gets_a_file_named_for_the_time(command, club, tmp_path, folder):
    status, text = await command("backup", folder)
    (backup,) = (tmp_path / folder).glob("tunge-????-??-??-??????.sqlite3")
    assert (status, str(backup) in text) == (0, True)
    assert await contents_of(str(backup)) == await contents(club.database)
