"""What a table gives each player, and the standings that follow."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct


class Finish(Struct, frozen=True):
    """How one player finished at one table."""

    player_id: int
    place: int | None
    """None for someone who had left, or was away, at the end."""
    merit: int
    """Their score with the cards, turned so that more is better."""


class NightLine(Struct, frozen=True):
    """One player's line in the standings."""

    rank: int
    player_id: int
    points: Fraction
    opponents: Fraction
    """The mean points of the opponents whom they have met."""
    merit: int


def shares(places: Sequence[int | None]) -> list[Fraction]:
    """The share of their opponents that each finished ahead of, a tie being half.

    Those without a place are behind all the others and get nothing, so walking off never pays.
    """

    def share(own: int) -> Fraction:
        ahead = sum(other is None or other > own for other in places)
        return Fraction(2 * ahead + places.count(own) - 1, 2 * (len(places) - 1))

    return [Fraction(0) if place is None else share(place) for place in places]


def standings(players: Sequence[int], tables: Iterable[Sequence[Finish]]) -> list[NightLine]:
    """These players by points, then by their opponents' points, then by the cards' score.

    Players who are level on all three share a rank, and keep the order in which they were given.
    """
    points: defaultdict[int, Fraction] = defaultdict(Fraction)
    merits: defaultdict[int, int] = defaultdict(int)
    met: defaultdict[int, list[int]] = defaultdict(list)
    for table in tables:
        for own, share in zip(table, shares([each.place for each in table]), strict=True):
            points[own.player_id] += share
            merits[own.player_id] += own.merit
            met[own.player_id] += [other.player_id for other in table if other is not own]

    def figures(player: int) -> tuple[Fraction, Fraction, int]:
        opponents = sum((points[other] for other in met[player]), Fraction(0))
        return points[player], opponents / max(1, len(met[player])), merits[player]

    scored = {player: figures(player) for player in players}
    ranks: dict[tuple[Fraction, Fraction, int], int] = {}
    return [
        NightLine(ranks.setdefault(scored[player], number), player, *scored[player])
        for number, player in enumerate(sorted(players, key=scored.__getitem__, reverse=True), 1)
    ]
