"""A change happens once and whole, or not at all."""

import asyncio
import sqlite3
import threading
from contextlib import asynccontextmanager, closing

import pytest

from bot.tables.refusals import No, Refusal
from db import history, matches, players, sqlite, standings
from db.database import StorageError
from tests.db.club import HOME, a_club, contents, next_move


async def test_a_position_advances_only_once_between_two_bots(club, game):
    table = await club.start(game, await club.people("Ana Bo"))
    bots = [club.tables, await club.another_bot()]
    outcomes = await asyncio.gather(
        *(bot.apply(table.id, next_move) for bot in bots), return_exceptions=True
    )
    (refusal,) = (outcome for outcome in outcomes if isinstance(outcome, Refusal))
    assert refusal.reason is No.STALE
    assert await club.sql("SELECT number FROM moves") == [(table.number,)]
    assert [bot.get(table.id).number for bot in bots] == [table.number + 1] * 2


async def test_a_match_that_two_bots_finish_is_scored_once(club):
    table = await club.to_the_last_move(await club.start("tonk", await club.people("Ana Bo")))
    bots = [club.tables, await club.another_bot()]
    await asyncio.gather(*(bot.apply(table.id, next_move) for bot in bots), return_exceptions=True)
    assert await club.sql("SELECT DISTINCT matches, rated FROM standings") == [(1, 1)]
    assert await club.sql("SELECT matches_ended FROM servers") == [(1,)]


async def test_matches_that_end_at_once_all_count(club):
    ana, bo = await club.people("Ana Bo")
    tables = [await club.to_the_last_move(await club.start("tonk", [ana, bo])) for _ in range(6)]
    ended = await asyncio.gather(*map(club.move, tables))
    assert sorted(table.ratings[ana.id].rated for table in ended) == [1, 2, 3, 4, 5, 6]
    assert (await club.stats(bo)).overall.matches == 6


async def test_the_last_move_the_results_and_the_ratings_commit_together(club, monkeypatch):
    async def credit_then_fail(session, *values):
        await credit(session, *values)
        await session.run("SELECT * FROM nowhere")

    credit = standings.credit
    table = await club.to_the_last_move(await club.start("tonk", await club.people("Ana Bo")))
    before = await contents(club.database)
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(standings, "credit", credit_then_fail)
        await club.move(table)
    assert await contents(club.database) == before
    assert club.tables.get(table.id) == table

    assert len((await club.move(table)).ratings) == 2
    after = await contents(club.database)
    assert (len(after["moves"]), len(after["results"])) == (len(before["moves"]) + 1, 2)


async def test_a_commit_whose_answer_is_lost_is_not_made_twice(club, monkeypatch):
    @asynccontextmanager
    async def unacknowledged():
        async with transaction() as session:
            yield session
        raise StorageError("the connection was lost")

    transaction = club.database.transaction
    table = await club.start("tonk", await club.people("Ana Bo"))
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(club.database, "transaction", unacknowledged)
        await club.move(table)
    await club.move(table)
    assert await club.sql("SELECT number FROM moves ORDER BY 1") == [(1,), (2,)]


async def test_a_cancelled_transaction_leaves_nothing_and_blocks_nobody(club):
    async def dawdle():
        async with club.database.transaction() as session:
            await players.enrol(session, HOME, 1, "Ana", 1)
            written.set()
            await asyncio.Event().wait()

    written = asyncio.Event()
    task = asyncio.create_task(dawdle())
    await written.wait()
    task.cancel()
    await club.person("Bo")
    assert await club.sql("SELECT name FROM players") == [("Bo",)]


async def three_writes_at_once(club, *, second_ends_with):
    async def enrol(number):
        async with club.database.transaction() as session:
            await players.enrol(session, HOME, number, f"P{number}", number)
            if number == 2:
                await session.run(second_ends_with)

    return await asyncio.gather(*map(enrol, (1, 2, 3)), return_exceptions=True)


async def test_writes_that_arrive_together_share_a_commit_and_fail_alone(sqlite_club):
    statements = []
    sqlite_club.database._writer.connection.set_trace_callback(statements.append)
    outcomes = await three_writes_at_once(sqlite_club, second_ends_with="SELECT * FROM nowhere")
    assert [type(each) for each in outcomes] == [type(None), StorageError, type(None)]
    assert statements.count("COMMIT") == 1
    assert await sqlite_club.sql("SELECT name FROM players ORDER BY 1") == [("P1",), ("P3",)]


