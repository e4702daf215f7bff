"""The hard computer: try each promising move in imagined deals, and play those out."""

from collections.abc import Sequence
from random import Random

from engine.game import Deal, Game, Move, View
from engine.match import merit

SAMPLES = 8


def search(game: Game, view: View, rng: Random) -> Move:
    moves = list(dict.fromkeys([game.normal(view), game.easy(view)]))
    if len(moves) == 1:
        return moves[0]
    totals = [sum(leads) for leads in try_out(game, view, moves, SAMPLES, rng)]
    return moves[totals.index(max(totals))]


def try_out(
    game: Game, view: View, moves: Sequence[Move], samples: int, rng: Random
) -> list[list[float]]:
    assert view.seat is not None
    deals = [game.imagine(view, rng) for _ in range(samples)]
    return [[_play_out(game, deal.play(move), view.seat) for deal in deals] for move in moves]


def _play_out(game: Game, deal: Deal, seat: int) -> float:
    while deal.outcome is None:
        deal = deal.play(game.normal(deal.view(deal.turn)))
    return merit(game, deal.outcome.scores[seat])
