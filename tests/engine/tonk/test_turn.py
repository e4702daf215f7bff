import pytest

from engine.cards import DECK, read_cards, write_cards
from engine.errors import Common
from engine.tonk.moves import Refused
from engine.tonk.spreads import count
from tests.engine.helpers import dealt
from tests.engine.tonk.table import play, position, refusal, spreads

START = position(["4H 5H 6H 7H 9C", "2C"], stock="KS QS", pile="3D KD")


def test_each_player_gets_five_cards_and_the_next_card_starts_the_pile():
    deal = dealt("tonk", players=3, dealer=2)
    assert deal.hands == (DECK[0:15:3], DECK[1:15:3], DECK[2:15:3])
    assert (deal.pile, deal.stock, deal.turn) == (DECK[15:16], DECK[16:], 0)


@pytest.mark.parametrize(("hand", "total"), [("AC", 1), ("JC QC KC", 30), ("2C 7D TH", 19)])
def test_an_ace_counts_one_a_court_card_ten_and_the_others_their_number(hand, total):
    assert count(read_cards(hand)) == total


def test_a_draw_takes_the_top_of_the_stock():
    deal = play(START, "draw")
    assert (write_cards(deal.hands[0]), write_cards(deal.stock)) == ("4H 5H 6H 7H 9C KS", "QS")


def test_a_take_takes_the_top_of_the_pile():
    deal = play(START, "take")
    assert (write_cards(deal.hands[0]), write_cards(deal.pile)) == ("4H 5H 6H 7H 9C KD", "3D")


@pytest.mark.parametrize("move", ["discard 9C", "spread 4H 5H 6H", "hit 1 7H"])
def test_nothing_is_laid_or_discarded_before_drawing(move):
    assert refusal(START, move) is Refused.DRAW_FIRST


@pytest.mark.parametrize("move", ["draw", "take"])
def test_a_turn_has_one_draw_or_take(move):
    assert refusal(play(START, "draw"), move) is Refused.ALREADY_DREW


def test_a_knock_is_allowed_only_before_drawing():
    assert play(START, "knock").outcome
    assert refusal(play(START, "take"), "knock") is Refused.KNOCK_AFTER_DRAW


def test_spreads_and_hits_go_on_until_a_discard_ends_the_turn():
    deal = play(START, "draw", "spread 4H 5H 6H", "hit 1 7H")
    assert (spreads(deal), deal.turn) == (["4H 5H 6H 7H"], 0)
    deal = play(deal, "discard 9C")
    assert (write_cards(deal.pile), deal.turn) == ("3D KD 9C", 1)


def test_the_card_just_taken_may_be_discarded():
    assert play(START, "take", "discard KD").pile == START.pile


def test_only_a_card_in_the_hand_is_discarded():
    assert refusal(play(START, "draw"), "discard 2C") is Common.NOT_HELD


def test_a_card_drawn_is_seen_by_its_drawer_alone_and_a_card_taken_by_all():
    drawn, taken = play(START, "draw"), play(START, "take")
    assert [str(drawn.view(seat).events[-1].card) for seat in (0, 1, None)] == [
        "KS",
        "None",
        "None",
    ]
    assert {str(taken.view(seat).events[-1].card) for seat in (0, 1, None)} == {"KD"}