async def test_no_write_is_acknowledged_if_sqlite_undid_its_shared_commit(sqlite_club):
    undoes_all = "INSERT OR ROLLBACK INTO players SELECT * FROM players"
    outcomes = await three_writes_at_once(sqlite_club, second_ends_with=undoes_all)
    assert [type(each) for each in outcomes] == [StorageError] * 3
    await sqlite_club.person("P4")
    assert await sqlite_club.sql("SELECT name FROM players") == [("P4",)]


async def test_work_in_a_thread_ends_before_its_cancelled_task_lets_go(sqlite_club):
    def slow():
        started.set()
        may_end.wait()
        ended.append(True)

    started, may_end, ended = threading.Event(), threading.Event(), []
    task = asyncio.create_task(sqlite_club.database._writer.in_thread(slow))
    await asyncio.to_thread(started.wait)
    task.cancel()
    threading.Timer(0.05, may_end.set).start()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert ended


async def test_a_reader_keeps_its_snapshot_and_delays_no_write(club):
    await club.person("Ana")
    async with club.database.reading() as session:
        first = await session.run("SELECT name FROM players")
        await club.person("Bo")
        assert await session.run("SELECT name FROM players") == first


async def test_a_move_needs_its_match_and_a_seat_its_player(club):
    ana = await club.person("Ana")
    await club.sql("DELETE FROM players")
    with pytest.raises(StorageError, match=r"(?i)foreign key"):
        await club.do(matches.insert, club.table("tonk", [ana]), bytes(32))
    with pytest.raises(StorageError, match=r"(?i)foreign key"):
        await club.sql("INSERT INTO moves VALUES (1, 1, 1, 0, 'draw', 'person')")
    assert await club.sql("SELECT id FROM matches") == []


async def test_a_number_too_big_to_store_is_a_storage_error(club):
    with pytest.raises(StorageError):
        await club.ask(history.past_matches, HOME, "tonk", None, 2**64, 10)


async def test_commits_are_durable(club):
    if club.location.endswith(".sqlite3"):
        assert await club.sql("PRAGMA synchronous") == [(2,)]
        assert await club.sql("PRAGMA journal_mode") == [("wal",)]
    else:
        assert await club.sql("SHOW synchronous_commit") == [("on",)]


async def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(sqlite_club):
    club = sqlite_club
    people = await club.people("Ana Bo")
    table = await club.start("tunge", people, deals=20)
    before = await contents(club.database)
    await club.sql("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"):
        await club.to_the_last_move(table)
    assert await contents(club.database) == before
    assert club.tables.get(table.id) == table
    await club.sql("PRAGMA max_page_count = 100000")
    assert (await club.finish(table)).ending


async def test_a_locked_file_changes_nothing_and_play_goes_on_once_it_is_free(file, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)
    async with a_club(str(file)) as club:
        table = await club.start("tonk", await club.people("Ana Bo"))
        before = await contents(club.database)
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError, match="locked"):
                await club.move(table)
            assert await contents(club.database) == before
        assert (await club.move(table)).number == table.number + 1


async def test_a_locked_table_in_postgres_changes_nothing(postgres):
    async with a_club(f"{postgres.new_database()}?lock_timeout=200") as club:
        table = await club.start("tonk", await club.people("Ana Bo"))
        before = await contents(club.database)
        async with club.database.transaction() as other:
            await other.run("LOCK TABLE moves IN SHARE MODE")
            with pytest.raises(StorageError, match="lock timeout"):
                await club.move(table)
        assert await contents(club.database) == before
        assert (await club.move(table)).number == table.number + 1


async def test_nothing_acknowledged_is_lost_when_postgres_crashes(durable_postgres):
    async with a_club(durable_postgres.new_database()) as club:
        table = await club.move(await club.start("tonk", await club.people("Ana Bo")))
        before = await contents(club.database)
        await asyncio.to_thread(durable_postgres.crash)
        try:
            with pytest.raises(StorageError):
                await club.move(table)
        finally:
            await asyncio.to_thread(durable_postgres.start)
        assert await contents(club.database) == before
        assert (await club.finish(table)).ending


async def test_a_callback_follows_its_own_commit_and_no_other(club):
    called = []
    with pytest.raises(StorageError):
        async with club.database.transaction() as session:
            session.after_commit(lambda: called.append("failed"))
            await session.run("DELETE FROM nowhere")
    async with club.database.transaction() as session:
        session.after_commit(lambda: called.append("committed"))
        assert called == []
    await club.sql("DELETE FROM runs")
    assert called == ["committed"]
