"""A second look at a move, judged only by what the player could see."""

from math import fsum
from random import Random

from msgspec import Struct

from engine.game import Game, Move, View
from engine.search import noise, search

SURE = 2.5
"""A loss counts when it exceeds this many standard errors."""


class Moment(Struct, frozen=True):
    better: Move
    cost: float
    """The points that the move made is estimated to have lost."""


def doubtful(game: Game, view: View, made: Move) -> bool:
    """Whether the decision deserves a `second_guess`: the normal computer would do otherwise."""
    return made != game.normal(view)


def second_guess(game: Game, view: View, made: Move, seed: int) -> Moment | None:
    """The hard computer's move for this seed, if it gains more points than luck explains."""
    rng = Random(seed)
    better = search(game, view, rng)
    if better == made:
        return None
    # The deals that picked the better move flatter it, so fresh ones measure it.
    study = game.study(view)
    deals = [game.imagine(view, rng) for _ in range(study.playouts // 6)]
    if_better, if_made = (
        [study.gain(study.play_out(deal.play(move))) for deal in deals] for move in (better, made)
    )
    lost = fsum(if_better) - fsum(if_made)
    return Moment(better, lost / len(deals)) if lost > SURE * noise(if_better, if_made) else None
