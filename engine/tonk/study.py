"""The facts about a way to play a turn of Tonk that the judge weighs, each scaled to about 0 to 1.

The facts are of the position that the turn leaves, never of the order of its moves. The weights
belong to these facts in this order, so any change here needs a new fitting.
"""

from itertools import combinations
from math import sqrt

from engine.cards import DECK, Card, Cards, without
from engine.game import Facts, Option
from engine.tonk.events import Discarded, Drew, Took
from engine.tonk.moves import Discard, Draw, Hit, Knock, Move
from engine.tonk.reading import Reading
from engine.tonk.spreads import OUTS, VALUE, count, fitting, spreads_in
from engine.tonk.view import View
from engine.tonk.ways import Way, ends_by_counts, sure_win, ways

BARGAIN = 4
"""Only a beginner, or a very low hand, leaves a card this low on the pile."""
_COMPLETES = {card: [pair for pair, outs in OUTS.items() if card in outs] for card in DECK}


class Rival:
    """What another seat probably holds, going by what it threw, took and left on the pile."""

    def __init__(self, view: View, reading: Reading, seat: int) -> None:
        self.seat, self.known, self.ceiling = seat, reading.known[seat], reading.ceiling(seat)
        hidden = view.held[seat] - len(self.known)
        odds = [1.0 if value < self.ceiling else 0.12 for value in range(13)]
        odds[self.ceiling] = 0.5
        weights = [odds[VALUE[card]] for card in reading.unseen]
        total = sum(weights) or 1
        self.holds = dict.fromkeys(self.known, 1.0)
        mean = square = 0.0
        for card, weight in zip(reading.unseen, weights, strict=True):
            self.holds[card] = min(1, hidden * weight / total)
            mean += weight * VALUE[card] / total
            square += weight * VALUE[card] ** 2 / total
        self.count = count(self.known) + hidden * mean
        self.doubt = sqrt(0.5 + hidden * abs(square - mean * mean))
        discards = reading.discards[seat]
        self.facts = (
            self.count / 25,
            hidden / 5,
            view.held[seat] / 5,
            view.held[seat] <= 2,
            self.ceiling / 10,
            VALUE[discards[-1]] / 10 if discards else 1.2,
            count(discards) / len(discards) / 10 if discards else 1.2,
            *_conduct(view, seat),
        )

    def is_above(self, own: float) -> float:
        """Roughly the chance that this rival's count is higher."""
        gap = (self.count - own - 0.5) / self.doubt
        return 0.5 + 0.5 * gap / sqrt(1 + gap * gap)


