"""A deal of Tonk as one seat sees it."""

from msgspec import Struct

from engine.cards import Cards
from engine.errors import Common, Illegal
from engine.game import Outcome
from engine.house_rules import Rules
from engine.tonk.events import Event
from engine.tonk.moves import Move, Refused
from engine.tonk.payments import Payment
from engine.tonk.turn import Turn


class View(Struct, frozen=True):
    """All that one seat may know of a deal of Tonk. See `engine.game.View`."""

    rules: Rules
    seat: int | None
    turn: int | None
    hand: Cards
    held: tuple[int, ...]
    stock: int
    pile: Cards
    spreads: tuple[Cards, ...]
    owners: tuple[int, ...]
    drawn: bool
    turns: int
    delayed: frozenset[int]
    no_knock: Refused | None
    events: tuple[Event, ...]
    outcome: Outcome | None
    payments: tuple[Payment, ...]
    shown: tuple[Cards, ...]

    def has_moved(self) -> bool:
        return any(event.seat == self.seat for event in self.events)

    def legal(self) -> list[Move]:
        if self.turn is None or self.turn != self.seat:
            return []
        return self.own_turn().legal()

    def check(self, move: Move) -> None:
        if self.outcome:
            raise Illegal(Common.DEAL_OVER)
        self.own_turn().check(move)

    def own_turn(self) -> Turn:
        return Turn(self.hand, self.spreads, self.drawn, self.no_knock)
