"""The one judge of moves. The hard computer, the hint and the review all rest on it.

It sees one seat's view, and the same view always gets the same judgement.
"""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

from engine.game import Game, Line, Move, View
from engine.match import merit
from engine.network import Forecast

MATCH_WEIGHT, DEAL_WEIGHT = 1.5, 0.25
"""In a match's last deal, what the final places count for, and what the deal itself still does."""

Totals = Sequence[int] | None
"""Each seat's total before the deal, if it is the match's last; otherwise None."""


def best_line(game: Game, view: View, totals: Totals = None, first: Move | None = None) -> Line:
    """The best way to play the rest of the turn; or the best that begins with the move `first`.

    Once the line's first move is made, the rest of it is the best line again, unless that move
    drew a new card. So a reason that looks ahead agrees with the hints that follow.
    """
    study = game.study(view)
    foresee = cache(game.network.foresee)
    lines = []
    for move in study.moves if first is None else [first]:
        for option in study.options(move):
            forecast = foresee(option.facts)
            win, points = 1.0 if option.sure else forecast.win, forecast.points
            worth = win + points / game.network.win_points
            if totals is not None:
                ahead = _share_ahead(game, view, totals, forecast)
                worth = MATCH_WEIGHT * ahead + DEAL_WEIGHT * worth
            lines.append(Line(option.moves, option.sure, win, points, worth))
    return min(lines, key=_rank)


def _rank(line: Line) -> tuple[int, float, int, list[str]]:
    """A certain win comes first. Ties go to the fewest moves, and then by notation."""
    return -line.sure, 0 if line.sure else -line.worth, len(line.moves), list(map(str, line.moves))


def _share_ahead(game: Game, view: View, totals: Sequence[int], forecast: Forecast) -> float:
    """The share of its rivals that the seat can expect to end the match ahead of. A tie is half."""
    assert view.seat is not None
    own, *rivals = (*totals[view.seat :], *totals[: view.seat])
    return fmean(
        forecast.beats(rival, merit(game, total - own) + half)
        for rival, total in enumerate(rivals)
        for half in (-0.5, 0.5)
    )
