"""What can truly be said in favour of a move of Tunge."""

from enum import Enum, auto

from engine.game import Why
from engine.tunge.moves import Draw, Move, Play
from engine.tunge.view import View


class Because(Enum):
    SHEDS = auto()
    DRAWS = auto()
    WAITS = auto()


def why(view: View, move: Move) -> Why:
    if isinstance(move, Play):
        return Why(Because.SHEDS, number=len(move.cards))
    return Why(Because.DRAWS if isinstance(move, Draw) else Because.WAITS)
