import pytest

from engine.tunge.moves import DRAW, PASS, Refused
from tests.engine.helpers import refused
from tests.engine.tunge.table import endgame, play, position, ranks, refusal


def test_there_is_no_drawing_once_the_stock_is_empty():
    assert refused(position(["K", "9"], stock="2").play(DRAW), DRAW) is Refused.NO_STOCK


def test_a_player_may_pass_although_they_could_play():
    before = endgame(["4 5", "9"])
    deal = before.play(PASS)
    assert (deal.hands, deal.turn) == (before.hands, 1)


@pytest.mark.parametrize(("laid", "hand"), [("7 8 9 10", "2 9 10"), ("10 9 8 7", "2 7 8")])
def test_pick_ups_come_off_the_top_of_the_pile(laid, hand):
    deal = play(endgame(["7 8 9 10 K", "2"], previous="5 6 7 8"), laid)
    assert ranks(deal.hands[1]) == hand


def test_when_the_stock_runs_out_during_a_pick_up_the_rest_comes_off_the_pile():
    deal = play(position(["6 7 8 9 K", "2"], previous="6 7 8", stock="Q"), "6 7 8 9")
    assert ranks(deal.hands[1]) == "2 8 9 Q"
    assert (ranks(deal.stock), ranks(deal.pile), ranks(deal.previous)) == ("", "6 7 8 6 7", "6 7")


def test_cards_picked_up_leave_the_previous_combination():
    deal = play(endgame(["7 8 9 10 K", "9 2"], previous="5 6 7 8"), "7 8 9 10")
    assert ranks(deal.previous) == "7 8"
    assert ranks(play(deal, "9 9").hands[0]) == "K"


@pytest.mark.parametrize("laid", ["5 6", "6 7", "5 6 7", "7 6 5"])
def test_a_combination_whose_every_card_pairs_off_is_forbidden(laid):
    assert refusal(endgame(["5 6 7 K", "2"], previous="5 6 7"), laid) is Refused.REPEAT


def test_it_is_forbidden_even_to_go_out():
    assert refusal(endgame(["5 6 7", "2"], previous="5 6 7"), "5 6 7") is Refused.REPEAT


def test_two_sevens_may_go_on_one_since_only_one_pairs_off():
    assert ranks(play(endgame(["7 7 K", "2"], previous="5 6 7"), "7 7").hands[1]) == "2 7"


def test_with_one_card_in_the_stock_every_card_may_still_pair_off():
    deal = play(position(["5 6 7 K", "2"], previous="5 6 7", stock="Q"), "5 6 7")
    assert (ranks(deal.hands[1]), ranks(deal.previous)) == ("2 6 7 Q", "5")
