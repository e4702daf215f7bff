import pytest

from engine.tunge.moves import DRAW, PASS
from tests.engine.tunge.table import endgame, play, position, ranks


@pytest.mark.parametrize(
    ("previous", "played", "picked_up"),
    [
        ("4 5 6 7 8", "7 8 9", 2),
        ("8 7 6", "7 7", 1),
        ("A 5", "A J", 1),
        ("7 7", "7 7", 2),
        ("7 7", "8 9", 0),
    ],
)
def test_the_next_player_picks_up_a_card_for_each_pair_of_ranks(previous, played, picked_up):
    before = position([f"{played} K", "Q"], previous)
    deal = play(before, played)
    assert set(deal.hands[1]) == {*before.hands[1], *before.stock[:picked_up]}
    assert deal.stock == before.stock[picked_up:]


def test_after_a_pick_up_the_player_takes_a_normal_turn():
    deal = play(position(["7 8 K", "Q", "J"], previous="6 7", stock="K 2"), "7 8")
    assert deal.turn == 1
    assert ranks(play(deal, "Q K").previous) == "Q K"


def test_the_new_combination_becomes_the_previous_one():
    deal = play(position(["9 10 K", "4 5 K", "J"], previous="4 5"), "9 10", "4 5")
    assert ranks(deal.hands[2]) == "J"


def test_the_previous_combination_outlasts_draws_even_for_whoever_laid_it():
    deal = play(position(["4 5 5 6 K", "J"], stock="9 Q 2"), "4 5").play(DRAW)
    assert ranks(play(deal, "5 6").hands[1]) == "9 J Q"


def test_the_previous_combination_outlasts_passes():
    deal = endgame(["J", "5 6 K"], previous="4 5").play(PASS)
    assert ranks(play(deal, "5 6").hands[0]) == "6 J"


def test_with_pickup_ends_turn_whoever_picks_up_loses_that_turn():
    deal = play(position(["7 8 K", "Q", "J"], previous="6 7", pickup_ends_turn=True), "7 8")
    assert (ranks(deal.hands[1]), deal.turn) == ("2 Q", 2)


def test_with_pickup_ends_turn_no_turn_is_lost_without_a_pick_up():
    assert play(position(["7 8 K", "Q", "J"], pickup_ends_turn=True), "7 8").turn == 1


def test_a_lost_turn_is_not_a_pass():
    deal = play(endgame(["7 8 K", "Q"], previous="6 7", pickup_ends_turn=True), "7 8")
    deal = deal.play(PASS)
    assert deal.turn == 1
    assert deal.play(PASS).outcome.ending == "blocked"
