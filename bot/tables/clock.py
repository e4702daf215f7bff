"""One timer for each table: for its computer's next move, or else for its stored deadline."""

import asyncio
import logging
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.logs import about
from bot.tables import deadlines, play
from bot.tables.heartbeat import Heartbeat
from bot.tables.outages import Baseline, Outages
from bot.tables.refusals import Refusal
from bot.tables.search_pool import SearchFailed, SearchPool
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tasks import Tasks, monotonic
from db.database import StorageError
from db.values import TurnProgress

RETRY_SECONDS = 10
HELD_UP_SECONDS = 5
"""How long a table whose clock stands still waits before it looks again."""
GRACE_SECONDS = 3
"""So little lost time is given back in silence, with no write and no new countdown."""
TICKS_AT_ONCE = 2
"""When thousands of clocks run out together, a click's write waits behind only so many."""

log = logging.getLogger(__name__)


class _Timer(Struct):
    handle: asyncio.Handle
    rings_at: float
    table: Table
    mark: Baseline


class Clock:
    """Makes each open table act by itself when its time comes, after what `Outages` owes it."""

    def __init__(
        self, tables: Tables, pool: SearchPool, outages: Outages, heartbeat: Heartbeat, pause: float
    ) -> None:
        self._tables = tables
        self._pool = pool
        self._outages = outages
        self._heartbeat = heartbeat
        self._pause = pause
        self._timers: dict[int, _Timer] = {}
        self._ticking = asyncio.Semaphore(TICKS_AT_ONCE)
        self._tasks = Tasks()
        self._stopped = False

    def __len__(self) -> int:
        return len(self._timers)

    def watch(self, table: Table) -> None:
        """Set the table's timer for its latest state."""
        timer = self._timers.get(table.id)
        if table.ending:
            if timer:
                self._timers.pop(table.id).handle.cancel()
            return
        if timer and timer.table.deadline == table.deadline:
            mark = timer.mark
        else:
            mark = self._outages.mark(table, seconds_ago=self._tables.commit_seconds)
        if play.computers_turn(table):
            # One pause for a turn, however many moves it has.
            delay = 0 if table.stage is TurnProgress.BEGUN else self._pause
            if timer and timer.table.number == table.number:
                # Or anyone could hold the computer up, by leaving and joining again and again.
                delay = min(delay, timer.rings_at - monotonic())
        else:
            delay = self._time_left(table, mark)
        self._set(table, mark, delay)

    def settle(self) -> float:
        """Have the deadlines that are far out put right now. Returns the most that one is owed."""
        most, now = 0.0, monotonic()
        for timer in list(self._timers.values()):
            owed, left = self._outages.owed(timer.table, timer.mark), timer.rings_at - now
            if abs(owed) > max(GRACE_SECONDS, left / 10) and not play.computers_turn(timer.table):
                most = max(most, owed)
                if left > 0:
                    self._set(timer.table, timer.mark, 0)
        return most

    async def stop(self, patience: float) -> bool:
        self._stopped = True
        for timer in self._timers.values():
            timer.handle.cancel()
        return await self._tasks.finish(patience)

    def _time_left(self, table: Table, mark: Baseline) -> float:
        owed = min(self._outages.owed(table, mark), GRACE_SECONDS)
        # A small step back is not worth a write either, and `tick` then waits for the wall clock.
        if -GRACE_SECONDS <= owed < 0:
            owed = 0
        return deadlines.due_at(table) + owed - self._tables.now()

    def _set(self, table: Table, mark: Baseline, delay: float) -> None:
        if self._stopped:
            return
        if old := self._timers.get(table.id):
            old.handle.cancel()
        handle = asyncio.get_running_loop().call_later(max(delay, 0), self._ring, table, mark)
        self._timers[table.id] = _Timer(handle, monotonic() + delay, table, mark)

    def _ring(self, table: Table, mark: Baseline) -> None:
        self._tasks.start(self._act(table, mark))

    async def _act(self, table: Table, mark: Baseline) -> None:
        where = about(table.server_id, table.id)
        retry: float = RETRY_SECONDS
        try:
            with suppress(Refusal):
                if play.computers_turn(table):
                    await self._move(table)
                else:
                    async with self._ticking:
                        await self._heartbeat.check_database()
                        await self._tables.apply(table.id, self._tick)
                    least = HELD_UP_SECONDS if self._outages.holds_up(table) else 0.01
                    retry = max(self._time_left(table, mark), least)
        except StorageError as error:
            log.warning("the table waits for the database: %s", error, extra=where)
            await self._heartbeat.beat()  # The fault may be this table's alone.
        except Exception:
            log.exception("the table's clock failed, and will try again", extra=where)
        # A change sets the next timer by itself. Without one, the table must not be left timerless.
        if table.id in self._tables and self._tables.get(table.id) is table:
            self._set(table, mark, retry)

    async def _move(self, table: Table) -> None:
        level = "easy" if table.turn in table.people else table.options.level
        view, totals = table.seen_by(table.turn), table.started_match().deciding_totals
        try:
            move = await self._pool.choose(table.game, view, level, totals)
        except SearchFailed:
            await self._tables.apply(table.id, _at_normal_level)
            return
        number = table.number
        await self._tables.apply(table.id, lambda t, now: play.computer_moves(t, now, number, move))

    def _tick(self, table: Table, now: float) -> Table:
        if self._outages.holds_up(table):
            return table
        owed = self._outages.owed(table, self._timers[table.id].mark)
        if abs(owed) > GRACE_SECONDS:
            return deadlines.postponed(table, owed)
        return deadlines.tick(table, now) if now >= deadlines.due_at(table) + owed else table


def _at_normal_level(table: Table, now: float) -> Table:
    """`normal` plays on for a `hard` that cannot search, and the match counts on its board."""
    return replace(table, options=replace(table.options, level="normal"))
