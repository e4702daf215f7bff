import random

import pytest

from bot.screens.scores import rating
from bot.tables import play
from db import ratings
from db.values import RatingChange
from tests.db.club import next_move

NEW = (ratings.FIRST_MU, ratings.FIRST_SIGMA)


def after(places, skills=None):
    return [ratings.shown(mu) for mu, _ in ratings.rate(skills or [NEW] * len(places), places)]


@pytest.mark.parametrize("places", [(1, 1), (1, 1, 3), (1, 2, 2), (2, 4, 2, 1), (4, 1, 4, 2)])
def test_among_equals_a_tie_is_a_tie_and_a_better_place_gains_more(places):
    figures = after(places)
    assert sorted(set(zip(places, figures, strict=True))) == list(
        zip(sorted(set(places)), sorted(set(figures), reverse=True), strict=True)
    )


def test_a_tie_between_newcomers_changes_nothing():
    assert after((1, 1, 1)) == [1000] * 3


def test_a_win_never_lowers_a_rating_and_coming_last_never_raises_it():
    rng = random.Random(3)
    for _ in range(300):
        skills = [(rng.uniform(0, 50), rng.uniform(1, 9)) for _ in range(rng.randint(2, 4))]
        figures = after(range(1, len(skills) + 1), skills)
        assert figures[0] >= ratings.shown(skills[0][0])
        assert figures[-1] <= ratings.shown(skills[-1][0])


def test_beating_a_stronger_player_gains_more():
    assert after((1, 2), [NEW, (35, 3)])[0] > after((1, 2), [NEW, (15, 3)])[0]


async def test_a_rating_goes_on_from_match_to_match_and_is_provisional_for_five(club):
    ana, bo = await club.people("Ana Bo")
    changes = [(await club.score({ana: (1, 2), bo: (2, -2)}))[ana.id] for _ in range(6)]
    assert changes[0] == RatingChange(1000, 1053, rated=1)
    assert [each.before for each in changes[1:]] == [each.after for each in changes[:-1]]
    assert ["?" in rating(each.after, each.rated) for each in changes] == [True] * 5 + [False]


async def test_a_leaver_comes_last_whatever_their_cards(club, game):
    people = await club.people("Ana Bo Cira")
    table = await club.to_the_last_move(await club.start(game, people))
    totals = next_move(table, club.now).match.totals
    leader = people[totals.index((min if table.game.lowest_wins else max)(totals))]
    await club.leave(table, leader)
    changes = (await club.finish(table)).ratings
    assert min(changes, key=lambda id: changes[id].after) == leader.id
    results = await club.sql("SELECT place, won FROM results WHERE player_id = ?", leader.id)
    assert results == [(3, 0)]


async def test_a_match_with_hints_counts_but_is_not_rated(club):
    ana, bo = await club.people("Ana Bo")
    rated = await club.play("tonk", [ana, bo])
    assert (await club.play("tonk", [ana, bo], hints=True)).ratings == {}
    standing = (await club.stats(ana)).with_people
    assert (standing.matches, standing.rated) == (2, 1)
    assert standing.rating == rated.ratings[ana.id].after


async def test_people_are_rated_on_their_order_among_themselves(club):
    ana, bo = await club.people("Ana Bo")
    changes = await club.score({ana: (2, 0), bo: (4, -5)})
    assert [changes[each.id].after for each in (ana, bo)] == after((1, 2))


async def test_a_win_against_computers_is_unrated_and_counts_only_without_a_hint(club):
    ana, wins = await club.person("Ana"), {}
    for hinted in [False, True] * 5:
        table = await club.start("tonk", [ana, None], level="hard")
        while hinted and table.turn == 1:
            table = await club.move(table)
        if hinted:
            await club.tables.apply(
                table.id, lambda t, now: play.take_hint(t, now, ana.user_id, t.number)
            )
        assert (await club.finish(table)).ratings == {}
        (result,) = await club.sql("SELECT place, won FROM results WHERE match_id = ?", table.id)
        wins.setdefault((hinted, result[0]), []).append(result[1])
    assert set(wins[False, 1]) == {1}
    assert set(wins[True, 1]) == {0}
    (line,) = (await club.page(name="hard")).lines
    assert (line.standing.matches, line.standing.wins) == (10, len(wins[False, 1]))
    assert await club.ranking() == []
