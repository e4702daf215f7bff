from functools import cache
from itertools import combinations
from random import Random

from engine.cards import DECK, without
from engine.tunge import plan
from engine.tunge.plan import stranded
from tests.engine.by_the_book import is_combination
from tests.engine.tunge.table import cards, ranks


@cache
def fewest_left(hand):
    """The lowest card either stays, or goes in some combination with other cards."""
    if not hand:
        return 0
    first, rest = hand[0], hand[1:]
    ways = [1 + fewest_left(rest)]
    for size in range(1, len(rest) + 1):
        for others in set(combinations(rest, size)):
            if is_combination((first, *others)):
                left = list(rest)
                for rank in others:
                    left.remove(rank)
                ways.append(fewest_left(tuple(left)))
    return min(ways)


def test_the_plan_strands_as_few_cards_as_trying_every_arrangement():
    rng = Random(1)
    for _ in range(1000):
        hand = tuple(sorted(rng.sample(DECK[: rng.choice([20, 32, 52])], rng.randint(1, 11))))
        left = stranded(hand)
        assert len(left) == fewest_left(tuple(card.rank for card in hand)), hand
        assert fewest_left(tuple(card.rank for card in hand if card not in left)) == 0, hand


def test_an_ace_takes_out_the_highest_lone_card():
    assert ranks(stranded(cards("A 3 7 8 Q"))) == "3"


def test_a_pair_is_split_to_make_two_runs():
    assert stranded(cards("4 5 5 6")) == ()


def test_what_a_huge_hand_strands_is_found_without_a_long_search():
    plan.plan.cache_clear()
    plan._arranged.cache_clear()
    for first in range(4, 48):
        assert stranded(without(DECK, DECK[first : first + 2])) == ()
    assert plan._arranged.cache_info().misses < 5_000
