"""What everyone at the table can tell about each hand from the moves so far."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.cards import Cards, without
from engine.tonk.events import Added, Discarded, Drew, Event, Laid, Took, TurnedOver
from engine.tonk.spreads import VALUE, count

TELLING_DISCARDS = 4
NO_CEILING = 12
"""Stands for the ceiling of a seat that has yet to discard."""


class Reading(Struct):
    known: list[Cards]
    """The cards that each seat was seen to get, and still holds."""
    discards: list[Cards]
    stock: Cards = ()
    """Top first, once the pile has been turned over; until then, nothing."""

    @classmethod
    def of(cls, events: Iterable[Event], players: int) -> "Reading":
        reading = cls([()] * players, [()] * players)
        reading.note(events)
        return reading

    def copy(self) -> "Reading":
        return Reading(self.known.copy(), self.discards.copy(), self.stock)

    def note(self, events: Iterable[Event]) -> None:
        for event in events:
            seat = event.seat
            if isinstance(event, Discarded):
                self.discards[seat] = (*self.discards[seat][1 - TELLING_DISCARDS :], event.card)
                if event.card in self.known[seat]:
                    self.known[seat] = without(self.known[seat], (event.card,))
            elif isinstance(event, Drew):
                if self.stock:
                    self.known[seat] += self.stock[:1]
                    self.stock = self.stock[1:]
            elif isinstance(event, Took):
                self.known[seat] += (event.card,)
            elif isinstance(event, (Laid, Added)):
                self.known[seat] = without(self.known[seat], event.cards)
            elif isinstance(event, TurnedOver):
                self.stock = event.stock

    def ceiling(self, seat: int) -> int:
        """Players throw their highest cards, so they seldom keep one above a recent discard."""
        discards = self.discards[seat]
        return VALUE[min(discards)] if discards else NO_CEILING

    def lowest_rival(self, seat: int, held: Sequence[int]) -> float:
        """The lowest count to be expected of another seat, less a margin for what is unseen."""
        lowest = 100.0
        for rival, known in enumerate(self.known):
            if rival != seat:
                expected = float(count(known))
                if hidden := held[rival] - len(known):
                    each = 0.9 + 0.395 * self.ceiling(rival) - 0.1 * len(self.discards[rival])
                    expected += hidden * each - (len(held) - 1.6)
                lowest = min(lowest, expected)
        return lowest
