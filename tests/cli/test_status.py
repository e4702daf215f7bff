import time
from importlib.metadata import version

import pytest

from db import servers
from tests.cli.conftest import DEFAULT
from tests.db.club import DAY, ELSEWHERE, a_club


def facts(outcome):
    assert outcome.status == 0
    return {line[:15].strip(): line[16:] for line in outcome.text.splitlines()}


async def test_the_version_is_the_installed_one(command):
    assert await command("--version") == (0, f"tunge {version('tunge')}\n")


async def test_status_counts_servers_tables_and_recent_matches(command, location):
    async with a_club(location) as club:
        people = await club.people("Ana Bo")
        for days_ago in (30, 3, 2, 0):
            club.now = time.time() - days_ago * DAY
            await club.play("tonk", people)
        await club.open("tunge", people)
        await club.start("tonk", people)
        await club.person("Cira", ELSEWHERE)
        await club.do(servers.mark_removed, [ELSEWHERE], club.now)
        shown = facts(await command("status", TUNGE_DATABASE=location))
    assert (shown["Servers"], shown["Open tables"]) == ("1", "2")
    assert shown["Matches"] == "1 in the last day, 3 in the last week, 4 in all"
    assert location.rpartition("/")[2] in shown["Database"]
    assert shown["Database"].endswith(" MB)")


async def test_status_says_whether_a_bot_runs_and_where_the_last_backup_is(command, club, tmp_path):
    shown = facts(await command("status"))
    assert shown["Database"].startswith(str(tmp_path / DEFAULT))
    assert (shown["Bot"], shown["Last backup"]) == ("running", "none yet")
    await command("backup", "monday")
    await club.database.close()
    shown = facts(await command("status", TUNGE_BACKUP_DAYS=0))
    assert shown["Bot"] == "not running"
    assert shown["Last backup"].endswith(f" UTC, {tmp_path / 'monday'}")
    assert shown["Daily backups"].startswith("off")
    (tmp_path / "monday").unlink()
    assert facts(await command("status"))["Last backup"].endswith("(no longer there)")


@pytest.mark.parametrize("left", [None, b"", b"no database" * 100])
async def test_status_names_the_last_backup_of_a_database_that_is_lost(
    command, club, tmp_path, left
):
    await command("backup", "monday")
    await club.database.close()
    (tmp_path / DEFAULT).unlink()
    if left is not None:
        (tmp_path / DEFAULT).write_bytes(left)
    outcome = await command("status")
    assert outcome.status != 0
    assert f" UTC, {tmp_path / 'monday'}" in outcome.text
