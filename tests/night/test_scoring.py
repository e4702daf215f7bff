from fractions import Fraction as F
from random import Random

import pytest

from bot.night.scoring import Finish, shares, standings
from bot.night.seating import in_order
from engine.match import places


@pytest.mark.parametrize(
    ("placed", "given"),
    [
        ((1, 2), (1, 0)),
        ((1, 1), (F(1, 2), F(1, 2))),
        ((3, 1, 2), (0, 1, F(1, 2))),
        ((1, 2, 3, 4), (1, F(2, 3), F(1, 3), 0)),
        ((1, 2, 2, 4), (1, F(1, 2), F(1, 2), 0)),
        ((1, 1, 3, 3), (F(5, 6), F(5, 6), F(1, 6), F(1, 6))),
    ],
)
def test_a_table_gives_the_share_of_opponents_beaten_and_half_for_a_tie(placed, given):
    assert tuple(shares(placed)) == given


def test_whoever_has_walked_off_gets_nothing_even_beside_others_who_have():
    assert shares([1, 2, None, None]) == [1, F(2, 3), 0, 0]
    assert shares([None, None]) == [0, 0]


def table(*players, merits=None):
    """In the order in which they finished."""
    merits = merits or [0] * len(players)
    return [Finish(player, n + 1, merits[n]) for n, player in enumerate(players)]


def ranks(players, *tables):
    return [(line.rank, line.player_id) for line in standings(players, tables)]


def test_equal_points_go_by_the_opponents_standing_before_the_cards():
    first, second = [table("a", "b"), table("c", "d", merits=[9, 0])], [table("b", "d")]
    assert ranks("dcba", *first, *second) == [(1, "a"), (2, "b"), (3, "c"), (4, "d")]


def test_then_by_the_cards():
    tables = table("a", "b", merits=[1, -1]), table("c", "d", merits=[3, -3])
    assert ranks("abcd", *tables) == [(1, "c"), (2, "a"), (3, "b"), (4, "d")]


def test_those_who_are_level_on_everything_share_a_rank():
    assert ranks("abcd", table("a", "b"), table("c", "d")) == [
        *((1, "a"), (1, "c"), (3, "b"), (3, "d"))
    ]


def test_someone_who_is_no_longer_ranked_still_counts_as_an_opponent():
    (line,) = standings("b", [table("a", "b", "c")])
    assert (line.rank, line.points, line.opponents) == (1, F(1, 2), F(1, 2))


@pytest.mark.parametrize("most", [3, 4])
def test_tables_of_every_size_weigh_alike_and_the_order_of_results_does_not_matter(most):
    for number in range(4, 65):
        random, players, tables = Random(number), list(range(number)), []
        for _ in range(3):
            for seated in in_order(random.sample(players, number), most):
                merits = [random.randrange(3) for _ in seated]
                tables.append(list(map(Finish, seated, places(merits), merits)))
                assert sum(shares(places(merits))) == F(len(seated), 2)
        lines = standings(players, tables)
        assert sorted(line.player_id for line in lines) == players
        assert all(0 <= line.points <= 3 for line in lines)
        figures = [(line.points, line.opponents, line.merit) for line in lines]
        assert [line.rank for line in lines] == [
            1 + sum(f > own for f in figures) for own in figures
        ]
        assert standings(players, random.sample(tables, len(tables))) == lines
