"""A deal of Tunge as one seat sees it."""

from msgspec import Struct

from engine.cards import Cards
from engine.errors import Common, Illegal
from engine.game import Outcome
from engine.house_rules import Rules
from engine.tunge import turn
from engine.tunge.events import Drew, Event, Passed, Played
from engine.tunge.moves import Move


class View(Struct, frozen=True):
    """All that one seat may know of a deal of Tunge. See `engine.game.View`."""

    rules: Rules
    seat: int | None
    turn: int | None
    hand: Cards
    held: tuple[int, ...]
    stock: int
    pile: Cards
    previous: Cards
    passes: int
    events: tuple[Event, ...]
    outcome: Outcome | None
    shown: tuple[Cards, ...]

    def is_own_move(self, event: Event) -> bool:
        """A pick-up is no move: it befalls the seat."""
        return event.seat == self.seat and isinstance(event, (Played, Drew, Passed))

    def has_moved(self) -> bool:
        return any(map(self.is_own_move, self.events))

    def legal(self) -> list[Move]:
        if self.turn is None or self.turn != self.seat:
            return []
        return turn.legal(self.hand, self.previous, self.stock, self.rules)

    def check(self, move: Move) -> None:
        if self.outcome:
            raise Illegal(Common.DEAL_OVER)
        turn.check(move, self.hand, self.previous, self.stock, self.rules)
