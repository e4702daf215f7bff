"""How a whole hand can be shed, and which cards that leaves stranded."""

from functools import lru_cache

from engine.cards import ACE, KING, Cards

_Ranks = tuple[int, ...]


def stranded(hand: Cards) -> Cards:
    """The cards left over when as much of the hand as possible is arranged in combinations."""
    counts = [0] * (KING + 1)
    for card in hand:
        counts[card.rank] += 1
    if len(hand) == 1:
        return hand
    lone = _left_over(tuple(counts[ACE + 1 :]))
    # Each ace leads one lone card out, and any ace to spare leads a combination.
    lone = lone[: max(0, len(lone) - counts[ACE])]
    last_of_rank = {card.rank: card for card in hand}
    return tuple(last_of_rank[rank] for rank in lone)


@lru_cache(maxsize=16_384)
def _left_over(counts: tuple[int, ...]) -> _Ranks:
    """The fewest, then lowest, ranks that fit no run or set. `counts` ends with the kings."""
    if not counts:
        return ()
    held, rest = counts[0], counts[1:]
    if not held:
        return _left_over(rest)
    ways = [_left_over(rest) if held > 1 else (KING - len(rest), *_left_over(rest))]
    # Any longer run splits into runs of two and three.
    for length in (2, 3):
        if len(counts) >= length and all(counts[:length]):
            ways.append(_left_over(tuple(n - 1 for n in counts[:length]) + counts[length:]))
    return min(ways, key=lambda ranks: (len(ranks), sum(ranks)))
