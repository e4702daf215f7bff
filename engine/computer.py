"""The computer players. Each gets its seat's view and nothing else."""

from random import Random

from engine.game import Game, Move, View
from engine.match import Match
from engine.search import search

LEVELS = ("easy", "normal", "hard")


def choose(game: Game, view: View, level: str, seed: int) -> Move:
    """The level's move. The same view, level and seed give the same move anywhere."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level[:40]!r}; there are {', '.join(LEVELS)}")
    if view.turn is None or view.turn != view.seat:
        raise ValueError("it is not this seat's turn")
    if level == "easy":
        return game.easy(view)
    if level == "normal":
        return game.normal(view)
    return search(game, view, Random(seed))


def par(start: Match, seat: int) -> tuple[int, ...]:
    """What `hard` scores in each deal of a match, from this seat, against `normal` computers."""
    match = start
    while not match.over:
        if (turn := match.deal.turn) is None:
            match = match.next_deal()
        else:
            level = "hard" if turn == seat else "normal"
            match = match.play(choose(match.game, match.deal.view(turn), level, 0))
    return tuple(deal.outcome.scores[seat] for deal in match.finished)
