"""Which move typed cards mean. Suits may be left out where the hand makes them plain."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from engine.cards import Cards
from engine.errors import Ambiguous, Illegal
from engine.tonk.moves import Discard, Hit, Move, Refused, Spread
from engine.tonk.view import View
from engine.typed import Typed, among, pick


def typed_discard(view: View, typed: Typed) -> Move:
    return _meant(view, [typed], lambda cards: [Discard(cards[0])])


def typed_spread(view: View, typed: Sequence[Typed]) -> Move:
    return _meant(view, typed, lambda cards: [Spread(cards)])


def typed_hit(view: View, typed: Sequence[Typed], number: int | None) -> Move:
    numbers = range(1, max(len(view.spreads), 1) + 1) if number is None else [number]
    return _meant(view, typed, lambda cards: [Hit(number, cards) for number in numbers])


def _meant(view: View, typed: Sequence[Typed], moves: Callable[[Cards], Iterable[Move]]) -> Move:
    """The one legal reading; failing that, the plainest reading, for the rules to refuse."""
    if not view.drawn:
        raise Illegal(Refused.DRAW_FIRST)
    plainest = tuple(sorted(pick(typed, view.hand)))
    readings = [cards for cards in combinations(view.hand, len(typed)) if among(typed, cards)]
    legal = [move for cards in readings for move in moves(cards) if _allowed(view, move)]
    if len(legal) > 1:
        raise Ambiguous(tuple(map(str, legal)))
    return legal[0] if legal else next(iter(moves(plainest)))


def _allowed(view: View, move: Move) -> bool:
    try:
        view.check(move)
    except Illegal:
        return False
    return True
