"""What can truly be said in favour of a move of Tonk."""

from enum import Enum, auto

from engine.game import Why
from engine.tonk.moves import Move
from engine.tonk.spreads import count
from engine.tonk.view import View


class Because(Enum):
    COUNT = auto()


def why(view: View, move: Move) -> Why:
    return Why(Because.COUNT, number=count(view.hand))
