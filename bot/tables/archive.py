"""Stored tables brought back: positions replayed from the moves, and records of past matches."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.logs import about
from bot.tables import lobby
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from bot.tables.view import ReplayView
from db import matches
from db.database import Database
from db.summaries import Summary
from db.values import Ending, Maker, StoredMove
from engine.match import Match
from engine.record import MatchEnd, Record, assemble

BATCH = 200

T = TypeVar("T")

log = logging.getLogger(__name__)


class Replayed(Struct, frozen=True):
    """One position of a match, with all its cards."""

    match: Match
    made: StoredMove | None
    """The move that led here; none if the cards were just dealt."""


class PastMatch(Struct, frozen=True):
    """A match that is over. Only `release` makes one, so no other can be opened."""

    table: Table
    moves: Sequence[StoredMove]

    def positions(self) -> list[Replayed]:
        return list(_replay(self.table, self.moves))

    def step(self, number: int) -> ReplayView:
        """That position of the match, from 0, or the nearest. One past the last is the result."""
        positions = self.positions()
        number = min(max(number, 0), len(positions))
        position = positions[min(number, len(positions) - 1)]
        deal = position.match.deal
        return ReplayView(
            table=self.table.view(),
            step=number,
            last_step=len(positions) - 1,
            deal_starts=tuple(n for n, each in enumerate(positions) if each.made is None),
            deal=deal.view(None),
            hands=deal.hands,
            made=position.made,
        )

    def record(self, names: Sequence[str]) -> Record:
        if self.table.sealed:
            raise Refusal(No.SEALED, self.table.closes_at or 0)
        match = self.table.started_match()
        deals = [[m.move for m in self.moves if m.deal == n + 1] for n in range(match.dealt)]
        end = self._match_end()
        planned = match.planned if end else None
        return assemble(
            match.game,
            match.rules,
            names,
            match.shuffle,
            deals,
            planned_deals=planned,
            match_end=end,
        )

    def _match_end(self) -> MatchEnd | None:
        """How the match ended, unless its moves tell it all."""
        table = self.table
        left = [seat for seat in table.people if seat not in table.staying]
        away = [seat for seat in table.staying if seat not in table.present]
        if table.ending is Ending.PLAYED_OUT and not (left or away):
            return None
        return MatchEnd(str(table.ending), [*table.places] or None, left, away)


def restore(rows: matches.Rows) -> Table:
    """A stored table, with its match replayed. Raises if the rows are damaged."""
    match: Match | None = None
    table, moves = Table(**asdict(rows.table()), secret=rows.secret), rows.stored_moves()
    if len(table.seats) > table.most_seats or not (table.ending or table.staying):
        raise ValueError("the seats are not those of a table")
    for position in _replay(table, moves):
        if position.made is None:
            table = replace(table, previous_deal=match and match.deal)
        match = position.match
    moved = frozenset(move.seat for move in moves if move.maker is Maker.PERSON)
    return replace(table, match=match, number=table.dealt + len(moves), moved=moved)


def summary_of(table: Table) -> tuple[int, Summary]:
    return table.id, Summary(table.started_match().totals, table.places)


def readable(found: Sequence[matches.Rows]) -> Iterator[tuple[Table, matches.Rows]]:
    """Restore each table that is not damaged."""
    return read_each(found, restore)


def read_each(
    found: Sequence[matches.Rows], read: Callable[[matches.Rows], T]
) -> Iterator[tuple[T, matches.Rows]]:
    """Apply `read` to each table's rows. A damaged table is logged and left out."""
    for rows in found:
        try:
            yield read(rows), rows
        except Exception as error:
            # Only the kind of fault is logged: its message could name hidden cards.
            log.error(
                "set aside: its stored rows cannot be read (%s), and are left as they are",
                type(error).__name__,
                extra=about(rows.server_id, rows.id),
            )


async def closed(database: Database, server_id: int, table_id: int) -> Table:
    """A table that is no longer open, for a message that still has its buttons."""
    async with database.reading() as session:
        found = await matches.read(session, [table_id])
    for rows in found:
        if rows.is_over and rows.server_id == server_id:
            return restore(rows)
    raise Refusal(No.CLOSED)


def as_of(table: Table, now: float) -> Table:
    """A closed table, unsealed if its time has come."""
    return replace(table, unsealed=table.is_overdue(now))


async def release(
    database: Database, server_id: int, table_id: int, *, now: float = 0, user_id: int = 0
) -> PastMatch:
    """A past match with all its secrets. Nothing else gives them, and never of a match in play.

    A match that is sealed is given only to someone who played it out, and has no record.
    """
    async with database.reading() as session:
        found = await matches.read(session, [table_id])
    found = [rows for rows in found if rows.server_id == server_id]
    if not all(rows.is_over for rows in found):
        raise Refusal(No.STILL_IN_PLAY)
    for table, rows in readable(found):
        table = as_of(table, now)
        if table.sealed and not (table.ending is Ending.PLAYED_OUT and table.holds(user_id)):
            raise Refusal(No.SEALED, table.closes_at or 0)
        if table.match:
            return PastMatch(table, rows.stored_moves())
    raise Refusal(No.NO_SUCH_MATCH)


def _replay(table: Table, moves: Sequence[StoredMove]) -> Iterator[Replayed]:
    if not table.dealt:
        return
    match = lobby.first_deal(table)
    yield Replayed(match, None)
    for made in (*moves, None):
        while match.dealt < (made.deal if made else table.dealt):
            match = match.next_deal()
            yield Replayed(match, None)
        if made:
            if made.seat != match.deal.turn:
                raise ValueError(f"move {made.number} was made out of turn")
            match = match.play(table.game.read_move(made.move))
            yield Replayed(match, made)
