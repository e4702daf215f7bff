"""What happens in a deal of Tunge. `seen_by` hides what came face down off the stock."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Cards


class Played(Struct, frozen=True, gc=False):
    seat: int
    cards: Cards


class PickedUp(Struct, frozen=True, gc=False):
    """The seat picked up one card for each of `matched`: first off the stock, then off the pile."""

    seat: int
    matched: Cards
    off_stock: Cards
    off_pile: Cards
    lost_turn: bool


class Drew(Struct, frozen=True, gc=False):
    seat: int
    off_stock: Cards


class Passed(Struct, frozen=True, gc=False):
    seat: int


class StockRanOut(Struct, frozen=True, gc=False):
    """The seat took the last card, and the endgame begins."""

    seat: int


Event = Played | PickedUp | Drew | Passed | StockRanOut


def seen_by(seat: int | None, events: tuple[Event, ...]) -> tuple[Event, ...]:
    seen = [
        replace(event, off_stock=())
        if event.seat != seat and isinstance(event, (Drew, PickedUp))
        else event
        for event in events
    ]
    return tuple(seen)
