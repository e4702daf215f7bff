"""The normal computer: it weighs the pile's card, and knocks on a low count."""

from engine.tonk.easy import easy
from engine.tonk.moves import DRAW, KNOCK, TAKE, Move
from engine.tonk.spreads import count
from engine.tonk.view import View


def normal(view: View) -> Move:
    if view.drawn:
        return easy(view)
    if not view.no_knock and count(view.hand) <= 25 - 2 * (view.turns // len(view.held)):
        return KNOCK
    return TAKE if view.pile[-1].rank < min(6, view.hand[-1].rank) else DRAW
