"""The daily deal as it is read: days, boards and streaks. Nothing here can give a card away."""

import msgspec
from msgspec import Struct

from db.database import Row, Session
from db.leaderboards import PAGE
from db.standings import month_of
from db.values import Player

UNFINISHED = -1_000_000
"""The merit of an attempt that has no score, which ranks after all that have."""
_MONTHS_MERIT = "points * 1000000 + margin"
_HALF_A_DAY = 12 * 3600
# The erased and the barred are few, so leaving them out costs less than looking up everyone else.
_LISTED = (
    "server_id = ? AND game = ? AND player_id NOT IN ("
    "SELECT id FROM players WHERE user_id IS NULL AND server_id = ? UNION ALL "
    "SELECT id FROM bars JOIN players USING (user_id, server_id) WHERE bars.server_id = ?)"
)


class Day(Struct, frozen=True):
    """One of a server's days. They are numbered in a row, whether or not anyone plays."""

    number: int
    ends_at: float

    @property
    def noon(self) -> float:
        """The moment that gives the day its date."""
        return self.ends_at - _HALF_A_DAY

    @property
    def month(self) -> str:
        return month_of(self.noon)


class DayLine(Struct, frozen=True):
    """A person on a day's board or on a month's."""

    rank: int
    player: Player
    match_id: int = 0
    scores: tuple[int, ...] = ()
    """Their score in each deal, if they finished the day."""
    points: int = 0
    """Their points for the month. Whoever is on that board has at least one."""
    margin: int = 0
    """By how much their month's days were better than par."""


class DayPage(Struct, frozen=True):
    """Some lines of a board, and the reader's own wherever it is."""

    number: int
    people: int
    lines: list[DayLine]
    own: DayLine | None

    @property
    def pages(self) -> int:
        return _pages(self.people)


class DayBoard(Struct, frozen=True):
    """The board of a day, by its number, or of a month, such as `2026-03`."""

    server_id: int
    game: str
    period: int | str

    @property
    def source(self) -> str:
        """Its rows in SQL, in one shape for both kinds of board. `values` fills the marks."""
        if isinstance(self.period, int):
            merit = f"COALESCE(merit, {UNFINISHED})"
            columns = f"{merit} AS merit, match_id, scores, 0 AS points, 0 AS margin"
            rows = "attempts WHERE day = ?"
        else:
            columns = f"{_MONTHS_MERIT} AS merit, 0 AS match_id, '[]' AS scores, points, margin"
            rows = "daily_months WHERE month = ?"
        return f"(SELECT player_id, {columns} FROM {rows} AND {_LISTED}) AS listed"

    @property
    def values(self) -> Row:
        return self.period, self.server_id, self.game, self.server_id, self.server_id


async def latest_days(session: Session, server_id: int, most: int, up_to: int = 2**62) -> list[Day]:
    """The days that have been begun, the latest first."""
    rows = await session.run(
        "SELECT day, ends_at FROM days WHERE server_id = ? AND day <= ? ORDER BY day DESC LIMIT ?",
        *(server_id, up_to, most),
    )
    return [Day(*row) for row in rows]


async def latest_day(session: Session, server_id: int) -> Day | None:
    return next(iter(await latest_days(session, server_id, 1)), None)


async def par(session: Session, board: DayBoard) -> tuple[int, ...]:
    """The par of each deal of a day; none if nobody has begun it."""
    sql = "SELECT par FROM daily_deals WHERE server_id = ? AND game = ? AND day = ?"
    rows = await session.run(sql, board.server_id, board.game, board.period)
    return tuple(msgspec.json.decode(rows[0][0])) if rows else ()


async def page(
    session: Session, board: DayBoard, number: int, player_id: int = 0, size: int = PAGE
) -> DayPage:
    """Page `number`, from 0, or the nearest that exists. Equal merits share a rank."""
    ranks, people = {}, 0
    for merit, count in await session.run(
        f"SELECT merit, COUNT(*) FROM {board.source} GROUP BY merit ORDER BY merit DESC",
        *board.values,
    ):
        ranks[merit], people = people + 1, people + count

    async def lines(only: str, *values: int) -> list[DayLine]:
        rows = await session.run(
            "SELECT id, user_id, name, merit, match_id, scores, points, margin "
            f"FROM (SELECT * FROM {board.source} {only}) AS shown "
            "JOIN players ON id = player_id ORDER BY merit DESC, match_id, id",
            *(*board.values, *values),
        )
        # In a transaction that writes, a row can arrive after the merits were counted.
        return [_line(ranks.get(row[3], people), row) for row in rows]

    number = min(max(number, 0), _pages(people) - 1)
    in_order = "ORDER BY merit DESC, match_id, player_id LIMIT ? OFFSET ?"
    shown = await lines(in_order, size, number * size) if size and people else []
    own = await lines("WHERE player_id = ?", player_id) if player_id else []
    return DayPage(number, people, shown, own[0] if own else None)


async def days_finished(session: Session, player_id: int, game: str) -> list[int]:
    """The numbers of the days on which a person played the deal out, the latest first."""
    rows = await session.run(
        "SELECT day FROM attempts WHERE player_id = ? AND game = ? AND merit IS NOT NULL "
        "ORDER BY day DESC",
        *(player_id, game),
    )
    return [day for (day,) in rows]


async def days_finished_by_anyone(session: Session, server_id: int) -> list[int]:
    """The numbers of the days on which anyone in the server played a deal out, the latest first."""
    rows = await session.run(
        "SELECT day FROM days WHERE server_id = ? AND EXISTS (SELECT 1 FROM attempts "
        "WHERE server_id = days.server_id AND day = days.day AND merit IS NOT NULL) "
        "ORDER BY day DESC",
        server_id,
    )
    return [day for (day,) in rows]


def _line(rank: int, row: Row) -> DayLine:
    player, (match_id, scores, *month) = Player(*row[:3]), row[4:]
    return DayLine(rank, player, match_id, tuple(msgspec.json.decode(scores or "[]")), *month)


def _pages(people: int) -> int:
    return max(1, -(-people // PAGE))
