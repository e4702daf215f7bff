"""Nothing of a night is lost or doubled: kills, races, copies and exports, on both databases."""

import asyncio
from functools import partial
from itertools import count

import pytest

from bot.night.service import ANNOUNCE_JOB
from bot.tables.recount import Recount
from db import jobs, moderation, nights, players
from db.database import StorageError
from db.nights import NightStage
from db.postings import Shards
from db.transfer import transfer
from tests.db.club import HOME, a_club, contents
from tests.db.night_club import FOUR, NightClub, failing


async def test_a_rebuild_leaves_a_night_as_it_was_and_a_fresh_start_forgets_its_title(night, club):
    await night.begin(FOUR, rounds=1)
    await night.play_round()
    before, champion = await night.read(), night.people[(await night.champions())[0]]
    await Recount(club.database, HOME).run()
    assert await night.read() == before
    assert await club.ask(nights.won, champion.id, "tunge") == 1
    await club.do(moderation.start_afresh, HOME, club.now + 1)
    assert await club.ask(nights.won, champion.id, "tunge") == 0


async def test_a_kill_at_any_statement_neither_skips_a_round_nor_seats_one_twice(night, club):
    async def with_a_kill_at_each_statement(action):
        before = await contents(club.database)
        for number in count(1):
            async with failing(club.database, at_statement=number) as outcome:
                with pytest.raises(StorageError):
                    await action()
            if outcome["at the commit"]:
                break
        assert number > 5
        assert await contents(club.database) == before
        async with failing(club.database):
            with pytest.raises(StorageError):
                await action()
        await night.restart()

    await night.sign_up(FOUR, "tonk")
    await with_a_kill_at_each_statement(night.start)
    await night.start()
    for number in (1, 2):
        assert night.seated == FOUR.split()
        for table in night.tables:
            await club.to_the_last_move(table)
            await with_a_kill_at_each_statement(partial(club.move, table))
        if number == 1:
            job = await night.due_step()
            await with_a_kill_at_each_statement(partial(night.run, job))
            await night.run(job)

    assert [each.round for each in (await night.read()).sittings] == [1] * 4 + [2] * 4
    assert sum((await night.points()).values()) == 4
    assert await club.sql("SELECT COUNT(*) FROM matches") == [(4,)]
    announcements = await club.ask(jobs.soonest, ANNOUNCE_JOB, Shards(), 9)
    assert sorted(job.subject.partition(" ")[2] for job in announcements) == [
        *("1 break", "1 playing", "2 finished", "2 playing")
    ]


async def test_a_round_whose_commit_went_unheard_is_taken_up_without_a_restart(night, club):
    await night.sign_up(FOUR)
    async with failing(club.database):
        with pytest.raises(StorageError):
            await night.start()
    assert night.tables == []
    await night.nights.catch_up(HOME, night.id)
    assert night.seated == FOUR.split()


async def test_things_that_happen_at_one_instant_happen_once(night, club):
    await night.sign_up("Ana Bo Cira Dan Eva Finn Gro Hana", "tonk", scheduled=True)
    job = await night.due_step()
    await asyncio.gather(night.start(), night.run(job), night.start(), night.run(job))
    assert len(night.tables) == 3
    last_moves = [await club.to_the_last_move(table) for table in night.tables]
    await asyncio.gather(*map(club.move, last_moves), night.join("Ivo"))
    assert (await night.read()).stage is NightStage.BREAK
    assert sum((await night.points()).values()) == 4
    await night.step()
    assert len(night.seated) == 9


async def test_a_night_in_play_is_copied_to_another_database_and_goes_on_there(night, tmp_path):
    async with a_club(str(tmp_path / "old.sqlite3")) as old:
        before = NightClub(old)
        await before.begin(FOUR, "tonk", rounds=1)
        await old.finish(before.tables[0])
        await transfer(old.database, night.club.database)
    night.id = before.id
    await night.restart()
    await night.play_round()
    assert sum((await night.points()).values()) == 2
    assert await night.champions()


async def test_a_night_is_in_its_players_export_and_is_deleted_with_its_server(night, club):
    await night.begin(FOUR, rounds=1)
    await night.play_round()
    (champion,) = await night.champions()
    exported = await club.ask(players.rows_about, night.people[champion])
    for table in ("night_entries", "night_seats"):
        assert [(row["night_id"], row["place"]) for row in exported[table]] == [(night.id, 1)]
    await club.delete_server(HOME)
    assert not any((await contents(club.database)).values())


@pytest.mark.parametrize("damage", ["options = '{'", "options = '{}'"])
async def test_a_damaged_night_keeps_no_other_from_loading(night, club, caplog, damage):
    await night.sign_up(FOUR)
    other = await night.nights.open(
        night.a_night(await club.person("Eva", HOME + 1), server=HOME + 1)
    )
    await club.sql(f"UPDATE nights SET {damage} WHERE id = ?", night.id)
    before, loaded = await contents(club.database), []
    night.nights.listeners.append(loaded.append)
    await night.nights.load()
    assert loaded == [other]
    assert f"night {night.id} is set aside" in caplog.text
    assert await contents(club.database) == before
