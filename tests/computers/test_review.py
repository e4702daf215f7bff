import pytest
from msgspec.structs import replace

from engine.computer import choose
from engine.review import doubtful, second_guess
from tests.computers.positions import TONK, TUNGE, tonk, tunge


def judged(game, deal, made, seed=0):
    return second_guess(game, deal.view(0), game.read_move(made), seed)


def test_a_missed_win_costs_the_points_that_it_gave_away():
    deal = tunge("5C 6C", "9D 9H", previous="2C 2D", endgame=True)
    moment = judged(TUNGE, deal, "pass")
    assert str(moment.better) == "play 5C 6C"
    assert moment.cost == 18 + 11


def test_a_hopeless_knock_is_found_out():
    deal = tonk("8C 9S TD JH KD")
    assert doubtful(TONK, deal.view(0), TONK.read_move("knock"))
    moment = judged(TONK, deal, "knock")
    assert str(moment.better) == "draw"
    assert 0.5 < moment.cost <= 3


@pytest.mark.parametrize("seed", range(2))
def test_hards_own_move_is_never_faulted(seed):
    view = tonk("2H 3S 5C 8D 9S 9C", drawn=True).view(0)
    assert second_guess(TONK, view, choose(TONK, view, "hard", seed), seed) is None


def test_a_forced_move_is_neither_doubted_nor_faulted():
    deal = tunge("3C 7D QS", "9D 9H")
    assert not doubtful(TUNGE, deal.view(0), TUNGE.read_move("draw"))
    assert judged(TUNGE, deal, "draw") is None


def test_the_same_play_in_other_suits_is_not_faulted():
    deal = tunge("4C 5C 5D 6C", "2D 2H")
    better = str(choose(TUNGE, deal.view(0), "hard", 0))
    assert "5C" in better
    assert judged(TUNGE, deal, better.replace("5C", "5D")) is None


def test_a_difference_within_the_noise_is_not_shown():
    deal = tonk("AC 2D 3H 5S KC KD", top="KH KS", drawn=True)
    assert [judged(TONK, deal, f"discard K{suit}") for suit in "CD"] == [None, None]


def test_a_move_is_judged_without_the_hidden_cards():
    deal = tonk("8C 9S TD JH KD")
    other = replace(deal, stock=deal.stock[::-1])
    assert judged(TONK, deal, "knock") == judged(TONK, other, "knock") is not None
