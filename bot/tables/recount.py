"""Works out a server's totals and ratings afresh from its moves, while its tables play on."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from bot.tables import archive
from bot.tables.table import Table
from db import matches, moderation, players, servers, standings, summaries
from db.database import Database, Row, Session
from db.standings import Ended, Totals
from db.summaries import Summary
from engine.games import GAMES

READ_AT_ONCE = 20
WRITTEN_AT_ONCE = 50
WORK_SECONDS = 0.004

T = TypeVar("T")


class Unreplayable(Exception):
    """A match's stored rows are damaged. The argument is its id."""


def replayed(rows: matches.Rows) -> Table:
    try:
        return archive.restore(rows)
    except Exception:
        raise Unreplayable(rows.id) from None  # Its own message could name hidden cards.


class Recount:
    """One recount of one server. `tunge rebuild` and the managers' changes both run this.

    It first replays the matches in memory and writes nothing, so a damaged match leaves the
    boards as they were. Then it writes in small transactions. A match that ends meanwhile is
    credited on totals that may be out of date, so it is replayed too, and its players are written
    again. The recount is over when a transaction that holds off results leaves nothing to write.
    One that is cut short can simply be run again.
    """

    def __init__(self, database: Database, server_id: int, *, gently: bool = False) -> None:
        """`gently` leaves half of the time to the rest of the process."""
        self._database = database
        self._server_id = server_id
        self._gently = gently
        self._seen = 0
        """Every match up to this ordinal has been counted."""
        self._read = 0
        self._totals: defaultdict[int, Totals] = defaultdict(dict)
        """By player."""
        self._unwritten_players: set[int] = set()
        self._unwritten_results: list[tuple[int, list[Row]]] = []
        self._unwritten_summaries: list[tuple[int, Summary]] = []
        self._left_out: list[int] = []
        """The matches that do not count, and whose results are yet to be marked so."""
        self._rested_at = time.perf_counter()

    async def run(self) -> int:
        """Recount the server, and give the number of matches that it has."""
        async with self._database.reading() as session:
            self._unwritten_players = await players.ids(session, self._server_id)
        while True:
            await self._catch_up()
            async with self._database.transaction() as session:
                ended = await servers.hold_results(session, self._server_id)
                if not await self._write_some(session) and ended <= self._seen:
                    return self._read
            await self._rest()

    async def _catch_up(self) -> None:
        async with self._database.reading() as session:
            latest = await servers.matches_ended(session, self._server_id)
            fresh = await moderation.fresh_start(session, self._server_id)
        if latest > self._seen:
            for game in GAMES:  # The games share no totals, so each has its own order.
                await self._count_game(game, latest, fresh.ordinal if fresh else 0)
            self._seen = latest

    async def _count_game(self, game: str, latest: int, fresh_start: int) -> None:
        after = self._seen
        while True:
            async with self._database.reading() as session:
                some = await standings.ended(
                    session, self._server_id, game, after, latest, READ_AT_ONCE
                )
                counting = {m.id for m in some if not m.voided and m.ordinal > fresh_start}
                needed = [m.id for m in some if m.id in counting or not m.has_results]
                found = {rows.id: rows for rows in await matches.read(session, needed)}
            if not some:
                return
            for match in some:
                if match.id in found:
                    self._count(match, found[match.id], match.id in counting)
                if match.id not in counting:
                    self._left_out.append(match.id)
                await self._rest()
            after, self._read = some[-1].ordinal, self._read + len(some)

    def _count(self, match: Ended, rows: matches.Rows, counts: bool) -> None:
        table = replayed(rows)
        verdict, results = table.verdict, []
        if verdict:
            changes = standings.add(self._totals, table, verdict) if counts else {}
            results = standings.result_rows(table, match.ordinal, verdict, changes)
            self._unwritten_players.update(result.player_id for result in verdict.results)
        self._unwritten_results.append((match.id, results))
        self._unwritten_summaries.append(archive.summary_of(table))

    async def _write_some(self, session: Session) -> bool:
        """Write one batch, and say whether more is left."""
        if some := _take(self._unwritten_results):
            await standings.replace_results(session, dict(some))
            await summaries.save(session, _take(self._unwritten_summaries))
        elif ids := _take(self._left_out):
            await standings.leave_out(session, ids)
        elif waiting := self._unwritten_players:
            ids = [waiting.pop() for _ in range(min(len(waiting), WRITTEN_AT_ONCE))]
            totals = {id: self._totals[id] for id in ids}
            await standings.replace_totals(session, self._server_id, totals)
        return bool(self._unwritten_results or self._left_out or self._unwritten_players)

    async def _rest(self) -> None:
        worked = time.perf_counter() - self._rested_at
        if self._gently and worked > WORK_SECONDS:
            await asyncio.sleep(min(worked, 1))
            self._rested_at = time.perf_counter()


def _take(waiting: list[T]) -> Sequence[T]:
    some = waiting[-WRITTEN_AT_ONCE:]
    del waiting[-WRITTEN_AT_ONCE:]
    return some
