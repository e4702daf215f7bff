"""Who sits with whom in a round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, permutations

Seating = list[tuple[int, ...]]
"""The players' ids, table by table."""


def table_sizes(players: int, most: int) -> list[int]:
    """As few tables as will seat everyone, as even as can be, the larger first."""
    tables = -(-players // most)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def in_order(players: Sequence[int], most: int) -> Seating:
    """Fill the tables from the first, with the players as they come."""
    waiting = iter(players)
    return [tuple(islice(waiting, size)) for size in table_sizes(len(players), most)]


def seat(ranked: Sequence[int], most: int, earlier: Iterable[Sequence[int]]) -> Seating:
    """Seat players near their rank, and apart from those whom they met at the `earlier` tables.

    It fills the tables by rank. Then two players swap for as long as that leaves fewer repeated
    opponents, or as many with the two nearer to their ranks. The nearest swaps are tried first.
    """
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for past in earlier:
        for one, other in permutations(past, 2):
            met[one][other] += 1
    tables = [list(table) for table in in_order(ranked, most)]
    home = {player: number for number, table in enumerate(tables) for player in table}

    def cost(player: int, number: int, in_place_of: int) -> int:
        known = met[player]
        repeats = sum(known.get(other, 0) for other in tables[number] if other != in_place_of)
        # One repeat outweighs the farthest that two players can be moved.
        return repeats * 2 * len(tables) ** 2 + (number - home[player]) ** 2

    def swap(upper: int, lower: int) -> bool:
        for high, one in reversed(list(enumerate(tables[upper]))):
            for low, other in enumerate(tables[lower]):
                before = cost(one, upper, one) + cost(other, lower, other)
                if before and cost(one, lower, other) + cost(other, upper, one) < before:
                    tables[upper][high], tables[lower][low] = other, one
                    return True
        return False

    pairs = [(n, n + gap) for gap in range(1, len(tables)) for n in range(len(tables) - gap)]
    swaps = 1
    while swaps:
        swaps = sum(swap(upper, lower) for upper, lower in pairs)
    return [tuple(table) for table in tables]
