"""How an attempt compares with par, and what it earns on the month's board."""

from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct

from db.daily_boards import Day
from engine.game import Game
from engine.match import merit


class Mark(IntEnum):
    """A score beside its par. For a day's total, its value is the points that the day earns."""

    WORSE = 1
    AT_PAR = 2
    BETTER = 3


class DailyResult(Struct, frozen=True):
    """What the daily deal adds to the result of a closed table."""

    day: Day
    is_today: bool
    par: tuple[int, ...]
    scores: tuple[int, ...]
    """Empty unless the attempt was played out."""
    place: int | None
    people: int
    streak: int


def marks(game: Game, scores: Sequence[int], par: Sequence[int]) -> list[Mark]:
    gains = (merit(game, score - usual) for score, usual in zip(scores, par, strict=True))
    return [Mark.BETTER if gain > 0 else Mark.WORSE if gain else Mark.AT_PAR for gain in gains]


def points(game: Game, scores: Sequence[int], par: Sequence[int]) -> int:
    return int(marks(game, [sum(scores)], [sum(par)])[0])
