from collections import Counter
from functools import cache
from random import Random

import pytest

from bot.night.seating import seat
from tests.night.simulated import a_random_draw, repeats, simulate

EVERY_NUMBER = range(4, 65)
table_size = pytest.mark.parametrize("most", [3, 4])


@cache
def night_of(players, most):
    return simulate(players, most, 3, Random(players))


@table_size
def test_everyone_sits_exactly_once_at_tables_as_full_and_as_even_as_can_be(most):
    for players in EVERY_NUMBER:
        for _, tables in night_of(players, most):
            sizes = [len(table) for table in tables]
            assert sorted(player for table in tables for player in table) == list(range(players))
            assert 2 <= min(sizes) <= max(sizes) <= min(most, min(sizes) + 1)
            assert (len(tables) - 1) * most < players


@table_size
def test_repeated_opponents_are_few(most):
    ours = {players: repeats(night_of(players, most)) for players in EVERY_NUMBER}
    drawn = [repeats(simulate(n, most, 3, Random(n), a_random_draw)) for n in EVERY_NUMBER]
    assert sum(ours.values()) < sum(drawn) / 10
    # With fewer tables than a table has seats, some who sat together must meet again.
    assert all(ours[players] <= 2 for players in EVERY_NUMBER if players > most * (most - 1))
    assert not any(ours[players] for players in EVERY_NUMBER if players >= 20)


@table_size
def test_players_sit_near_their_standing(most):
    for players in range(32, 65):
        for ranked, tables in night_of(players, most):
            sitting = [player for table in tables for player in table]
            moved = [abs(sitting.index(player) - rank) for rank, player in enumerate(ranked)]
            assert sum(moved) / players < most


def test_those_who_have_not_met_sit_by_standing_alone():
    assert seat([7, 3, 5, 1, 2, 6, 4], 4, earlier=[]) == [(7, 3, 5, 1), (2, 6, 4)]


def test_the_nearest_in_standing_moves_up_to_part_two_who_have_met():
    assert seat(range(1, 10), 3, earlier=[(1, 3)]) == [(1, 2, 4), (3, 5, 6), (7, 8, 9)]


def test_four_players_at_tables_of_two_each_meet_all_three_others():
    for seed in range(20):
        assert repeats(simulate(4, 3, 3, Random(seed))) == 0


@table_size
def test_a_night_that_has_shrunk_to_two_or_three_has_one_table(most):
    for players in (2, 3):
        assert Counter(map(len, seat(range(players), most, [(0, 1)]))) == {players: 1}
