"""What the hard computer tries in Tonk, and how it plays an imagined deal out."""

from msgspec import Struct

from engine.cards import joined
from engine.game import Outcome
from engine.tonk import payments
from engine.tonk.deal import Deal
from engine.tonk.easy import easy
from engine.tonk.events import Discarded, Drew, Took
from engine.tonk.moves import DRAW, KNOCK, TAKE, Discard, Move
from engine.tonk.normal import closing, dead_weights, normal, opening, take_or_draw
from engine.tonk.reading import Reading
from engine.tonk.spreads import OUTS, VALUE, count
from engine.tonk.view import View

PLAYOUTS = 1800
"""Shared out by the number of players, since more seats make longer playouts."""
HORIZON = 20
"""After this many turns a playout stops, and the counts decide."""
HOPELESS_KNOCK = 30
BARGAIN = 4


class Study(Struct, frozen=True):
    seat: int
    moves: tuple[Move, ...]
    playouts: int
    reading: Reading
    noted: int
    """How many events the reading covers."""
    beginners: frozenset[int]
    win: int = 4

    @classmethod
    def of(cls, view: View) -> "Study":
        assert view.seat is not None
        usual = normal(view)
        others = _discards(view, usual) if view.drawn else _openings(view)
        return cls(
            seat=view.seat,
            moves=tuple(dict.fromkeys([usual, *others])),
            playouts=PLAYOUTS // len(view.held),
            reading=Reading.of(view.events, len(view.held)),
            noted=len(view.events),
            beginners=_beginners(view),
        )

    def play_out(self, deal: Deal) -> Outcome:
        reading, noted = self.reading.copy(), self.noted
        last_turn = deal.turns + HORIZON
        while (seat := deal.turn) is not None and deal.turns < last_turn:
            turn = deal.turn_of(seat)
            if seat in self.beginners:
                move = easy(turn)
            elif turn.drawn:
                move = closing(turn, deal.pile)
            else:
                reading.note(deal.events[noted:])
                noted = len(deal.events)
                to_beat = reading.lowest_rival(seat, list(map(len, deal.hands)))
                draw_ends = not deal.stock and bool(deal.rules["stock_out_ends"])
                move = opening(turn, deal.pile, to_beat, draw_ends)
            deal = deal.play(move)
        if deal.outcome:
            return deal.outcome
        counts = [count(hand) for hand in deal.hands]
        return payments.showdown(counts, range(len(counts))).outcome(len(counts))

    def gain(self, outcome: Outcome) -> float:
        return outcome.scores[self.seat]


def _openings(view: View) -> list[Move]:
    top = view.pile[-1]
    moves: list[Move] = [DRAW, take_or_draw(view.own_turn(), view.pile)]
    connects = any(joined((card,), (top,)) in OUTS for card in view.hand)
    if connects or VALUE[top] < VALUE[view.hand[-1]] or not view.stock:
        moves.append(TAKE)
    if not view.no_knock and count(view.hand) < HOPELESS_KNOCK:
        moves.append(KNOCK)
    return moves


def _discards(view: View, usual: Move) -> list[Move]:
    if not isinstance(usual, Discard):
        return []
    heaviest = sorted(dead_weights(view.hand, view.pile), reverse=True)[:3]
    return [Discard(card) for weight, card in heaviest if weight > heaviest[0][0] - 4]


def _beginners(view: View) -> frozenset[int]:
    """Rivals who have left a bargain on the pile, and never taken a card, play on as easy does."""
    declined, took = set(), {view.seat}
    # The card first turned up stays at the bottom of the pile, unless it is taken.
    top = view.pile[0] if view.pile else None
    for event in view.events:
        if isinstance(event, Discarded):
            top = event.card
        elif isinstance(event, Took):
            took.add(event.seat)
        elif isinstance(event, Drew) and top and VALUE[top] <= BARGAIN:
            declined.add(event.seat)
    return frozenset(declined - took)
