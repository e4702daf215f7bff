from tests.daily.playing import Process
from tests.db.club import ELSEWHERE, HOME, a_club, contents


async def spoiled(location):
    """Two servers with wrong totals. Gives the rows as they were before."""
    async with a_club(location) as club:
        for server in (HOME, HOME, ELSEWHERE):
            await club.play("tonk", await club.people("Ana Bo", server), server)
        right = await contents(club.database)
        await club.sql("UPDATE standings SET wins = 99")
    return right


async def test_every_servers_totals_are_put_right(command, location):
    right = await spoiled(location)
    status, text = await command("rebuild", TUNGE_DATABASE=location)
    assert status == 0
    assert "Servers: 2. Matches: 3." in text
    async with a_club(location) as club:
        assert await contents(club.database) == right


async def test_a_damaged_match_leaves_its_server_as_it_was_and_holds_up_no_other(command):
    await spoiled("data/tunge.sqlite3")
    async with a_club("data/tunge.sqlite3") as club:
        await club.sql("UPDATE moves SET move = '' WHERE match_id = (SELECT MIN(id) FROM matches)")
    status, text = await command("rebuild")
    assert status == 1
    assert f"stay as they were: {HOME}." in text
    async with a_club("data/tunge.sqlite3") as club:
        assert await club.sql("SELECT DISTINCT server_id FROM standings WHERE wins = 99") == [
            (HOME,)
        ]


async def test_a_running_bot_must_be_stopped_first(command):
    async with a_club("data/tunge.sqlite3"):
        status, text = await command("rebuild")
    assert status == 1
    assert "stop it first" in text


async def test_the_daily_deals_scores_are_rebuilt_too(command):
    async with a_club("data/tunge.sqlite3") as club:
        await Process(club).finish(await club.person("Ana"))
        right = await contents(club.database)
        await club.sql("DELETE FROM daily_months")
    assert (await command("rebuild"))[0] == 0
    async with a_club("data/tunge.sqlite3") as club:
        assert await contents(club.database) == right
