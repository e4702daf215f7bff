"""What every game offers. Shared code knows a game through these protocols alone."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from engine.cards import Cards
from engine.house_rules import HouseRule, Rules


class Move(Protocol):
    """An immutable value whose `str` is its notation."""

    def __str__(self) -> str: ...


class Event(Protocol):
    """Something that happened to, or was done by, one seat."""

    @property
    def seat(self) -> int: ...


class Outcome(Struct, frozen=True):
    ending: str
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class Why(Struct, frozen=True):
    """A true thing in a move's favour, with the cards and the number that it is about."""

    kind: Enum
    cards: Cards = ()
    number: int = 0


class View(Protocol):
    """All that one seat, or an onlooker (`seat` is None), may know of a deal."""

    @property
    def seat(self) -> int | None: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def hand(self) -> Cards: ...
    @property
    def held(self) -> tuple[int, ...]:
        """How many cards each seat holds."""

    @property
    def events(self) -> Sequence[Event]: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def shown(self) -> tuple[Cards, ...]:
        """Every hand once the deal is over; until then, nothing."""

    def legal(self) -> Sequence[Move]:
        """This seat's moves; none out of turn."""

    def check(self, move: Any) -> None:
        """Raise `Illegal` unless this seat, in its turn, may make the move."""


class Deal(Protocol):
    """An immutable position, hidden cards included."""

    @property
    def turn(self) -> int | None: ...
    @property
    def hands(self) -> tuple[Cards, ...]: ...
    @property
    def stock(self) -> Cards:
        """Top first."""

    @property
    def pile(self) -> Cards:
        """Bottom first."""

    @property
    def outcome(self) -> Outcome | None: ...

    def legal(self) -> Sequence[Move]: ...

    def play(self, move: Any) -> "Deal":
        """The position after the move. Raises `Illegal`."""

    def view(self, seat: int | None) -> View: ...

    def layout(self) -> dict[str, object]:
        """What lies on the table besides stock and pile, in notation."""

    def feats(self, seat: int) -> dict[str, int]:
        """What the seat achieved in this deal, for its statistics."""


class Study(Protocol):
    """One seat's decision, set up for a search."""

    @property
    def moves(self) -> Sequence[Move]:
        """The moves worth trying. The first is the normal computer's."""

    @property
    def playouts(self) -> int:
        """How many playouts the decision may cost."""

    @property
    def win(self) -> int:
        """What winning the deal is worth besides its score, in points."""

    def play_out(self, deal: Any) -> Outcome:
        """How an imagined deal ends, if each seat plays on from its own cards alone."""

    def gain(self, outcome: Outcome) -> float:
        """The points by which the outcome helps this seat in the match."""


class Game(Protocol):
    name: str
    default_deals: int
    lowest_wins: bool
    house_rules: tuple[HouseRule, ...]
    presets: Mapping[str, Rules]
    """Named sets of house rules. The first is a new table's."""
    feats: Mapping[str, Callable[[int, int], int]]
    """How each feat of two deals adds up."""

    def players(self, rules: Rules) -> range: ...

    def deal(self, deck: Cards, dealer: int, players: int, rules: Rules) -> Deal: ...

    def read_move(self, text: str) -> Move:
        """The move written in notation. Raises `Unreadable`."""

    def easy(self, view: Any) -> Move: ...

    def normal(self, view: Any) -> Move: ...

    def imagine(self, view: Any, rng: Random) -> Deal:
        """A position that gives this view, with the unseen cards placed at random."""

    def study(self, view: Any) -> Study: ...

    def why(self, view: Any, move: Any) -> Why: ...
