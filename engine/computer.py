"""The computer players. Each gets its seat's view and nothing else."""

from engine.game import Game, Move, View
from engine.judge import Totals, best_line
from engine.match import Match

LEVELS = ("easy", "normal", "hard")


def choose(game: Game, view: View, level: str, *, totals: Totals = None) -> Move:
    """The level's move, which is always the same for one view. Only `hard` weighs the totals."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level[:40]!r}; there are {', '.join(LEVELS)}")
    if view.turn is None or view.turn != view.seat:
        raise ValueError("it is not this seat's turn")
    if level == "easy":
        return game.easy(view)
    if level == "normal":
        return game.normal(view)
    return best_line(game, view, totals).moves[0]


def par(start: Match, seat: int) -> tuple[int, ...]:
    """What `hard` scores in each deal of a match, from this seat, against `normal` computers."""
    match = played_out(start, seat)
    while not match.over:
        match = played_out(match.next_deal(), seat)
    return tuple(deal.outcome.scores[seat] for deal in match.finished)


def played_out(match: Match, seat: int) -> Match:
    """The match once `hard` in this seat, and `normal` in the others, have finished its deal."""
    while (turn := match.deal.turn) is not None:
        level, view = "hard" if turn == seat else "normal", match.deal.view(turn)
        match = match.play(choose(match.game, view, level, totals=match.deciding_totals))
    return match
