"""The easy computer: draw, lay everything, discard the highest card, knock at 10 or less."""

from engine.tonk.moves import DRAW, KNOCK, Discard, Hit, Move, Spread
from engine.tonk.spreads import count
from engine.tonk.view import View

KNOCKS_AT = 10


def easy(view: View) -> Move:
    legal = view.legal()
    if not view.drawn:
        return KNOCK if KNOCK in legal and count(view.hand) <= KNOCKS_AT else DRAW
    lays = [move for move in legal if isinstance(move, (Spread, Hit))]
    if lays:
        return max(lays, key=lambda move: (len(move.cards), count(move.cards)))
    return Discard(view.hand[-1])
