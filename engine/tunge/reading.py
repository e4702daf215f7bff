"""What one seat can tell about the other hands in Tunge, from the moves so far."""

from msgspec import Struct

from engine.cards import DECK, Cards, without
from engine.tunge.combinations import points
from engine.tunge.events import PickedUp, Played
from engine.tunge.view import View


class Reading(Struct, frozen=True):
    known: list[Cards]
    """The cards that each seat is known to hold."""
    unseen: Cards
    """The cards that could be in the stock, in another hand, or set aside."""

    @classmethod
    def of(cls, view: View) -> "Reading":
        assert view.seat is not None
        known: list[Cards] = [()] * len(view.held)
        for event in view.events:
            if isinstance(event, PickedUp):
                known[event.seat] += event.off_pile
            elif isinstance(event, Played) and known[event.seat]:
                known[event.seat] = without(known[event.seat], event.cards)
        known[view.seat] = view.hand
        seen = set(view.pile).union(*known)
        unseen = tuple([card for card in DECK if card not in seen])
        for seat, held in enumerate(view.held):
            if unseen and held - len(known[seat]) == len(unseen):
                known[seat], unseen = known[seat] + unseen, ()
        return cls(known, unseen)

    def fewest_points(self, seat: int, held: int) -> int:
        """The least that the seat's hand could score."""
        cheapest = sorted([points((card,)) for card in self.unseen])
        return points(self.known[seat]) + sum(cheapest[: held - len(self.known[seat])])
