"""The ids of buttons and selects: a verb and its arguments, joined by colons.

They hold all that a click needs, so they outlive any restart. Old messages keep theirs for
ever: a released verb keeps its meaning and its arguments.
"""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec import Struct

from engine.cards import DECK, Card, Cards
from engine.game import Move


class Verb(StrEnum):
    # At a table. The first argument is the table's id.
    JOIN = auto()
    LEAVE = auto()
    ADD = auto()
    REMOVE = auto()
    START = auto()
    CANCEL = auto()
    OPTIONS = auto()
    HAND = auto()
    """On the table's own message. `MINE` is the same button anywhere else."""
    MINE = auto()
    REFRESH = auto()
    HINT = auto()
    NEXT = auto()
    END = auto()
    WIN = auto()
    MODERATE = auto()
    REMATCH = auto()
    RECORD = auto()
    REVIEW = auto()
    STEP = auto()
    # The first argument is a table's id, or a game's name for its lesson or the server's defaults.
    MOVE = auto()
    CHOOSE = auto()
    OPTION = auto()
    # The first argument is a game's name.
    RULES = auto()
    LEARN = auto()
    PRACTISE = auto()
    BOARD = auto()
    HISTORY = auto()
    DEFAULTS = auto()
    EXPORT = auto()
    # For every game.
    SETTINGS = auto()
    PREFER = auto()
    DATA = auto()
    ERASE = auto()

    def of(self, *arguments: object) -> str:
        return ":".join([self.value, *map(str, arguments)])


class Position(Struct, frozen=True):
    """What a move is made on: a table and its position's number, or a lesson and its step."""

    place: int | str
    number: int

    def move(self, move: Move, tag: str = "") -> str:
        """`tag` tells apart two buttons for one move."""
        return Verb.MOVE.of(self.place, self.number, move, tag)

    def moves(self, which: int = 0) -> str:
        """For a select whose values are moves."""
        return Verb.MOVE.of(self.place, self.number, "", which)

    def choose(self, which: int, elsewhere: Iterable[Card]) -> str:
        """A select reports only its own values, so the other's travel in its id."""
        return Verb.CHOOSE.of(self.place, self.number, sum(1 << card for card in elsewhere), which)


def cards_in(mask: int) -> Cards:
    return tuple(card for card in DECK if mask >> card & 1)
