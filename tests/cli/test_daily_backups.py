import asyncio
import os
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from db import files
from db.backups import DAY, DailyBackups
from db.database import StorageError
from tests.cli.conftest import DEFAULT, contents_of
from tests.cli.test_status import facts
from tests.db.club import contents, moment

FIRST = moment("2026-03-01 12:00")


@pytest.fixture
def file(club, tmp_path):
    return tmp_path / DEFAULT


def days_kept(file):
    return sorted(int(path.stem[-2:]) for path in file.parent.glob("backups/tunge-2026-03-??.*"))


@pytest.mark.parametrize(("days", "kept"), [(7, [4, 5, 6, 7, 8, 9, 10]), (1, [10]), (0, [])])
async def test_each_day_gets_one_copy_and_the_oldest_go(file, days, kept):
    daily = DailyBackups(file, days)
    for hours in range(0, 9 * 24 + 1, 6):
        await daily.run_if_due(FIRST + hours * 3600)
    assert days_kept(file) == kept


async def test_a_restart_does_not_replace_the_days_copy(club, file):
    morning = await contents(club.database)
    await DailyBackups(file, 7).run_if_due(FIRST)
    await club.person("Cira")
    await DailyBackups(file, 7).run_if_due(FIRST + 60)
    copy = file.parent / "backups/tunge-2026-03-01.sqlite3"
    assert await contents_of(copy) == morning
    assert copy.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("days", [7, 0])
async def test_after_a_week_an_erased_name_is_in_no_file_but_the_operators_own(
    command, club, file, days
):
    def holding_the_name():
        paths = (path for path in file.parent.rglob("*") if path.is_file())
        return {path for path in paths if b"Zdravka" in path.read_bytes()}

    zdravka, now = await club.person("Zdravka"), time.time()
    await DailyBackups(file, 7).run_if_due(now)
    await command("backup", "data/backups")
    (by_hand,) = file.parent.glob("backups/tunge-????-??-??-*")
    files.keep_version(file, 1)
    for left in (
        "tunge.sqlite3.replaced2",
        "tunge.sqlite3.replaced2-wal",
        "backups/.tunge-x/draft",
    ):
        (file.parent / left).parent.mkdir(exist_ok=True)
        (file.parent / left).write_text("Zdravka")
    await club.profiles.erase(zdravka.user_id, None)
    daily = DailyBackups(file, days)
    await daily.run_if_due(now + 5 * DAY)
    assert len(holding_the_name()) == 5
    await daily.run_if_due(now + 7 * DAY + 60)
    assert holding_the_name() == {by_hand}


async def test_a_failure_is_logged_shown_by_status_and_tried_again_in_an_hour(
    command, file, caplog
):
    (blocker := file.parent / "backups").write_text("a file where the folder should be")
    daily = DailyBackups(file, 7)
    for seconds in (0, 10):
        await daily.run_if_due(FIRST + seconds)
    (record,) = caplog.records
    assert (record.levelname, "the daily backup failed" in record.message) == ("ERROR", True)
    shown = facts(await command("status"))["Daily backups"]
    assert (shown.startswith("failed at"), str(blocker) in shown) == (True, True)

    blocker.unlink()
    await daily.run_if_due(FIRST + 3600)
    shown = facts(await command("status"))
    assert shown["Daily backups"].startswith("the last 7 are kept")
    assert shown["Last backup"].endswith("tunge-2026-03-01.sqlite3")


@pytest.mark.parametrize("harm", ["a page overwritten", "a row lost"])
async def test_the_last_good_copy_outlives_a_damaged_database(club, file, harm):
    good, daily = await contents(club.database), DailyBackups(file, 7)
    await daily.run_if_due(FIRST)
    await daily.run_if_due(FIRST + DAY)
    await club.database.close()
    if harm == "a row lost":
        with closing(sqlite3.connect(file, isolation_level=None)) as editor:
            editor.execute("DELETE FROM players")
    else:
        file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)
    await daily.run_if_due(FIRST + 20 * DAY)
    assert days_kept(file) == [2]
    assert await contents_of(file.parent / "backups/tunge-2026-03-02.sqlite3") == good


async def test_a_copy_in_many_steps_is_of_one_moment_and_can_be_given_up(
    club, file, tmp_path, monkeypatch
):
    class WritesMeanwhile(threading.Event):
        def is_set(self):
            asyncio.run_coroutine_threadsafe(club.person(os.urandom(8).hex()), loop).result()
            return False

    monkeypatch.setattr(files, "_PAGES_AT_ONCE", 8)
    before, loop = await contents(club.database), asyncio.get_running_loop()
    await asyncio.to_thread(files.copy, file, tmp_path / "copy", stop=WritesMeanwhile())
    assert await contents_of(tmp_path / "copy") == before != await contents(club.database)

    (stop := threading.Event()).set()
    with pytest.raises(StorageError, match="given up"):
        files.copy(file, tmp_path / "other", stop=stop)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "data"]
