import pytest

from engine.tonk.moves import Refused
from tests.engine.tonk.table import after_drawing, play, refusal, spreads


def test_a_hit_adds_one_or_more_cards_to_anybodys_spread():
    deal = play(after_drawing("3H 4H 8H KC", ["5H 6H 7H"]), "hit 1 8H 3H 4H")
    assert spreads(deal) == ["3H 4H 5H 6H 7H 8H"]


def test_a_four_and_then_a_three_both_go_on_five_six_seven():
    deal = after_drawing("3H 4H KC", ["5H 6H 7H"])
    assert refusal(deal, "hit 1 3H") is Refused.DOES_NOT_FIT
    assert spreads(play(deal, "hit 1 4H", "hit 1 3H")) == ["3H 4H 5H 6H 7H"]


def test_where_a_card_fits_a_set_and_a_run_the_player_chooses():
    deal = after_drawing("8H KC", ["5H 6H 7H", "8C 8D 8S"])
    assert spreads(play(deal, "hit 1 8H")) == ["5H 6H 7H 8H", "8C 8D 8S"]
    assert spreads(play(deal, "hit 2 8H")) == ["5H 6H 7H", "8C 8D 8H 8S"]


@pytest.mark.parametrize("card", ["AH", "TC", "JD"])
def test_a_hit_must_leave_a_spread(card):
    assert refusal(after_drawing(card, ["JH QH KH"]), f"hit 1 {card}") is Refused.DOES_NOT_FIT


def test_spreads_are_never_rearranged_even_when_two_runs_meet():
    deal = play(after_drawing("5H KC", ["2H 3H 4H", "6H 7H 8H"]), "hit 1 5H")
    assert spreads(deal) == ["2H 3H 4H 5H", "6H 7H 8H"]


@pytest.mark.parametrize("number", [0, 2])
def test_a_hit_names_a_spread_that_exists(number):
    assert refusal(after_drawing("8H", ["5H 6H 7H"]), f"hit {number} 8H") is Refused.NO_SUCH_SPREAD
