"""What can truly be said in favour of a move of Tonk. The most telling thing comes first.

A reason is drawn from the whole line that the judge means to play, so later hints bear it out.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations

from engine.cards import Card, Cards, without
from engine.game import Line, Why
from engine.tonk.moves import KNOCK, TAKE, Discard, Draw, Hit, Knock, Spread, Take
from engine.tonk.spreads import OUTS, VALUE, count
from engine.tonk.view import View
from engine.tonk.ways import Way, ends_by_counts, ways

PROBABLY = 0.6


class Because(Enum):
    SURELY_LOWEST = auto()
    LIKELY_LOWEST = auto()
    ENDS_NOW = auto()
    KNOCK_IS_RISKY = auto()
    TAKES_TO_GO_OUT = auto()
    DRAWS_TO_GO_OUT = auto()
    MAKES_SPREAD = auto()
    MAKES_HIT = auto()
    SWAPS_DOWN = auto()
    CONNECTS = auto()
    SURE_CARD = auto()
    STANDS_PAT = auto()
    SHOWDOWN = auto()
    PILE_IS_USELESS = auto()
    PILE_SAVES_ONLY = auto()
    ANOTHER_CARD = auto()
    GOES_OUT = auto()
    LEADS_OUT = auto()
    DELAYS_KNOCK = auto()
    LOWERS_COUNT = auto()
    HIGHEST = auto()
    KEEPS_PAIR = auto()
    LEAVES_COUNT = auto()


def why(view: View, line: Line) -> Why:
    return next(_reasons(view, line))


def why_better(view: View, line: Line, than: Line) -> Why | None:
    if than.moves == (KNOCK,) and not (line.sure or than.sure):
        return Why(Because.KNOCK_IS_RISKY, number=count(view.hand))
    others = list(_reasons(view, than))
    reasons = _reasons(view, line)
    return next(
        (each for each in reasons if not each.is_matched(others, less_is_better=True)), None
    )


def _reasons(view: View, line: Line) -> Iterator[Why]:
    move = line.moves[0]
    assert isinstance(move, Knock | Draw | Take | Spread | Hit | Discard)
    way = next(way for way in ways(view, move) if way.moves == line.moves)
    if isinstance(move, Knock | Draw) and ends_by_counts(view, move):
        yield _why_end(move, line, count(view.hand))
    elif isinstance(move, Knock | Draw):
        yield Why(Because.DRAWS_TO_GO_OUT) if line.sure else _why_draw(view, view.pile[-1])
    elif isinstance(move, Take):
        yield _why_take(view, view.pile[-1], way)
    elif not way.hand:
        yield Why(Because.GOES_OUT if len(way.moves) == 1 else Because.LEADS_OUT)
    elif isinstance(move, Discard):
        yield from _discard_reasons(view, move.card, way.hand)
    else:
        owner = view.owners[move.number - 1] if isinstance(move, Hit) else view.seat
        if view.rules["hit_delays_knock"] and owner != view.seat:
            yield Why(Because.DELAYS_KNOCK)
        yield Why(Because.LOWERS_COUNT, number=count(without(view.hand, move.cards)))


def _why_end(move: Knock | Draw, line: Line, own: int) -> Why:
    if line.sure:
        return Why(Because.SURELY_LOWEST, number=own)
    if isinstance(move, Draw):
        return Why(Because.SHOWDOWN, number=own)
    return Why(Because.LIKELY_LOWEST if line.win > PROBABLY else Because.ENDS_NOW, number=own)


def _why_take(view: View, top: Card, way: Way) -> Why:
    if not way.hand:
        return Why(Because.TAKES_TO_GO_OUT, (top,))
    if lay := _laying(top, way):
        if isinstance(lay, Hit):
            return Why(Because.MAKES_HIT, (top,), lay.number)
        return Why(Because.MAKES_SPREAD, lay.cards)
    last = way.moves[-1]
    assert isinstance(last, Discard)
    if last.card == top:
        return Why(Because.STANDS_PAT, (top,))
    if VALUE[top] < VALUE[last.card]:
        return Why(Because.SWAPS_DOWN, (last.card,), VALUE[last.card] - VALUE[top])
    if pairs := [pair for pair in _live_pairs(view, way.hand) if top in pair]:
        return Why(Because.CONNECTS, pairs[0])
    return Why(Because.SURE_CARD, (top,))


def _why_draw(view: View, top: Card) -> Why:
    if any(_laying(top, way) for way in ways(view, TAKE)):
        return Why(Because.ANOTHER_CARD, (top,))
    if (saved := VALUE[view.hand[-1]] - VALUE[top]) > 0:
        return Why(Because.PILE_SAVES_ONLY, (top,), saved)
    return Why(Because.PILE_IS_USELESS, (top,))


def _laying(card: Card, way: Way) -> Spread | Hit | None:
    lays = (move for move in way.moves if isinstance(move, Spread | Hit))
    return next((lay for lay in lays if card in lay.cards), None)


def _discard_reasons(view: View, card: Card, left: Cards) -> Iterator[Why]:
    """A pair with the highest card comes before the count, since it is why that card stays."""
    pairs = _live_pairs(view, left)
    if VALUE[card] >= VALUE[left[-1]]:
        yield Why(Because.HIGHEST, number=count(left))
    yield from (Why(Because.KEEPS_PAIR, pair) for pair in pairs if left[-1] in pair)
    yield Why(Because.LEAVES_COUNT, number=count(left))
    yield from (Why(Because.KEEPS_PAIR, pair) for pair in pairs if left[-1] not in pair)


def _live_pairs(view: View, hand: Cards) -> list[Cards]:
    """Each two cards of the hand that one which is not in sight would make a spread."""
    in_sight = set(view.pile).union(view.hand, *view.spreads)
    return [pair for pair in combinations(hand, 2) if not in_sight.issuperset(OUTS.get(pair, ()))]
