"""The kinds of table. Shared code reads a kind's answers, and never asks which kind it has."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

_DAY = 24 * 3600


class CountsFor(Enum):
    """The leaderboard that a result goes on."""

    PEOPLE = auto()
    """The main board, and the ratings unless hints were allowed."""
    COMPUTERS = auto()
    """The board of the computers' level, where a win counts only without a hint."""
    NO_BOARD = auto()


class EarlyEnd(Enum):
    """What it means when a player asks to end the match."""

    VOTE = auto()
    RESIGN = auto()
    REFUSED = auto()


class TableKind(Struct, frozen=True, kw_only=True):
    """All that differs between the kinds of table."""

    name: str
    """As it is stored."""
    public: bool = True
    """Whether it has a message in a channel, and is its players' one table there."""
    limited: bool = True
    """Whether it counts towards its channel's limit of tables."""
    open_seats: bool = True
    """Whether anyone may sit down in its lobby."""
    in_history: bool = True
    """Whether its matches are numbered among the server's, which `history` lists."""
    hints: bool | None = None
    """Whether hints are allowed. None leaves it to the table's options."""
    counts_for: CountsFor = CountsFor.PEOPLE
    early_end: EarlyEnd = EarlyEnd.VOTE
    rematch: bool = True
    """Whether its players can ask for another match like it."""
    reposts_result: bool = True
    """Whether its result is posted anew if the chat has moved on."""
    in_a_round: bool = False
    """Whether it is one of a round of tables, which waits for it and scores its places too."""
    waits_seconds: int = _DAY
    """How long it waits for a person whom no clock hurries, before it closes."""
    if_alone: "TableKind | None" = None
    """The kind that its lobby becomes by starting with only one person."""


PRACTICE = TableKind(
    name="practice",
    limited=False,
    hints=True,
    counts_for=CountsFor.COMPUTERS,
    early_end=EarlyEnd.RESIGN,
)
OPEN = TableKind(name="open", if_alone=PRACTICE)
CHALLENGE = replace(OPEN, name="challenge", open_seats=False)
SOLO = replace(PRACTICE, name="solo", public=False, open_seats=False, waits_seconds=7 * _DAY)
DAILY = replace(
    SOLO, name="daily", in_history=False, hints=False, counts_for=CountsFor.NO_BOARD, rematch=False
)
NIGHT = TableKind(
    name="night",
    limited=False,
    open_seats=False,
    hints=False,
    early_end=EarlyEnd.REFUSED,
    reposts_result=False,
    rematch=False,
    in_a_round=True,
    waits_seconds=60,
)

KINDS = {kind.name: kind for kind in (OPEN, CHALLENGE, PRACTICE, SOLO, DAILY, NIGHT)}
