"""How a whole hand can be shed, and which cards that leaves stranded. Plans are of ranks alone."""

from functools import lru_cache

from msgspec import Struct

from engine.cards import ACE, Cards, ranks_of

BIG_HAND = 16


class Plan(Struct, frozen=True, gc=False):
    """A hand's ranks, arranged as its aces, its combinations and its lone cards."""

    aces: int
    groups: tuple[bytes, ...]
    """The runs and sets."""
    lone: bytes
    """The ranks that fit none of them, lowest first."""

    @property
    def stranded(self) -> bytes:
        """Each ace leads one lone card out, and any ace to spare leads a combination."""
        if not self.groups and not self.lone:
            return bytes([ACE]) if self.aces == 1 else b""
        return self.lone[: max(0, len(self.lone) - self.aces)]

    @property
    def plays(self) -> int:
        """The turns that it takes to shed the hand, once nothing is stranded."""
        return len(self.groups) + len(self.lone) or min(self.aces, 1)


def stranded(hand: Cards) -> Cards:
    """The cards left over when as much of the hand as possible is arranged in combinations."""
    last_of_rank = {card.rank: card for card in hand}
    return tuple(last_of_rank[rank] for rank in plan(thinned(ranks_of(hand))).stranded)


def thinned(ranks: bytes) -> bytes:
    """A big hand without each rank's fourth card, which strands nothing and slows the planning."""
    if len(ranks) <= BIG_HAND:
        return ranks
    return bytes(r for at, r in enumerate(ranks) if r == ACE or at < 3 or ranks[at - 3] != r)


def burden(hand: Cards) -> int:
    """Roughly the turns that a hand needs to go out."""
    planned = plan(ranks_of(hand))
    return planned.plays + len(planned.stranded)


@lru_cache(maxsize=4096)
def plan(ranks: bytes) -> Plan:
    """Sorted ranks arranged for the fewest, then lowest, lone ones; then the fewest plays."""
    aces = start = ranks.count(ACE)
    groups: tuple[bytes, ...] = ()
    lone = b""
    # No combination crosses a missing rank, so each stretch between gaps is arranged by itself.
    for end in range(aces + 1, len(ranks) + 1):
        if end == len(ranks) or ranks[end] - ranks[end - 1] > 1:
            stretch = _arranged(ranks[start:end])
            groups += stretch.groups
            lone += stretch.lone
            start = end
    return Plan(aces, groups, lone)


@lru_cache(maxsize=16_384)
def _arranged(ranks: bytes) -> Plan:
    """The lowest rank is lone, or a set, or begins a run."""
    if not ranks:
        return Plan(0, (), b"")
    run, rest = ranks[:1], ranks[1:]
    held = ranks.count(run)
    ways = [(ranks[:held], ranks[held:])]
    while (place := rest.find(run[-1] + 1)) >= 0:
        run += rest[place : place + 1]
        rest = rest[:place] + rest[place + 1 :]
        ways.append((run, rest))
    return min([_beginning(first, _arranged(rest)) for first, rest in reversed(ways)], key=_cost)


def _beginning(first: bytes, rest: Plan) -> Plan:
    if len(first) == 1:
        return Plan(0, rest.groups, first + rest.lone)
    return Plan(0, (first, *rest.groups), rest.lone)


def _cost(way: Plan) -> tuple[int, int, int]:
    return len(way.lone), sum(way.lone), len(way.groups)
