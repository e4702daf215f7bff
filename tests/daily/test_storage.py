"""Attempts, boards and their edges, on both databases."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

import pytest
from msgspec.structs import replace

from bot.daily.attempts import rescore
from bot.tables import seats
from bot.tables.refusals import No, Refusal
from db import moderation, players, schema
from db.connect import connect, is_postgres
from db.transfer import transfer
from db.values import Ending, Options
from tests.daily.playing import Process, quick_par, step, to_the_last_move
from tests.db.club import DAY, ELSEWHERE, HOME, contents
from tests.seeding import seeded_tables


@pytest.fixture
def bot(club):
    with seeded_tables(3, "1"):
        yield Process(club)


async def test_two_first_players_in_two_processes_get_the_same_decks(club, bot):
    both_have_drawn, drawn = asyncio.Barrier(2), []

    async def par(match, seat):
        drawn.append(match.shuffle.secret)
        await both_have_drawn.wait()
        return await quick_par(match, seat)

    ana, bo = await club.people("Ana Bo")
    async with AsyncExitStack() as opened:
        other = club.database  # An SQLite file admits only one process.
        if is_postgres(club.location):
            other = await connect(club.location)
            opened.push_async_callback(other.close)
        one, two = Process(club, par=par), Process(club, other, par)
        first, second = await asyncio.gather(one.begin(ana), two.begin(bo))
    assert len(set(drawn)) == 2
    assert first.match == second.match
    assert len(await club.sql("SELECT * FROM daily_deals")) == 1


async def test_many_clicks_at_once_open_one_attempt_each_and_work_out_par_once(club):
    async def par(match, seat):
        worked_out.append(match)
        return await quick_par(match, seat)

    worked_out, people = [], await club.people("Ana Bo")
    tables = await asyncio.gather(*map(Process(club, par=par).begin, people * 3))
    assert len({table.id for table in tables}) == len(await club.sql("SELECT id FROM matches")) == 2
    assert len(worked_out) == 1


async def test_an_attempt_whose_commit_went_unheard_is_taken_up_without_a_restart(club, bot):
    ana = await club.person("Ana")
    stored = await Process(club).begin(ana)
    assert stored.id not in bot.tables
    assert (await bot.finish(ana)).id == stored.id


async def test_each_server_game_and_day_has_its_own_secret(club, bot):
    ana, abroad = await club.person("Ana"), await club.person("Ana", ELSEWHERE)
    tables = [await bot.begin(ana), await bot.begin(ana, "tunge")]
    tables.append(await bot.begin(abroad, server=ELSEWHERE))
    club.now += DAY
    tables.append(await bot.begin(ana))
    assert len({table.secret for table in tables}) == 4
    assert tables[0].id not in bot.tables


async def test_the_rules_are_those_of_when_the_day_began_in_both_games(club, bot):
    ana, bo = await club.people("Ana Bo")
    await bot.begin(ana, "tunge")
    classic = Options(9, {"instant_win": True, "four_players": True}, hints=True, level="easy")
    await club.profiles.configure(HOME, lambda old: replace(old, options={"tonk": classic}))
    assert not (await bot.begin(bo)).rules["instant_win"]
    club.now += DAY
    table = await bot.begin(bo)
    assert table.rules["instant_win"]
    assert (len(table.seats), table.options.deals, table.options.level) == (3, 5, "normal")
    assert not table.hints_allowed


@pytest.mark.parametrize(("late", "finished"), [(-0.001, 1), (0, 0)])
async def test_a_move_at_the_turn_of_the_day_counts_once(club, bot, late, finished):
    ana = await club.person("Ana")
    table = await bot.tables.apply((await bot.begin(ana)).id, to_the_last_move)
    club.now = table.closes_at + late
    twice = [bot.tables.change(table, step, late_ok=True) for _ in range(2)]
    assert {each.ending for each in await asyncio.gather(*twice)} == {
        Ending.PLAYED_OUT if finished else Ending.TIME_UP
    }
    club.now = table.closes_at
    assert (await bot.begin(ana)).number == 1
    assert await club.sql("SELECT COUNT(*), COUNT(merit) FROM attempts") == [(2, finished)]
    assert await club.sql("SELECT days FROM daily_months") == [(1,)] * finished


async def test_a_day_that_turns_while_its_par_is_worked_out_costs_no_attempt(club):
    async def slow_par(match, seat):
        club.now = max(club.now, midnight)
        return await quick_par(match, seat)

    midnight = club.now + DAY / 2
    table = await Process(club, par=slow_par).begin(await club.person("Ana"))
    assert table.closes_at == midnight + DAY
    assert len(await club.sql("SELECT * FROM attempts")) == 1


async def test_equal_scores_share_a_place_and_the_unfinished_come_last(club, bot):
    ana, bo, cira, dan, eva = await club.people("Ana Bo Cira Dan Eva")
    await bot.begin(dan, "tunge")
    given_up = await bot.begin(eva, "tunge")
    await bot.tables.apply(given_up.id, partial(seats.leave, user_id=eva.user_id))
    weak = await bot.finish(cira, "easy", game="tunge")
    good, _ = await bot.finish(ana, game="tunge"), await bot.finish(bo, game="tunge")
    assert sum(good.epilogue.scores) < sum(weak.epilogue.scores)
    assert (weak.epilogue.place, good.epilogue.place) == (1, 1)
    assert (await bot.begin(cira, "tunge")).epilogue.place == 3
    day = good.epilogue.day
    assert await bot.board(day.number, "tunge") == [
        *[(1, "Ana"), (1, "Bo"), (3, "Cira")],
        *[(4, "Dan"), (4, "Eva")],
    ]
    for other in ("standings", "results"):
        assert await club.sql(f"SELECT * FROM {other}") == []


async def test_a_month_adds_up_its_days_and_the_next_starts_afresh(club, bot):
    ana, bo = await club.people("Ana Bo")
    club.now += 15 * DAY
    await bot.finish(ana), await bot.finish(bo)
    club.now += DAY
    await bot.finish(bo)
    club.now += DAY
    assert (await bot.finish(bo)).epilogue.streak == 3
    # The stand-in for par plays as they do, so each day is at par.
    assert await club.sql(
        "SELECT month, name, points, days FROM daily_months JOIN players ON id = player_id "
        "ORDER BY 1, 2"
    ) == [("2026-03", "Ana", 2, 1), ("2026-03", "Bo", 4, 2), ("2026-04", "Bo", 2, 1)]
    assert await bot.board("2026-03") == [(1, "Bo"), (2, "Ana")]


async def test_equal_points_in_a_month_go_by_the_scores_against_par(club):
    async def out_of_reach(match, seat):
        return (-1, -1, -1)

    bot, (ana, bo) = Process(club, par=out_of_reach), await club.people("Ana Bo")
    with seeded_tables(3, "1"):
        weak, good = await bot.finish(ana, "easy", game="tunge"), await bot.finish(bo, game="tunge")
    assert sum(good.epilogue.scores) < sum(weak.epilogue.scores)
    assert await club.sql("SELECT points FROM daily_months") == [(1,), (1,)]
    assert await bot.board("2026-03", "tunge") == [(1, "Bo"), (2, "Ana")]


async def test_the_erased_and_the_barred_are_on_no_board(club, bot):
    ana, bo, cira = await club.people("Ana Bo Cira")
    await bot.finish(ana), await bot.finish(bo)
    day = (await bot.finish(cira)).epilogue.day
    assert (await club.ask(players.rows_about, ana)).keys() >= {"attempts", "daily_months"}
    await club.profiles.erase(ana.user_id, HOME)
    await club.do(moderation.bar, HOME, bo.user_id, club.now)
    assert await bot.board(day.number) == await bot.board(day.month) == [(1, "Cira")]
    club.now += DAY
    with pytest.raises(Refusal) as refused:
        await bot.begin(bo)
    assert refused.value.reason is No.BARRED


async def test_it_is_rebuilt_copied_and_deleted_with_its_server(club, bot, tmp_path):
    ana, bo = await club.people("Ana Bo")
    await bot.finish(ana, "easy"), await bot.begin(bo)
    club.now += DAY
    await bot.finish(ana), await bot.finish(bo, game="tunge")
    before = await contents(club.database)
    await club.sql("UPDATE attempts SET merit = 99, scores = '[99]'")
    await club.sql("UPDATE daily_months SET points = 99")
    await rescore(club.database, HOME)
    assert await contents(club.database) == before

    copy = await connect(str(tmp_path / "copy.sqlite3"))
    try:
        await transfer(club.database, copy)
        assert await contents(copy) == before
    finally:
        await copy.close()
    await club.delete_server(HOME)
    assert await contents(club.database) == {table: [] for table in schema.TABLES}
