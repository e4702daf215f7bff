"""A server's leaderboards, a page at a time. Erased people are on none."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from db import players
from db.database import Row, Session, marks
from db.ratings import PROVISIONAL_MATCHES
from db.standings import ALL_TIME, COLUMNS, Standing
from db.values import Player
from engine.games import GAMES

PAGE = 10

# The erased are few, so leaving them out costs less than looking up everyone else.
_LISTED = (
    "FROM standings WHERE server_id = ? AND game = ? AND board = ? AND period = ? "
    "AND player_id NOT IN (SELECT id FROM players WHERE user_id IS NULL AND server_id = ?)"
)
_MOST_PAGES = 10**9
_LAST = -1_000_000
_NEWCOMER = 10_000
"""More than any two ratings or averages differ by."""


class Order(StrEnum):
    """The figure by which a board is sorted."""

    WINS = "wins"
    RATING = "rating"
    AVERAGE = "average"
    SCORE = "score"


class Board(Struct, frozen=True):
    """Which leaderboard is meant, and in which order."""

    server_id: int
    game: str
    name: str
    period: str = ALL_TIME
    order: Order = Order.WINS

    @property
    def key(self) -> tuple[int, str, str, str, int]:
        """The values of `_LISTED`."""
        return self.server_id, self.game, self.name, self.period, self.server_id

    def merits(self) -> tuple[str, str]:
        """The two figures that rank a row, in SQL. In both, more is better."""
        score = "-score" if GAMES[self.game].lowest_wins else "score"
        average = f"COALESCE(CAST({score} AS DOUBLE PRECISION) / NULLIF(deals, 0), {_LAST})"
        rating = f"CASE WHEN rated > 0 THEN mu ELSE {_LAST} END"
        return {
            Order.WINS: ("wins", average),
            Order.RATING: (_settled_first(rating, "rated"), "wins"),
            Order.AVERAGE: (_settled_first(average, "matches"), "wins"),
            Order.SCORE: (score, "wins"),
        }[self.order]


def _settled_first(merit: str, matches: str) -> str:
    """One lucky match must not top a board."""
    return f"{merit} - CASE WHEN {matches} > {PROVISIONAL_MATCHES} THEN 0 ELSE {_NEWCOMER} END"


class BoardLine(Struct, frozen=True):
    """One person's line on a board."""

    rank: int
    player: Player
    standing: Standing


class Page(Struct, frozen=True):
    """One page of a board, with the reader's own line wherever that is."""

    number: int
    pages: int
    lines: list[BoardLine]
    own: BoardLine | None


async def is_empty(session: Session, board: Board) -> bool:
    return not await session.run(f"SELECT 1 {_LISTED} LIMIT 1", *board.key)


async def page(session: Session, board: Board, number: int, user_id: int) -> Page:
    """Page `number`, from 0, or the nearest that exists; and the caller's own line."""
    number = min(max(number, 0), _MOST_PAGES)
    skipped, rows = number * PAGE, await _rows_of_page(session, board, number)
    caller = await players.find(session, board.server_id, user_id)
    own = await _rows(session, board, "AND player_id = ?", caller.id) if caller else []
    listed, *ahead = await _counts(session, board, [*rows[:1], *own])
    pages = max(1, -(-listed // PAGE))
    if number >= pages:
        return await page(session, board, pages - 1, user_id)
    lines = _ranked(rows, ahead[0] + 1, skipped) if rows else []
    return Page(number, pages, lines, _line(ahead[-1] + 1, own[0]) if own else None)


async def whole(session: Session, board: Board) -> list[BoardLine]:
    return _ranked(await _rows(session, board, ""), 1, 0)


async def _rows_of_page(session: Session, board: Board, number: int) -> Sequence[Row]:
    """Only the ids and their merits are sorted, and only one page is read in full."""
    first, second = board.merits()
    found = await session.run(
        f"SELECT player_id {_LISTED} ORDER BY {first} DESC, {second} DESC, player_id "
        "LIMIT ? OFFSET ?",
        *(*board.key, PAGE, number * PAGE),
    )
    ids = [id for (id,) in found]
    return await _rows(session, board, f"AND player_id IN ({marks(ids)})", *ids) if ids else []


async def _rows(session: Session, board: Board, only: str, *values: object) -> Sequence[Row]:
    """Best first, each beginning with its merits."""
    return await session.run(
        f"SELECT {', '.join(board.merits())}, player_id, user_id, name, {COLUMNS} "
        f"FROM (SELECT * {_LISTED} {only}) AS listed JOIN players ON players.id = player_id "
        "ORDER BY 1 DESC, 2 DESC, player_id",
        *(*board.key, *values),
    )


async def _counts(session: Session, board: Board, rows: Sequence[Row]) -> Row:
    """In one pass: how many are listed, and how many are ahead of each of these rows."""
    ahead = f", COUNT(*) FILTER (WHERE ({', '.join(board.merits())}) > (?, ?))"
    merits = [merit for row in rows for merit in row[:2]]
    sql = f"SELECT COUNT(*){ahead * len(rows)} {_LISTED}"
    return (await session.run(sql, *merits, *board.key))[0]


def _ranked(rows: Sequence[Row], rank: int, skipped: int) -> list[BoardLine]:
    """Equal rows share a rank."""
    lines = []
    for place, row in enumerate(rows):
        if place and row[:2] != rows[place - 1][:2]:
            rank = skipped + place + 1
        lines.append(_line(rank, row))
    return lines


def _line(rank: int, row: Row) -> BoardLine:
    return BoardLine(rank, Player(*row[2:5]), Standing.of_row(row[5:]))
