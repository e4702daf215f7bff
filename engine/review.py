"""A second look at a move, judged only by what the player could see."""

from random import Random
from statistics import fmean, stdev

from msgspec import Struct

from engine.game import Game, Move, View
from engine.search import SAMPLES, search, try_out


class Moment(Struct, frozen=True):
    better: Move
    cost: float
    """The points that the move made is estimated to have lost."""


def doubtful(game: Game, view: View, made: Move) -> bool:
    """Whether the decision deserves a `second_guess`."""
    return len(view.legal()) > 1 and made != game.normal(view)


def second_guess(game: Game, view: View, made: Move, seed: int) -> Moment | None:
    """The hard computer's move, if it is better than the one made by more than the noise."""
    rng = Random(seed)
    better = search(game, view, rng)
    if better == made:
        return None
    gains = [a - b for a, b in zip(*try_out(game, view, [better, made], SAMPLES, rng), strict=True)]
    cost = fmean(gains)
    return Moment(better, cost) if cost > 2 * stdev(gains) / SAMPLES**0.5 else None
