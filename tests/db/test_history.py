"""Statistics, past matches, and totals worked out afresh."""

import random

import pytest

from bot.tables import archive, ending, lobby
from bot.tables.recount import Recount
from bot.tables.refusals import No, Refusal
from db import history, players
from db.history import HeadToHead
from db.standings import Standing
from engine.games import GAMES
from tests.db.club import DAY, ELSEWHERE, HOME, contents


async def test_stats_count_matches_wins_streaks_and_the_best_deal(club):
    ana, bo = await club.people("Ana Bo")
    for place, scores in [(1, (1, 2)), (1, (6,)), (1, (0,)), (2, (-4, -1))]:
        await club.score({ana: (place, *scores), bo: (3 - place, 0)})
    await club.score({ana: (1, 3)}, board="easy", rated=False)
    stats = await club.stats(ana)
    overall = stats.overall
    assert (overall.matches, overall.wins, overall.deals, overall.score) == (5, 4, 7, 7)
    assert (overall.streak, overall.longest_streak, overall.best) == (1, 3, 6)
    assert (stats.with_people.matches, stats.with_people.streak) == (4, 0)
    assert (await club.stats(ana, "tunge")).overall == Standing()


async def test_the_best_deal_of_tunge_is_the_lowest(club):
    ana = await club.person("Ana")
    for scores in [(12, 0), (), (5,)]:
        await club.score({ana: (1, *scores)}, game="tunge", rated=False)
    assert (await club.stats(ana, "tunge")).overall.best == 0


async def test_pick_ups_add_up_and_the_longest_combination_is_kept(club):
    ana, bo = await club.people("Ana Bo")
    tables = [await club.play("tunge", [ana, bo], deals=2) for _ in range(2)]
    deals = [deal.feats[0] for table in tables for deal in table.match.finished]
    feats = (await club.stats(ana, "tunge")).overall.feats
    assert feats["forced"] == sum(deal["forced"] for deal in deals) > 0
    assert feats["longest"] == max(deal["longest"] for deal in deals) > 1


async def test_the_head_to_head_counts_the_matches_that_both_played_in_that_game(club):
    ana, bo, cira = await club.people("Ana Bo Cira")
    for own, other in [(1, 2), (2, 3), (2, 3), (1, 1), (3, 2), (2, 1)]:
        await club.score({ana: (own, 0), bo: (other, 0)})
    await club.score({ana: (1, 0), cira: (2, 0)})
    await club.score({ana: (1, 0), bo: (2, 0)}, game="tunge")
    assert (await club.stats(ana, caller=bo)).against_caller == HeadToHead(3, 1, 2)
    assert (await club.stats(bo, caller=cira)).against_caller == HeadToHead(0, 0, 0)
    assert (await club.stats(ana, caller=ana)).against_caller is None


async def test_the_chart_has_the_latest_ratings_oldest_first(club, monkeypatch):
    monkeypatch.setattr(history, "CHARTED_RATINGS", 4)
    ana, bo = await club.people("Ana Bo")
    figures = [1000]
    for _ in range(5):
        figures.append((await club.score({ana: (1, 0), bo: (2, 0)}))[ana.id].after)
        await club.score({ana: (2, 0), bo: (1, 0)}, rated=False)
        assert (await club.stats(ana)).ratings == tuple(figures[-4:])


async def test_the_history_lists_started_matches_that_are_over_newest_first(club):
    ana, bo, cira = await club.people("Ana Bo Cira")
    slow = await club.start("tonk", [ana, bo])
    quick = await club.play("tonk", [bo, cira])
    await club.finish(slow)
    unscored = await club.start("tonk", [ana, cira])
    await club.tables.apply(unscored.id, lambda t, now: ending.moderate(t, now, 1))
    cancelled = await club.open("tonk", [ana])
    await club.tables.apply(cancelled.id, lambda t, now: lobby.cancel(t, now, ana.user_id))
    await club.start("tonk", [ana, bo])
    await club.play("tunge", [ana, bo])
    ana_elsewhere = await club.person("Ana", ELSEWHERE)
    await club.play("tonk", [ana_elsewhere, None], ELSEWHERE)

    async def listed(player=None, skip=0, most=10):
        return await club.ask(history.past_matches, HOME, "tonk", player and player.id, skip, most)

    assert await listed() == [unscored.id, slow.id, quick.id]
    assert await listed(skip=1, most=1) == [slow.id]
    assert await listed(skip=3) == []
    assert await listed(ana) == [unscored.id, slow.id]
    assert await listed(bo, skip=1) == [quick.id]
    assert await listed(ana_elsewhere) == []


async def test_only_a_match_that_is_over_is_released_and_only_in_its_own_server(club):
    table = await club.start("tonk", await club.people("Ana Bo"))
    with pytest.raises(Refusal) as refused:
        await archive.release(club.database, HOME, table.id)
    assert refused.value.reason is No.STILL_IN_PLAY
    over = await club.finish(table)
    with pytest.raises(Refusal) as refused:
        await archive.release(club.database, ELSEWHERE, table.id)
    assert refused.value.reason is No.NO_SUCH_MATCH
    past = await archive.release(club.database, HOME, table.id)
    assert past.positions()[-1].match == over.match


async def a_season(club):
    """Matches of every kind over two months, which end in another order than they began."""
    rng, people = random.Random(4), await club.people("Ana Bo Cira Dan")
    tables = [
        await club.start(rng.choice(list(GAMES)), seated, hints=rng.random() < 0.2, deals=2)
        for size in [1, 2, 2, 3] * 5
        for seated in [[*rng.sample(people, size), None][:3]]
    ]
    for number, table in rng.sample(list(enumerate(tables)), len(tables)):
        club.now += 2 * DAY
        if number % 3 == 0:
            table = await club.leave(await club.to_the_last_move(table), table.seats[0].player)
        if not table.ending and number % 2 == 0 and table.winnable:
            last = table.seats[table.staying[0]].player.user_id
            await club.tables.apply(table.id, lambda t, now, id=last: ending.take_win(t, now, id))
        elif not table.ending:
            await club.finish(table)
    await club.do(players.erase, people[0].user_id, HOME)
    await club.play("tonk", await club.people("Ana Bo", ELSEWHERE), ELSEWHERE)
    await club.start("tonk", people[1:])


async def test_the_rebuild_equals_the_running_totals(club):
    await a_season(club)
    running = await contents(club.database)
    assert {"played_out", "abandoned", "win_taken"} <= {
        ending for (ending,) in await club.sql("SELECT ending FROM matches")
    }
    await club.sql("UPDATE standings SET wins = 99, mu = 0 WHERE server_id = ?", HOME)
    await club.sql("DELETE FROM results WHERE game = 'tunge'")
    assert await Recount(club.database, HOME).run() == 20
    assert await contents(club.database) == running
