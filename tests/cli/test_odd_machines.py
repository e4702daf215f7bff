"""Machines that are set up oddly: files that cannot be written, poolers, missing libraries."""

import asyncio
import importlib
import io
import os
import sqlite3
import sys
import tomllib
import zlib
from contextlib import closing

import pytest
from packaging.requirements import Requirement
from PIL import Image

from bot.cli.stored import opened
from bot.pictures import png
from db import sqlite
from db.database import StorageError
from tests.cli.conftest import DEFAULT
from tests.db.club import a_club
from tests.loopback.process import ROOT, BotProcess
from tests.loopback.server import until
from tests.postgres import pgbouncer

# Root may write to anything, unless it gives that right up.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


async def test_doctor_and_run_agree_on_a_read_only_file_and_leave_nothing_to_trip_on(
    server, club, tmp_path
):
    async def outcome(word):
        command = (*AS_A_USER, sys.executable, "-m", "bot", word)
        bot = BotProcess(server, command=command, folder=tmp_path)
        await bot.start(wait=False)
        try:
            return await bot.wait(60), bot.output
        finally:
            await bot.close()

    await club.database.close()
    file, log = tmp_path / DEFAULT, tmp_path / f"{DEFAULT}-wal"
    for path in (file, log):
        path.touch()
        path.chmod(0o400)
        (status, sentence), doctor = await outcome("run"), await outcome("doctor")
        assert (status, doctor[0]) == (78, 78)
        assert f"may not write to {path}: make each writable with chmod" in sentence
        assert sentence in doctor[1]
        path.chmod(0o600)
        assert all(each.stat().st_mode & 0o200 for each in file.parent.iterdir())


@pytest.mark.parametrize("size", [0, 1])
async def test_a_database_cut_to_nothing_is_refused_and_its_log_is_kept(
    command, club, tmp_path, size
):
    await club.database.close()
    os.truncate(tmp_path / DEFAULT, size)
    (log := tmp_path / f"{DEFAULT}-wal").write_text("the latest moves")
    status, text = await command("doctor")
    with pytest.raises(StorageError, match=r"is empty.*tunge restore") as refusal:
        async with opened(DEFAULT):
            pass
    assert (status, str(refusal.value) in text) == (78, True)
    assert log.read_text() == "the latest moves"


async def test_a_name_erased_while_a_backup_reads_leaves_the_files_once_it_is_done(
    club, tmp_path, monkeypatch
):
    def is_on_disk():
        return any(b"Zdravka" in path.read_bytes() for path in (tmp_path / "data").iterdir())

    monkeypatch.setattr(sqlite, "SCRUB_AGAIN_SECONDS", 0.01)
    zdravka = await club.person("Zdravka")
    with closing(sqlite3.connect(tmp_path / DEFAULT)) as backup:
        backup.executescript("BEGIN; SELECT * FROM players")
        await club.profiles.erase(zdravka.user_id, None)
        await club.play("tonk", await club.people("Cira Dan"))
        assert is_on_disk()
    await until(lambda: not is_on_disk())


async def test_sixteen_clicks_on_a_locked_file_share_one_wait(club, tmp_path, monkeypatch):
    async def click(name):
        async with club.database.transaction() as session:
            await session.run("UPDATE players SET name = ?", name)

    async def pause(seconds, sleep=asyncio.sleep):
        await sleep(0)
        waits.append(seconds)
        if about_to_let_go:
            other.rollback()

    loop, waits, about_to_let_go = asyncio.get_running_loop(), [], False
    began = loop.time()
    with closing(sqlite3.connect(tmp_path / DEFAULT)) as other, monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", pause)
        patch.setattr(loop, "time", lambda: began + sum(waits))
        other.execute("BEGIN IMMEDIATE")
        refusals = await asyncio.gather(*map(click, "abcdefghijklmnop"), return_exceptions=True)
        assert [str(refusal) for refusal in refusals] == ["database is locked"] * 16
        assert sum(waits) == pytest.approx(sqlite.BUSY_SECONDS, abs=0.02)
        about_to_let_go = True
        await click("patient again")


async def test_matches_are_played_through_pgbouncer_in_transaction_mode(postgres):
    if not pgbouncer():
        pytest.skip("PgBouncer is not installed")
    with postgres.behind_pgbouncer(postgres.new_database()) as location:
        async with a_club(location) as club:
            pairs = [await club.people(f"Ana{n} Bo{n}") for n in range(6)]
            await asyncio.gather(*(club.play("tonk", pair) for pair in pairs))
            assert len(await club.sql("SELECT * FROM results")) == 12


async def test_without_a_pooler_statements_stay_prepared(postgres):
    async with a_club(postgres.new_database()) as club:
        assert await club.sql("SELECT 1 FROM pg_prepared_statements WHERE name <> ''")


def test_without_isal_the_same_picture_is_made_with_zlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "isal.isal_zlib", None)
    plain = importlib.util.module_from_spec(png.__spec__)
    png.__spec__.loader.exec_module(plain)
    image = Image.frombytes("P", (7, 3), bytes(range(21)))
    assert plain.compress is zlib.compress
    assert Image.open(io.BytesIO(plain.encode(image))).tobytes() == image.tobytes()


@pytest.mark.parametrize(
    ("machine", "wanted"),
    [("x86_64", True), ("AMD64", True), ("arm64", True), ("ARM64", False), ("armv7l", False)],
)
def test_isal_is_not_asked_for_on_windows_for_arm_or_an_older_raspberry_pi(machine, wanted):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (isal,) = (need for need in map(Requirement, needs) if need.name == "isal")
    assert isal.marker.evaluate({"platform_machine": machine}) == wanted
