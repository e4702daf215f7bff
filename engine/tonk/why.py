"""What can truly be said in favour of a move of Tonk. The most telling thing comes first."""

from enum import Enum, auto
from itertools import combinations

from engine.cards import Card, Cards, joined, without
from engine.game import Why
from engine.tonk.moves import Discard, Draw, Hit, Knock, Move, Take
from engine.tonk.reading import Reading
from engine.tonk.spreads import OUTS, VALUE, count
from engine.tonk.turn import lays
from engine.tonk.view import View


class Because(Enum):
    LIKELY_LOWEST = auto()
    ENDS_NOW = auto()
    MAKES_SPREAD = auto()
    MAKES_HIT = auto()
    SWAPS_DOWN = auto()
    CONNECTS = auto()
    SURE_CARD = auto()
    SHOWDOWN = auto()
    PILE_IS_USELESS = auto()
    PILE_SAVES_ONLY = auto()
    ANOTHER_CARD = auto()
    GOES_OUT = auto()
    DELAYS_KNOCK = auto()
    LOWERS_COUNT = auto()
    HIGHEST = auto()
    KEEPS_PAIR = auto()
    LEAVES_COUNT = auto()


def why(view: View, move: Move) -> Why:
    if isinstance(move, Knock):
        return _why_knock(view)
    if isinstance(move, Take):
        return _why_take(view, view.pile[-1])
    if isinstance(move, Draw):
        return _why_draw(view, view.pile[-1])
    left = without(view.hand, (move.card,) if isinstance(move, Discard) else move.cards)
    if not left:
        return Why(Because.GOES_OUT)
    if isinstance(move, Discard):
        return _why_discard(view, move.card, left)
    hits_rival = isinstance(move, Hit) and view.owners[move.number - 1] != view.seat
    if hits_rival and view.rules["hit_delays_knock"]:
        return Why(Because.DELAYS_KNOCK)
    return Why(Because.LOWERS_COUNT, number=count(left))


def _why_knock(view: View) -> Why:
    assert view.seat is not None
    to_beat = Reading.of(view.events, len(view.held)).lowest_rival(view.seat, view.held)
    own = count(view.hand)
    return Why(Because.LIKELY_LOWEST if own < to_beat else Because.ENDS_NOW, number=own)


def _why_take(view: View, top: Card) -> Why:
    hand, highest = joined(view.hand, (top,)), view.hand[-1]
    for lay in lays(hand, view.spreads):
        if top in lay.cards:
            if isinstance(lay, Hit):
                return Why(Because.MAKES_HIT, (top,), lay.number)
            return Why(Because.MAKES_SPREAD, lay.cards)
    if VALUE[top] < VALUE[highest]:
        return Why(Because.SWAPS_DOWN, (highest,), VALUE[highest] - VALUE[top])
    if pair := _live_pair(view, hand, top):
        return Why(Because.CONNECTS, pair)
    return Why(Because.SURE_CARD, (top,))


def _why_draw(view: View, top: Card) -> Why:
    if view.rules["stock_out_ends"] and not view.stock:
        return Why(Because.SHOWDOWN, number=count(view.hand))
    taking = _why_take(view, top)
    if taking.kind in (Because.MAKES_SPREAD, Because.MAKES_HIT):
        return Why(Because.ANOTHER_CARD, (top,))
    if taking.kind is Because.SWAPS_DOWN:
        return Why(Because.PILE_SAVES_ONLY, (top,), taking.number)
    return Why(Because.PILE_IS_USELESS, (top,))


def _why_discard(view: View, card: Card, left: Cards) -> Why:
    if VALUE[card] >= VALUE[left[-1]]:
        return Why(Because.HIGHEST, number=count(left))
    if pair := _live_pair(view, left, left[-1]):
        return Why(Because.KEEPS_PAIR, pair)
    return Why(Because.LEAVES_COUNT, number=count(left))


def _live_pair(view: View, hand: Cards, card: Card) -> Cards:
    """The card and another of the hand, if one that is not in sight would make them a spread."""
    in_sight = set(view.pile).union(view.hand, *view.spreads)
    for pair in combinations(hand, 2):
        if card in pair and not in_sight.issuperset(OUTS.get(pair, ())):
            return pair
    return ()
