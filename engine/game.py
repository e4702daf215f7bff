"""What every game offers. Shared code knows a game through these protocols alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Protocol

from msgspec import Struct

from engine.cards import Cards
from engine.house_rules import HouseRule, Rules, complete
from engine.network import Network


class Move(Protocol):
    """An immutable value whose `str` is its notation."""

    def __str__(self) -> str: ...


class Event(Protocol):
    """Something that happened to, or was done by, one seat."""

    @property
    def seat(self) -> int: ...


class Outcome(Struct, frozen=True):
    """How a deal ended, each seat's score for it, and the seats that won it."""

    ending: str
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class Why(Struct, frozen=True):
    """A true thing in a move's favour, with the cards and the number that it is about."""

    kind: Enum
    cards: Cards = ()
    number: int = 0

    def is_matched(self, others: Iterable["Why"], *, less_is_better: bool) -> bool:
        """Whether one of another move's reasons says the same, with as good a number."""
        sign = -1 if less_is_better else 1
        alike = (each for each in others if (each.kind, each.cards) == (self.kind, self.cards))
        return any(sign * each.number >= sign * self.number for each in alike)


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

    def has_moved(self) -> bool:
        """Whether this seat has made a move in this deal."""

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


Facts = tuple[float, ...]


class Option(Struct, frozen=True, gc=False):
    """One way to play the rest of a turn, as far as it can be planned."""

    moves: tuple[Move, ...]
    sure: int
    """0 unless it wins the deal for certain. Of two certain wins, the higher is the better."""
    facts: Facts
    """What the game's network is told about it."""


class Line(Struct, frozen=True, gc=False):
    """An option, with what the judge expects of it."""

    moves: tuple[Move, ...]
    sure: int
    win: float
    """The chance to win the deal."""
    points: float
    """What the deal will gain the seat against the others."""
    worth: float
    """All of this in one figure, in which winning the deal counts for about 1."""


class Study(Protocol):
    """One seat's decision, set out for the judge."""

    @property
    def moves(self) -> Sequence[Move]:
        """The moves worth weighing."""

    def options(self, move: Any) -> Sequence[Option]:
        """The options that begin with the move, which may be any that the rules allow."""


class Game(Protocol):
    """A card game: its options, how it is dealt, its notation and its computer players."""

    name: str
    default_deals: int
    lowest_wins: bool
    house_rules: tuple[HouseRule, ...]
    presets: Mapping[str, Rules]
    """Named sets of house rules. The first is a new table's."""
    feats: Mapping[str, Callable[[int, int], int]]
    """How each feat of two deals adds up."""
    network: Network

    def players(self, rules: Rules) -> range: ...

    def deal(self, deck: Cards, dealer: int, players: int, rules: Rules) -> Deal: ...

    def read_move(self, text: str) -> Move:
        """The move written in notation. Raises `Unreadable`."""

    def easy(self, view: Any) -> Move: ...

    def normal(self, view: Any) -> Move: ...

    def study(self, view: Any) -> Study: ...

    def why(self, view: Any, line: Line) -> Why:
        """What speaks for the line's first move, given those that follow."""

    def why_better(self, view: Any, line: Line, than: Line) -> Why | None:
        """What speaks for the line and not for the other, if anything can be put into words."""


def most_players(game: Game, rules: Rules) -> int:
    """The size of a full table. A house rule that is left out has its default."""
    return game.players(complete(game.house_rules, rules))[-1]
