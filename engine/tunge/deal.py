"""A deal of Tunge: the position, and what each move does to it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Cards, deal_hands, joined, names, without
from engine.errors import Common, Illegal
from engine.game import Outcome
from engine.house_rules import Rules
from engine.tunge import turn
from engine.tunge.combinations import paired, points
from engine.tunge.events import Drew, Event, Passed, PickedUp, Played, StockRanOut, seen_by
from engine.tunge.moves import Draw, Move, Play
from engine.tunge.view import View

HAND_SIZE = 12
SHORT_STOCK = 4


class Deal(Struct, frozen=True):
    """An immutable position of Tunge, hidden cards included. See `engine.game.Deal`."""

    rules: Rules
    turn: int | None
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards = ()
    previous: Cards = ()
    passes: int = 0
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    @classmethod
    def dealt(cls, deck: Cards, dealer: int, players: int, rules: Rules) -> "Deal":
        hands = deal_hands(deck, dealer, players, HAND_SIZE)
        stock = deck[players * HAND_SIZE :]
        if rules["short_stock"]:
            stock = stock[:SHORT_STOCK]
        return cls(rules, (dealer + 1) % players, hands, stock)

    def legal(self) -> list[Move]:
        if self.turn is None:
            return []
        return turn.legal(self.hands[self.turn], self.previous, len(self.stock), self.rules)

    def play(self, move: Move) -> "Deal":
        seat = self.turn
        if seat is None:
            raise Illegal(Common.DEAL_OVER)
        turn.check(move, self.hands[seat], self.previous, len(self.stock), self.rules)
        if isinstance(move, Play):
            return self._lay(seat, move.cards)
        return self._draw(seat) if isinstance(move, Draw) else self._pass(seat)

    def view(self, seat: int | None) -> View:
        return View(
            rules=self.rules,
            seat=seat,
            turn=self.turn,
            hand=() if seat is None else self.hands[seat],
            held=tuple(map(len, self.hands)),
            stock=len(self.stock),
            pile=self.pile,
            previous=self.previous,
            passes=self.passes,
            events=seen_by(seat, self.events),
            outcome=self.outcome,
            shown=self.hands if self.outcome else (),
        )

    def layout(self) -> dict[str, object]:
        return {"previous": names(self.previous)}

    def feats(self, seat: int) -> dict[str, int]:
        victim = self._left_of(seat)
        forced = [e.matched for e in self.events if isinstance(e, PickedUp) and e.seat == victim]
        played = [e.cards for e in self.events if isinstance(e, Played) and e.seat == seat]
        return {"forced": sum(map(len, forced)), "longest": max(map(len, played), default=0)}

    def _lay(self, seat: int, cards: Cards) -> "Deal":
        hand = without(self.hands[seat], cards)
        laid = replace(
            self,
            turn=self._left_of(seat),
            hands=self._with_hand(seat, hand),
            pile=self.pile + cards,
            previous=cards,
            passes=0,
            events=(*self.events, Played(seat, cards)),
        )
        if not hand:
            return laid._end("out")
        matched = paired(cards, self.previous)
        return laid._pick_up(self._left_of(seat), matched) if matched else laid

    def _pick_up(self, seat: int, matched: Cards) -> "Deal":
        off_stock = self.stock[: len(matched)]
        off_pile = turn.off_pile(self.previous, len(matched), len(self.stock))
        lost_turn = bool(self.rules["pickup_ends_turn"])
        return replace(
            self,
            turn=self._left_of(seat) if lost_turn else seat,
            hands=self._with_hand(seat, joined(self.hands[seat], off_stock + off_pile)),
            stock=self.stock[len(off_stock) :],
            pile=self.pile[: len(self.pile) - len(off_pile)],
            previous=self.previous[: len(self.previous) - len(off_pile)],
            events=self._after_taking(PickedUp(seat, matched, off_stock, off_pile, lost_turn)),
        )

    def _draw(self, seat: int) -> "Deal":
        return replace(
            self,
            turn=self._left_of(seat),
            hands=self._with_hand(seat, joined(self.hands[seat], self.stock[:1])),
            stock=self.stock[1:],
            events=self._after_taking(Drew(seat, self.stock[:1])),
        )

    def _pass(self, seat: int) -> "Deal":
        events = (*self.events, Passed(seat))
        passed = replace(self, turn=self._left_of(seat), passes=self.passes + 1, events=events)
        return passed._end("blocked") if passed.passes == len(self.hands) else passed

    def _end(self, ending: str) -> "Deal":
        scores = tuple(map(points, self.hands))
        winners = tuple(seat for seat, score in enumerate(scores) if score == min(scores))
        return replace(self, turn=None, outcome=Outcome(ending, scores, winners))

    def _after_taking(self, event: Drew | PickedUp) -> tuple[Event, ...]:
        if self.stock and len(event.off_stock) == len(self.stock):
            return (*self.events, event, StockRanOut(event.seat))
        return (*self.events, event)

    def _left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def _with_hand(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])
