"""Which cards make a combination, and how two combinations pair off."""

from functools import lru_cache

from engine.cards import ACE, KING, Card, Cards, ranks_of
from engine.tunge.moves import Refused

WORTH = bytes(11 if rank == ACE else min(rank, 10) for rank in range(256))
"""Each rank's points."""


def after_aces(cards: Cards) -> Cards:
    """What follows the leading aces."""
    for place, card in enumerate(cards):
        if card.rank != ACE:
            return cards[place:]
    return ()


def fault(cards: Cards) -> Refused | None:
    """Why the cards, in this order, are no combination; None if they are one."""
    return _fault(ranks_of(cards))


@lru_cache(maxsize=1024)
def _fault(laid: bytes) -> Refused | None:
    if len(laid) < 2:
        return Refused.SINGLE
    ranks = list(laid.lstrip(bytes([ACE])))
    different = set(ranks)
    if len(different) <= 1:
        return None
    if ACE in different:
        return Refused.ACE_NOT_FIRST
    if len(different) < len(ranks):
        return Refused.MIXED
    upwards = sorted(ranks)
    if upwards[-1] - upwards[0] >= len(ranks):
        return Refused.GAP
    return None if ranks in (upwards, upwards[::-1]) else Refused.OUT_OF_ORDER


def combinations(hand: Cards) -> list[Cards]:
    """One combination for each different sequence of ranks, from the first cards of each rank."""
    of_rank: list[Cards] = [()] * (KING + 1)
    for card in hand:
        of_rank[card.rank] += (card,)
    aces = of_rank[ACE]
    plain: list[Cards] = []
    singles: list[Cards] = []
    runs: list[Cards] = []
    for cards in of_rank[ACE + 1 :]:
        if not cards:
            runs = []
            continue
        first = cards[:1]
        singles.append(first)
        runs = [run + first for run in runs]
        for run in runs:
            plain += run, run[::-1]
        runs.append(first)
        for size in range(2, len(cards) + 1):
            plain.append(cards[:size])
    found = plain.copy()
    for size in range(1, len(aces) + 1):
        lead = aces[:size]
        if size > 1:
            found.append(lead)
        found += [lead + rest for rest in singles + plain]
    return found


def paired(cards: Cards, previous: Cards) -> Cards:
    """Those of the cards that pair off by rank, one against one, with the previous combination."""
    unpaired = [card.rank for card in previous]
    pairs: list[Card] = []
    for card in cards:
        if card.rank in unpaired:
            unpaired.remove(card.rank)
            pairs.append(card)
    return tuple(pairs)


def is_repeat(cards: Cards, previous: Cards) -> bool:
    return len(cards) <= len(previous) and len(paired(cards, previous)) == len(cards)


def turned(cards: Cards) -> Cards:
    """The combination with its run laid the other way; any other combination as it is."""
    rest = after_aces(cards)
    if len(rest) < 2 or rest[0].rank == rest[1].rank:
        return cards
    return cards[: -len(rest)] + rest[::-1]


def in_laying_order(cards: Cards) -> Cards:
    """Aces first, then the rest as they are if they run downwards, and otherwise upwards."""
    aces = tuple(card for card in cards if card.rank == ACE)
    rest = [card for card in cards if card.rank != ACE]
    downwards = sorted(rest, key=lambda card: -card.rank)
    return aces + tuple(rest if rest == downwards else sorted(rest))


def points(cards: Cards) -> int:
    return sum(ranks_of(cards).translate(WORTH))
