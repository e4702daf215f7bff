"""The hard computer: it tries each promising move in imagined deals, and plays those out.

Only IEEE arithmetic, `fsum` and `sqrt` touch the figures, so they are the same on every machine.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from random import Random

from engine.game import Game, Move, Outcome, Study, View

BATCH = 8
"""Imagined deals between two looks at the totals."""
HEAD_START = 2
"""The normal computer's move starts this many wins ahead, so that mere luck seldom beats it."""
BEATEN = 1.9
"""A move drops out when it trails the leader by this many standard errors."""


def search(game: Game, view: View, rng: Random) -> Move:
    study = game.study(view)
    worths: dict[Move, list[float]] = {move: [] for move in study.moves}
    leader = usual = study.moves[0]
    head_start = HEAD_START * study.win

    def total(move: Move) -> float:
        return fsum(worths[move]) + (head_start if move == usual else 0)

    def in_the_race(move: Move) -> bool:
        luck = noise(worths[leader], worths[move])
        return total(leader) - total(move) < BEATEN * sqrt(luck * luck + head_start**2 / 4)

    playouts = study.playouts
    while len(worths) > 1 and (playouts := playouts - BATCH * len(worths)) >= 0:
        for _ in range(BATCH):
            # Every move meets the same cards, so most of the luck cancels out.
            deal = game.imagine(view, rng)
            for move, found in worths.items():
                found.append(_worth(study, study.play_out(deal.play(move)), view.seat))
        leader = max(worths, key=total)
        worths = {move: found for move, found in worths.items() if in_the_race(move)}
    return leader


def noise(these: Sequence[float], those: Sequence[float]) -> float:
    """The standard error of the difference between the totals of two paired samples."""
    gaps = [this - that for this, that in zip(these, those, strict=True)]
    mean = fsum(gaps) / len(gaps)
    return sqrt(fsum([(gap - mean) * (gap - mean) for gap in gaps]) * len(gaps) / (len(gaps) - 1))


def _worth(study: Study, outcome: Outcome, seat: int | None) -> float:
    won = study.win / len(outcome.winners) if seat in outcome.winners else 0
    return study.gain(outcome) + won