class Study:
    """One seat's decision, set out for the judge."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view, self._seat, players = view, view.seat, len(view.held)
        self._reading = reading = Reading.of(view)
        self.moves = view.legal()
        self._rivals = [Rival(view, reading, (view.seat + n) % players) for n in range(1, players)]
        self._lowest = min(self._rivals, key=lambda rival: rival.count)
        self._draws = set(reading.unseen + reading.stock)
        # By a hand's highest value: the count to expect of the card that it keeps after a draw.
        values = bytes(self._draws).translate(VALUE)
        self._kept, above = [0.0], len(values)
        for value in range(1, 11):
            self._kept.append(self._kept[-1] + above / (len(values) or 1))
            above -= values.count(value)
        self._delayed = view.delayed - {view.seat}
        self._table = (
            players > 2,
            players > 3,
            view.rules["tonk_out_double"],
            view.rules["stock_out_ends"] and max(0, 1 - view.stock / 6),
            min(view.turns // players, 12) / 6,
            view.turns < players,
            max(0, view.rules["wait_turns"] - view.turns // players - 1),
            (view.turns + 1) // players < view.rules["wait_turns"],
            *self._rivals[0].facts,
            *(self._lowest.facts if players > 2 else [0] * len(self._lowest.facts)),
        )

    def options(self, move: Move) -> list[Option]:
        options = []
        for way in ways(self._view, move):
            sure, last = sure_win(self._view, self._reading, way), way.moves[-1]
            facts = (
                *self._table,
                sure,
                isinstance(last, Knock),
                isinstance(last, Draw),
                ends_by_counts(self._view, last),
                *self._own_hand(way.hand, way.spreads),
                *self._left_to_rivals(way),
            )
            options.append(Option(way.moves, sure, facts))
        return options

    def _own_hand(self, hand: Cards, spreads: tuple[Cards, ...]) -> Facts:
        """The count beside the rivals', and what the next draw can be expected to make of it."""
        own, highest = count(hand), VALUE[hand[-1]] if hand else 0
        fits = [card for spread in spreads for card in fitting(spread)]
        # For each card that could be laid if it came: what would be left before the discard.
        outs = {card: hand for card in fits if card in self._draws}
        for pair in filter(OUTS.__contains__, combinations(hand, 2)):
            outs |= dict.fromkeys(self._draws.intersection(OUTS[pair]), without(hand, pair))
        draws = len(self._draws) or 1
        saved = sum([own - highest - count(left[:-1]) for left in outs.values()])
        saved += sum([min(VALUE[card], highest) for card in outs])
        hoped = own - highest + self._kept[highest] - saved / draws
        layable = set(fits).intersection(hand).union(*spreads_in(hand))
        lowest = hoped_lowest = 1.0
        for rival in self._rivals:
            lowest *= rival.is_above(own)
            hoped_lowest *= rival.is_above(hoped + 2)
        return (
            own / 25,
            min(own, 12) / 12,
            len(hand) / 5,
            len(hand) == 1,
            len(hand) == 2,
            highest / 10,
            count(hand[-2:-1]) / 10,
            hoped / 25,
            len(outs) / 4,
            saved / draws / 2,
            sum([len(left) <= 1 for left in outs.values()]) / draws * 8,
            len(layable) / 3,
            count(tuple(layable)) / 15,
            lowest,
            hoped_lowest,
            max(-1, min(1, (self._lowest.count - own) / 12)),
        )

    def _left_to_rivals(self, way: Way) -> Facts:
        """What the discard and the spreads offer the others, and what the discard tells them."""
        view, following, last = self._view, self._rivals[0], way.moves[-1]
        fits = {card for spread in way.spreads for card in fitting(spread)}
        hits = sum([rival.holds.get(card, 0) for rival in self._rivals for card in sorted(fits)])
        owners = view.owners + (self._seat,) * (len(way.spreads) - len(view.spreads))
        hit = {owners[move.number - 1] for move in way.moves if isinstance(move, Hit)}
        delays = view.rules["hit_delays_knock"]
        shown = self._reading.ceiling(self._seat)
        table = (
            hits,
            delays and self._seat in owners,
            delays and (self._lowest.seat in hit or self._lowest.seat in self._delayed),
        )
        if not isinstance(last, Discard) or not way.hand:
            return (*table, shown / 10, 0, 0, 0, 0)
        holds, value = following.holds, VALUE[last.card]
        return (
            *table,
            min(shown, value) / 10,
            value / 10,
            max(0, min(following.ceiling, 10) - value) / 5,
            last.card in fits,
            5 * sum([holds.get(a, 0) * holds.get(b, 0) for a, b in _COMPLETES[last.card]]),
        )


def _conduct(view: View, seat: int) -> Facts:
    """The lowest card that a rival left on the pile, and whether they take cards."""
    declined, takes, took_last = 10, 0, False
    top: Card | None = None
    for event in view.events:
        if isinstance(event, Discarded):
            top = event.card
        elif event.seat != seat:
            continue
        elif isinstance(event, Took):
            takes, took_last = takes + 1, True
        elif isinstance(event, Drew):
            declined, took_last = min(declined, VALUE[top] if top else 10), False
    return declined / 10, declined <= BARGAIN and not takes, min(takes, 4) / 2, took_last
