"""Which cards make a spread, and which can be added to one."""

from functools import cache
from itertools import combinations

from engine.cards import ACE, DECK, KING, Cards, joined
from engine.tonk.moves import Refused

_STEP = 4
"""From a card to the next of its suit."""
VALUE = bytes(min(number // 4, 10) for number in range(256))
"""What each card counts."""


def count(cards: Cards) -> int:
    return sum(bytes(cards).translate(VALUE))


def fault(cards: Cards) -> Refused | None:
    """Why the cards, in card order, are no spread; None if they are one."""
    if len(cards) < 3:
        return Refused.TOO_FEW
    low, high = cards[0], cards[-1]
    if low.rank == high.rank:
        return None
    if any(card.suit != low.suit for card in cards):
        return Refused.MIXED
    if high.rank - low.rank == len(cards) - 1:
        return None
    return Refused.ACE_HIGH if (low.rank, high.rank) == (ACE, KING) else Refused.GAP


def spreads_in(hand: Cards) -> list[Cards]:
    """Every spread that the hand can lay, each in card order."""
    found: list[Cards] = []
    for place, card in enumerate(hand[:-2]):
        if hand[place + 2].rank == card.rank:
            others = [other for other in hand[place + 1 :] if other.rank == card.rank]
            found += [(card, *rest) for size in (2, 3) for rest in combinations(others, size)]
        if card + _STEP in hand and card + 2 * _STEP in hand:
            run: Cards = (card,)
            for other in hand[place + 1 :]:
                if other == run[-1] + _STEP:
                    run += (other,)
            found += [run[:size] for size in range(3, len(run) + 1)]
    return found


@cache
def fitting(spread: Cards) -> Cards:
    """The cards that could each be hit onto the spread."""
    low, high = spread[0], spread[-1]
    if low.rank == high.rank:
        first = low - low.suit - DECK[0]
        return tuple([card for card in DECK[first : first + 4] if card not in spread])
    ends = (low - _STEP, high + _STEP)
    return tuple([DECK[end - DECK[0]] for end in ends if DECK[0] <= end <= DECK[-1]])


def _completing(pair: Cards) -> Cards:
    return tuple(card for card in DECK if card not in pair and not fault(joined(pair, (card,))))


OUTS = {
    pair: outs
    for pair in combinations(DECK, 2)
    if pair[1] - pair[0] <= 2 * _STEP and (outs := _completing(pair))
}
"""For each two connected cards, in card order, those that would make them a spread."""
