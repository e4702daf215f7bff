"""What a starting bot takes up, and the time that it gives back."""

from db import postings
from db.postings import Shards
from tests.db.club import ELSEWHERE, HOME


async def test_down_time_is_given_back(club):
    ana, bo = await club.people("Ana Bo")
    lobby, match = await club.open("tonk", [ana]), await club.start("tonk", [ana, bo])
    club.now += 20
    await club.do(postings.beat, club.tables.run_id, club.now)
    club.now += 3600
    bot = await club.another_bot()
    assert bot.get(match.id).deadline == match.deadline + 3600
    assert bot.get(lobby.id).host_deadline == lobby.host_deadline + 3600


async def test_each_down_time_is_given_back_once(club):
    club.tables = await club.another_bot()
    table = await club.start("tonk", await club.people("Ana Bo"))
    for down in (100, 0, 7):
        club.now += down
        bot = await club.another_bot()
    assert bot.get(table.id).deadline == table.deadline + 107


async def test_a_machine_whose_clock_went_back_leaves_each_turn_as_long_as_it_was(club):
    club.tables = await club.another_bot()
    table = await club.start("tonk", await club.people("Ana Bo"))
    club.now -= 500
    assert (await club.another_bot()).get(table.id).deadline == table.deadline - 500


async def test_each_shard_takes_up_its_own_tables_with_its_own_down_time(club):
    club.tables = await club.another_bot()
    tables = [
        await club.start("tonk", await club.people("Ana Bo", server), server)
        for server in (HOME, ELSEWHERE)
    ]
    for shard, table in enumerate(tables):
        club.now += 1000
        (found,) = await club.another_bot(Shards(2, (shard,)))
        assert (found.id, found.deadline) == (table.id, table.deadline + 1000 * (shard + 1))


async def test_old_runs_do_not_pile_up(club):
    for _ in range(3):
        club.now += 1000
        bot = await club.another_bot()
    assert await club.sql("SELECT id FROM runs") == [(bot.run_id,)]


async def test_a_damaged_match_is_set_aside_and_harms_no_other(club, caplog):
    people = await club.people("Ana Bo")
    damaged, sound = [await club.move(await club.start("tonk", people)) for _ in range(2)]
    await club.sql("UPDATE moves SET move = 'juggle' WHERE match_id = ?", damaged.id)
    assert [table.id for table in await club.another_bot()] == [sound.id]
    assert "set aside" in caplog.text
    assert await club.sql("SELECT move FROM moves WHERE match_id = ?", damaged.id) == [("juggle",)]
