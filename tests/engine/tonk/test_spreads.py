from itertools import combinations
from random import Random

import pytest

from engine.cards import DECK, write_cards
from engine.errors import Common
from engine.tonk.moves import Refused, Spread
from tests.engine.by_the_book import is_spread
from tests.engine.tonk.table import after_drawing, play, refusal, spreads


@pytest.mark.parametrize("cards", ["7C 7D 7H", "7C 7D 7H 7S"])
def test_three_or_four_cards_of_one_rank_are_a_spread(cards):
    assert spreads(play(after_drawing(cards), f"spread {cards}")) == [cards]


@pytest.mark.parametrize("cards", ["4H 5H 6H", "9H TH JH QH KH"])
def test_three_or_more_consecutive_cards_of_one_suit_are_a_spread(cards):
    assert spreads(play(after_drawing(cards), f"spread {cards}")) == [cards]


def test_the_cards_of_a_spread_come_in_any_order():
    assert spreads(play(after_drawing("4H 5H 6H"), "spread 6H 4H 5H")) == ["4H 5H 6H"]


def test_the_ace_is_low_only():
    deal = after_drawing("AH 2H 3H QH KH")
    assert spreads(play(deal, "spread AH 2H 3H")) == ["AH 2H 3H"]
    assert refusal(deal, "spread QH KH AH") is refusal(deal, "spread KH AH 2H") is Refused.ACE_HIGH


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("4H 5H", Refused.TOO_FEW),
        ("4H 5H 6C", Refused.MIXED),
        ("4H 5H 7H", Refused.GAP),
        ("4H 5H 6H", Common.NOT_HELD),
        ("4H 4H 4H", Common.REPEATED),
    ],
)
def test_anything_else_is_refused_for_its_own_reason(cards, reason):
    assert refusal(after_drawing("4H 5H 6C 7H"), f"spread {cards}") is reason


def test_spreads_are_numbered_from_one_as_they_are_laid():
    deal = play(after_drawing("2C 2D 2H 2S", ["5H 6H 7H"]), "spread 2C 2D 2H", "hit 2 2S")
    assert spreads(deal) == ["5H 6H 7H", "2C 2D 2H 2S"]


@pytest.mark.parametrize("few", [DECK[:12], DECK[-12:], DECK[::4], DECK[::2][:12]])
def test_every_spread_of_a_hand_that_is_rich_in_them_is_listed(few):
    rng = Random(1)
    for _ in range(200):
        hand = sorted(rng.sample(few, 6))
        some = [cards for size in range(7) for cards in combinations(hand, size)]
        legal = after_drawing(write_cards(hand)).legal()
        listed = [move.cards for move in legal if isinstance(move, Spread)]
        assert sorted(listed) == sorted(filter(is_spread, some))
