"""A deal of Tonk: the position, and what each move does to it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Card, Cards, deal_hands, joined, names, without
from engine.errors import Common, Illegal
from engine.game import Outcome
from engine.house_rules import Rules
from engine.tonk import payments
from engine.tonk.events import (
    Added,
    Discarded,
    Drew,
    Event,
    FoundNoStock,
    Knocked,
    Laid,
    Took,
    TurnedOver,
    seen_by,
)
from engine.tonk.moves import Discard, Draw, Hit, Move, Refused, Spread, Take
from engine.tonk.payments import Payment, Settlement
from engine.tonk.spreads import count
from engine.tonk.turn import Turn
from engine.tonk.view import View

HAND_SIZE = 5
MOST_TURNS = 200


class Deal(Struct, frozen=True):
    """An immutable position of Tonk, hidden cards included. See `engine.game.Deal`."""

    rules: Rules
    turn: int | None
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards
    spreads: tuple[Cards, ...] = ()
    owners: tuple[int, ...] = ()
    """Who laid each spread."""
    drawn: bool = False
    turns: int = 0
    """Finished turns, all seats counted."""
    delayed: frozenset[int] = frozenset()
    """Seats that may not knock on their next turn, under `hit_delays_knock`."""
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None
    payments: tuple[Payment, ...] = ()

    @classmethod
    def dealt(cls, deck: Cards, dealer: int, players: int, rules: Rules) -> "Deal":
        hands = deal_hands(deck, dealer, players, HAND_SIZE)
        rest = deck[players * HAND_SIZE :]
        deal = cls(rules, (dealer + 1) % players, hands, rest[1:], rest[:1])
        instant = payments.instant(deal._counts(), rules)
        return deal._end(instant) if instant else deal

    def legal(self) -> list[Move]:
        return [] if self.turn is None else self.turn_of(self.turn).legal()

    def play(self, move: Move) -> "Deal":
        seat = self.turn
        if seat is None:
            raise Illegal(Common.DEAL_OVER)
        self.turn_of(seat).check(move)
        if isinstance(move, Discard):
            return self._discard(seat, move.card)
        if isinstance(move, Draw):
            return self._draw(seat)
        if isinstance(move, Take):
            return self._take(seat)
        if isinstance(move, Spread):
            return self._spread(seat, tuple(sorted(move.cards)))
        if isinstance(move, Hit):
            return self._hit(seat, move.number, tuple(sorted(move.cards)))
        return self._after(Knocked(seat))._end(payments.knock(self._counts(), seat))

    def view(self, seat: int | None) -> View:
        return View(
            rules=self.rules,
            seat=seat,
            turn=self.turn,
            hand=() if seat is None else self.hands[seat],
            held=tuple(map(len, self.hands)),
            stock=len(self.stock),
            pile=self.pile,
            spreads=self.spreads,
            owners=self.owners,
            drawn=self.drawn,
            turns=self.turns,
            delayed=self.delayed,
            no_knock=self._no_knock(),
            events=seen_by(seat, self.events),
            outcome=self.outcome,
            payments=self.payments,
            shown=self.hands if self.outcome else (),
        )

    def layout(self) -> dict[str, object]:
        return {"spreads": [names(spread) for spread in self.spreads]}

    def feats(self, seat: int) -> dict[str, int]:
        knocked = self.outcome.ending if self.outcome and self._last_knocker() == seat else None
        return {"knocks_won": int(knocked == "knock"), "knocks_caught": int(knocked == "caught")}

    def turn_of(self, seat: int) -> Turn:
        return Turn(self.hands[seat], self.spreads, self.drawn, self._no_knock())

    def _no_knock(self) -> Refused | None:
        # Turns go strictly round, so whoever is to move has finished this many of their own.
        if self.turns // len(self.hands) < self.rules["wait_turns"]:
            return Refused.KNOCK_TOO_EARLY
        return Refused.KNOCK_AFTER_HIT if self.turn in self.delayed else None

    def _draw(self, seat: int) -> "Deal":
        if self.stock:
            card = self.stock[0]
            return self._gain(seat, card, Drew(seat, card), self.stock[1:], self.pile)
        if self.rules["stock_out_ends"]:
            return self._after(FoundNoStock(seat))._showdown()
        turned = replace(self, stock=self.pile, pile=())
        return turned._after(TurnedOver(seat, self.pile))._draw(seat)

    def _take(self, seat: int) -> "Deal":
        card = self.pile[-1]
        return self._gain(seat, card, Took(seat, card), self.stock, self.pile[:-1])

    def _gain(self, seat: int, card: Card, event: Event, stock: Cards, pile: Cards) -> "Deal":
        hands = self._with_hand(seat, joined(self.hands[seat], (card,)))
        log = (*self.events, event)
        return replace(self, hands=hands, stock=stock, pile=pile, drawn=True, events=log)

    def _spread(self, seat: int, cards: Cards) -> "Deal":
        laid = replace(self, spreads=(*self.spreads, cards), owners=(*self.owners, seat))
        return laid._shed(Laid(seat, len(laid.spreads), cards))

    def _hit(self, seat: int, number: int, cards: Cards) -> "Deal":
        spreads = list(self.spreads)
        spreads[number - 1] = joined(spreads[number - 1], cards)
        owner = self.owners[number - 1]
        delays = self.rules["hit_delays_knock"] and owner != seat
        delayed = self.delayed | {owner} if delays else self.delayed
        hit = replace(self, spreads=tuple(spreads), delayed=delayed)
        return hit._shed(Added(seat, number, cards))

    def _shed(self, event: Laid | Added) -> "Deal":
        hand = without(self.hands[event.seat], event.cards)
        deal = replace(self, hands=self._with_hand(event.seat, hand))._after(event)
        if hand:
            return deal
        points = 2 if self.rules["tonk_out_double"] else 1
        return deal._end(payments.all_pay("out", event.seat, len(self.hands), points))

    def _discard(self, seat: int, card: Card) -> "Deal":
        hand = without(self.hands[seat], (card,))
        deal = replace(
            self,
            turn=(seat + 1) % len(self.hands),
            hands=self._with_hand(seat, hand),
            pile=(*self.pile, card),
            drawn=False,
            turns=self.turns + 1,
            delayed=self.delayed and self.delayed - {seat},
            events=(*self.events, Discarded(seat, card)),
        )
        if not hand:
            return deal._end(payments.all_pay("out", seat, len(self.hands)))
        return deal._showdown() if deal.turns == MOST_TURNS else deal

    def _showdown(self) -> "Deal":
        return self._end(payments.showdown(self._counts(), range(len(self.hands))))

    def _end(self, settlement: Settlement) -> "Deal":
        outcome = settlement.outcome(len(self.hands))
        return replace(self, turn=None, outcome=outcome, payments=settlement.payments)

    def _after(self, event: Event) -> "Deal":
        return replace(self, events=(*self.events, event))

    def _last_knocker(self) -> int | None:
        last = self.events[-1] if self.events else None
        return last.seat if isinstance(last, Knocked) else None

    def _counts(self) -> list[int]:
        return [count(hand) for hand in self.hands]

    def _with_hand(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])
