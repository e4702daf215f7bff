"""The normal computer: it weighs the pile's card, keeps connected cards and knocks by the odds.

The weights were fitted in play against itself and the easy computer.
"""

from itertools import combinations

from engine.cards import Card, Cards, joined, without
from engine.tonk.moves import DRAW, KNOCK, TAKE, Hit, Move, Spread
from engine.tonk.reading import Reading
from engine.tonk.spreads import OUTS, VALUE, count
from engine.tonk.turn import DISCARDS, Turn, lays
from engine.tonk.view import View
from engine.tonk.ways import ends_by_counts, sure_win, ways


def normal(view: View) -> Move:
    reading = Reading.of(view)
    every = (way for move in view.legal() for way in ways(view, move))
    surest = max(every, key=lambda way: (sure_win(view, reading, way), -len(way.moves)))
    if sure_win(view, reading, surest):
        return surest.moves[0]
    if view.drawn:
        return _closing(view.own_turn(), view.pile)
    if count(view.hand) < reading.lowest_rival(view):
        if ends_by_counts(view, DRAW):
            # A showdown pays as much as a knock, and nobody is caught in it.
            return DRAW
        if not view.no_knock:
            return KNOCK
    return _take_or_draw(view.own_turn(), view.pile)


def _take_or_draw(turn: Turn, pile: Cards) -> Move:
    top = pile[-1]
    hand = joined(turn.hand, (top,))
    if any(top in lay.cards for lay in lays(hand, turn.spreads)):
        return TAKE
    is_low = VALUE[top] <= 0.4 * VALUE[turn.hand[-1]]
    return TAKE if is_low and max(_dead_weights(hand, pile))[1] != top else DRAW


def _closing(turn: Turn, pile: Cards) -> Move:
    """Lay all that can be laid, then discard."""
    if possible := lays(turn.hand, turn.spreads):
        if len(possible) == 1:
            return possible[0]
        return min(possible, key=lambda lay: _left_after(lay, turn.hand, turn.spreads))
    return DISCARDS[max(_dead_weights(turn.hand, pile))[1]]


def _dead_weights(hand: Cards, pile: Cards) -> list[tuple[float, Card]]:
    """Each card's value, less its prospects of a spread."""
    weights: dict[Card, float] = {card: VALUE[card] for card in hand}
    for pair in filter(OUTS.__contains__, combinations(hand, 2)):
        for out in OUTS[pair]:
            if out not in pile:
                for card in pair:
                    weights[card] -= VALUE[out] / 4
    return list(zip(weights.values(), hand, strict=True))


def _left_after(lay: Spread | Hit, hand: Cards, spreads: tuple[Cards, ...]) -> tuple[int, int, int]:
    """The count at the end of the turn, the cards before the discard, and the lays needed."""
    hand = without(hand, lay.cards)
    grown = list(spreads)
    if isinstance(lay, Hit):
        grown[lay.number - 1] = joined(spreads[lay.number - 1], lay.cards)
    else:
        grown.append(lay.cards)
    further = [_left_after(each, hand, tuple(grown)) for each in lays(hand, tuple(grown))]
    counted, held, steps = min(further, default=(count(hand[:-1]), len(hand), 0))
    return counted, held, steps + 1
