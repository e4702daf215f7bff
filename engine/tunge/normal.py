"""The normal computer: it plans how the whole hand will be shed."""

from engine.cards import without
from engine.tunge.moves import Move, Play
from engine.tunge.plan import stranded
from engine.tunge.view import View


def normal(view: View) -> Move:
    def burden(move: Move) -> tuple[int, int]:
        left = without(view.hand, move.cards) if isinstance(move, Play) else view.hand
        return len(stranded(left)), len(left)

    return min(view.legal(), key=burden)
