"""What happens in a deal of Tonk. `seen_by` hides what came face down off the stock."""

from msgspec import Struct

from engine.cards import Card, Cards


class TurnedOver(Struct, frozen=True, gc=False):
    """The pile became the stock. Everyone saw these cards go down, and they keep their order."""

    seat: int
    stock: Cards


class Drew(Struct, frozen=True, gc=False):
    seat: int
    card: Card | None


class Took(Struct, frozen=True, gc=False):
    seat: int
    card: Card


class Laid(Struct, frozen=True, gc=False):
    seat: int
    number: int
    cards: Cards


class Added(Struct, frozen=True, gc=False):
    """A hit on spread `number`."""

    seat: int
    number: int
    cards: Cards


class Discarded(Struct, frozen=True, gc=False):
    seat: int
    card: Card


class Knocked(Struct, frozen=True, gc=False):
    seat: int


class FoundNoStock(Struct, frozen=True, gc=False):
    """A draw that ended the deal, under `stock_out_ends`."""

    seat: int


Event = TurnedOver | Drew | Took | Laid | Added | Discarded | Knocked | FoundNoStock


def seen_by(seat: int | None, events: tuple[Event, ...]) -> tuple[Event, ...]:
    seen = [
        Drew(event.seat, None) if event.seat != seat and isinstance(event, Drew) else event
        for event in events
    ]
    return tuple(seen)
