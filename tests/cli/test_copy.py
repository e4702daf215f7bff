import pytest

from bot.cli.stored import opened
from db import moderation, players, postings, transfer
from db.postgres import _Session
from tests.db.club import ELSEWHERE, HOME, a_club, contents


@pytest.fixture
async def original(tmp_path, monkeypatch):
    """The rows of a file named old.sqlite3, which take many batches."""
    monkeypatch.setattr(transfer, "BATCH", 7)
    async with a_club(str(tmp_path / "old.sqlite3")) as club:
        for server in (HOME, ELSEWHERE):
            people = await club.people("Đorđe 007 Ana", server)
            await club.play("tunge", people, server)
            await club.move(await club.start("tonk", people[:2], server))
        await club.do(moderation.bar, HOME, people[2].user_id, club.now)
        await club.do(moderation.start_afresh, ELSEWHERE, club.now)
        await club.do(players.erase, people[2].user_id, HOME)
        await club.do(postings.beat, club.tables.run_id, club.now)
        return await contents(club.database)


@pytest.fixture
def target(postgres):
    return postgres.new_database()


async def test_everything_is_copied_once_and_the_matches_go_on(command, original, target, tmp_path):
    before = (tmp_path / "old.sqlite3").read_bytes()
    status, text = await command("copy", "old.sqlite3", TUNGE_DATABASE=target)
    assert status == 0
    assert f"matches 4, seats 10, moves {len(original['moves'])}," in text
    assert (tmp_path / "old.sqlite3").read_bytes() == before

    status, text = await command("copy", "old.sqlite3", TUNGE_DATABASE=target)
    assert status == 1
    assert "not empty" in text
    async with a_club(target) as club:
        assert await contents(club.database) == original
        club.tables = await club.another_bot()
        assert [len((await club.finish(table)).ratings) for table in club.tables] == [2, 2]


async def test_a_copy_that_differs_is_taken_back(command, original, target, monkeypatch):
    async def garbling(self, sql, rows):
        await run_many(self, sql, [["pass" if v == "draw" else v for v in row] for row in rows])

    run_many = _Session.run_many
    monkeypatch.setattr(_Session, "run_many", garbling)
    status, text = await command("copy", "old.sqlite3", TUNGE_DATABASE=target)
    assert status == 69
    assert "Nothing was copied (the copy of the table moves differs" in text
    async with opened(target) as database:
        assert not any((await contents(database)).values())


async def test_a_source_that_cannot_be_copied_is_named(command, tmp_path, port):
    nowhere = f"postgresql://tunge:hunter2@127.0.0.1:{port}/tunge"
    (tmp_path / "letter").write_text("Dear Ana, " * 99)
    (tmp_path / "empty").touch()
    causes = {
        "missing": "There is no database",
        "letter": "not a sound database",
        "empty": "not a sound database",
        "busy": "stop it first",
        nowhere: "FILE is the SQLite file",
    }
    async with a_club("busy"):
        for source, cause in causes.items():
            status, text = await command("copy", source, TUNGE_DATABASE=nowhere)
            assert status == 1
            assert cause in text
            assert "hunter2" not in text


async def test_the_target_must_be_postgres(command, original):
    status, text = await command("copy", "old.sqlite3")
    assert status == 78
    assert "Set TUNGE_DATABASE to the postgresql:// URL" in text
