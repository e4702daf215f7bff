import pytest

from engine.cards import read_cards
from engine.tunge.combinations import in_laying_order, turned
from engine.tunge.moves import Play, Refused
from tests.engine.helpers import dealt
from tests.engine.tunge.table import cards, play, position, ranks, refusal


def is_laid(text):
    return ranks(play(position([text, "J"]), text).pile) == text


def why_not(text):
    return refusal(position([text, "J"]), text)


@pytest.mark.parametrize("run", ["4 5", "7 8 9", "8 7 6"])
def test_a_run_is_two_or_more_consecutive_ranks_upwards_or_downwards(run):
    assert is_laid(run)


@pytest.mark.parametrize("alike", ["4 4", "J J J", "A A"])
def test_two_or_more_cards_of_one_rank_are_a_combination(alike):
    assert is_laid(alike)


@pytest.mark.parametrize("led", ["A 6", "A K"])
def test_an_ace_leads_any_one_card(led):
    assert is_laid(led)


@pytest.mark.parametrize("led", ["A 6 7", "A 6 6 6", "A A J", "A A 5 6 7"])
def test_an_ace_leads_any_combination_even_one_led_by_an_ace(led):
    assert is_laid(led)


def test_suits_never_matter_and_equal_ranks_come_in_any_order():
    for laid in map(read_cards, ["2H 3C 4H", "2C 2H", "2H 2C", "AH AC 6H"]):
        assert dealt("tunge").play(Play(laid)).pile == laid


@pytest.mark.parametrize("single", ["7", "A"])
def test_a_single_card_is_never_a_combination(single):
    assert why_not(single) is Refused.SINGLE


def test_aces_are_always_laid_first():
    assert is_laid("A Q K")
    assert is_laid("A K Q")
    assert why_not("Q K A") is why_not("3 2 A") is Refused.ACE_NOT_FIRST


def test_runs_do_not_wrap_round():
    assert why_not("K A 2") is Refused.ACE_NOT_FIRST
    assert why_not("A K 2") is Refused.GAP


def test_a_run_has_no_gap_no_double_and_one_direction():
    assert why_not("4 6") is Refused.GAP
    assert why_not("4 4 5") is Refused.MIXED
    assert why_not("5 4 6") is Refused.OUT_OF_ORDER


def test_a_combination_need_not_beat_or_follow_the_one_before():
    assert ranks(play(position(["4 4 9", "J"], previous="J Q K"), "4 4").previous) == "4 4"


def test_the_card_laid_last_lies_on_top():
    deal = position(["6 7 8 K", "J"])
    assert ranks(play(deal, "6 7 8").pile[-1:]) == "8"
    assert ranks(play(deal, "8 7 6").pile[-1:]) == "6"


def test_turning_a_combination_reverses_only_its_run():
    assert ranks(turned(cards("A 5 6 7"))) == "A 7 6 5"
    assert turned(cards("A 5 5")) == cards("A 5 5")


def test_chosen_cards_are_put_aces_first_and_keep_a_downward_run():
    assert ranks(in_laying_order(cards("Q K A"))) == "A Q K"
    assert ranks(in_laying_order(cards("8 7 A 6"))) == "A 8 7 6"
    assert ranks(in_laying_order(cards("7 6 8"))) == "6 7 8"
