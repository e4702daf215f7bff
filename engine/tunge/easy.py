"""The easy computer: the most cards, then the most points."""

from engine.tunge.combinations import points
from engine.tunge.moves import Move, Play
from engine.tunge.view import View


def easy(view: View) -> Move:
    return max(view.legal(), key=_sheds)


def _sheds(move: Move) -> tuple[int, int]:
    return (len(move.cards), points(move.cards)) if isinstance(move, Play) else (0, 0)
