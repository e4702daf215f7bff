"""The ways to play out a turn of Tonk, and which of them win the deal for certain."""

from collections.abc import Iterator

from msgspec import Struct

from engine.cards import Cards, joined, without
from engine.tonk.deal import MOST_TURNS
from engine.tonk.moves import Discard, Draw, Hit, Knock, Move, Spread, Take
from engine.tonk.reading import Reading
from engine.tonk.spreads import count
from engine.tonk.turn import DISCARDS, lays
from engine.tonk.view import View


class Way(Struct, frozen=True, gc=False):
    """Moves of one turn, with the hand and the spreads that they leave."""

    moves: tuple[Move, ...]
    hand: Cards
    spreads: tuple[Cards, ...]


def ways(view: View, first: Move) -> Iterator[Way]:
    """Every way to finish the turn that begins with this move. One that draws stops there."""
    start = Way((), view.hand, view.spreads)
    if isinstance(first, (Draw, Knock)):
        return iter([Way((first,), view.hand, view.spreads)])
    if isinstance(first, Take):
        return _onwards(Way((first,), joined(view.hand, view.pile[-1:]), view.spreads))
    return _onwards(_after(start, first))


def sure_win(view: View, reading: Reading, way: Way) -> int:
    """What each rival pays if this way wins the deal for certain, and otherwise 0."""
    last = way.moves[-1]
    if not way.hand:
        return 2 if view.rules["tonk_out_double"] and not isinstance(last, Discard) else 1
    if ends_by_counts(view, last):
        return int(count(way.hand) < reading.least_rival_count(view))
    if isinstance(last, Draw) and (known := reading.stock[:1] if view.stock else view.pile[:1]):
        drawn = Way((), joined(view.hand, known), view.spreads)
        return max(sure_win(view, reading, each) for each in _onwards(drawn))
    return 0


def ends_by_counts(view: View, move: Move) -> bool:
    """Whether the move ends the deal with a comparison of the counts."""
    if isinstance(move, Draw):
        return bool(view.rules["stock_out_ends"]) and not view.stock
    return isinstance(move, Knock) or (isinstance(move, Discard) and view.turns + 1 == MOST_TURNS)


def _onwards(way: Way) -> Iterator[Way]:
    if not way.hand or (way.moves and isinstance(way.moves[-1], Discard)):
        yield way
        return
    for lay in lays(way.hand, way.spreads):
        yield from _onwards(_after(way, lay))
    for at, card in enumerate(way.hand):
        yield Way((*way.moves, DISCARDS[card]), way.hand[:at] + way.hand[at + 1 :], way.spreads)


def _after(way: Way, move: Spread | Hit | Discard) -> Way:
    cards = (move.card,) if isinstance(move, Discard) else move.cards
    spreads = list(way.spreads)
    if isinstance(move, Hit):
        spreads[move.number - 1] = joined(spreads[move.number - 1], cards)
    elif isinstance(move, Spread):
        spreads.append(joined(cards, ()))
    return Way((*way.moves, move), without(way.hand, cards), tuple(spreads))
