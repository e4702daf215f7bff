"""What one seat can tell about the other hands in Tonk, from the moves so far."""

from msgspec import Struct

from engine.cards import DECK, Cards, without
from engine.tonk.events import Added, Discarded, Drew, Laid, Took, TurnedOver
from engine.tonk.spreads import VALUE, count
from engine.tonk.view import View

TELLING_DISCARDS = 4
NO_CEILING = 12
"""Stands for the ceiling of a seat that has yet to discard."""


class Reading(Struct, frozen=True):
    known: list[Cards]
    """The cards that each seat was seen to get, and still holds."""
    discards: list[Cards]
    stock: Cards
    """Top first, once the pile has been turned over; until then, nothing."""
    unseen: Cards
    """The cards that could be in the stock or in another hand, in card order."""

    @classmethod
    def of(cls, view: View) -> "Reading":
        known: list[Cards] = [()] * len(view.held)
        discards, stock = known.copy(), known[0]
        for event in view.events:
            seat = event.seat
            if isinstance(event, Discarded):
                discards[seat] = (*discards[seat][1 - TELLING_DISCARDS :], event.card)
                if event.card in known[seat]:
                    known[seat] = without(known[seat], (event.card,))
            elif isinstance(event, Drew):
                known[seat], stock = known[seat] + stock[:1], stock[1:]
            elif isinstance(event, Took):
                known[seat] += (event.card,)
            elif isinstance(event, (Laid, Added)):
                known[seat] = without(known[seat], event.cards)
            elif isinstance(event, TurnedOver):
                stock = event.stock
        seen = set(view.pile).union(view.hand, stock, *known, *view.spreads)
        return cls(known, discards, stock, tuple([card for card in DECK if card not in seen]))

    def ceiling(self, seat: int) -> int:
        """Players throw their highest cards, so they seldom keep one above a recent discard."""
        discards = self.discards[seat]
        return VALUE[min(discards)] if discards else NO_CEILING

    def least_rival_count(self, view: View) -> int:
        """The lowest count that another seat could possibly have."""
        return min(
            count(known) + count(self.unseen[: view.held[rival] - len(known)])
            for rival, known in enumerate(self.known)
            if rival != view.seat
        )

    def lowest_rival(self, view: View) -> float:
        """The lowest count to be expected of another seat, less a margin for what is unseen."""
        lowest = 100.0
        for rival, known in enumerate(self.known):
            if rival != view.seat:
                expected = float(count(known))
                if hidden := view.held[rival] - len(known):
                    each = 0.9 + 0.395 * self.ceiling(rival) - 0.1 * len(self.discards[rival])
                    expected += hidden * each - (len(view.held) - 1.6)
                lowest = min(lowest, expected)
        return lowest
