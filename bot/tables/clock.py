"""One timer for each table: for its computer's next move, or else for its stored deadline."""

import asyncio
import logging
from contextlib import suppress

from msgspec import Struct

from bot.logs import about
from bot.tables import deadlines, play
from bot.tables.outages import Outages
from bot.tables.refusals import Refusal
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tasks import Tasks
from db.database import StorageError
from db.values import TurnProgress

RETRY_SECONDS = 10
NOTICEABLE_OUTAGE_SECONDS = 1

log = logging.getLogger(__name__)


class _Timer(Struct):
    handle: asyncio.TimerHandle
    number: int
    deadline: float
    outage: float
    """The shard's total time out of reach when this deadline was set."""


class Clock:
    """Makes each open table act by itself when its time comes."""

    def __init__(self, tables: Tables, pool: SearchPool, outages: Outages, pause: float) -> None:
        self._tables = tables
        self._pool = pool
        self._outages = outages
        self._pause = pause
        self._timers: dict[int, _Timer] = {}
        self._tasks = Tasks()
        self._stopped = False

    def __len__(self) -> int:
        return len(self._timers)

    def watch(self, table: Table) -> None:
        """Set the table's timer for its latest state."""
        if table.ending:
            if timer := self._timers.pop(table.id, None):
                timer.handle.cancel()
        elif play.computers_turn(table):
            # One pause for a turn, however many moves it has.
            pause = 0 if table.stage is TurnProgress.BEGUN else self._pause
            if (timer := self._timers.get(table.id)) and timer.number == table.number:
                # Or anyone could hold the computer up, by leaving and joining again and again.
                pause = min(pause, timer.handle.when() - asyncio.get_running_loop().time())
            self._set(table, pause)
        else:
            self._set(table, deadlines.due_at(table) - self._tables.now())

    async def stop(self, patience: float) -> bool:
        self._stopped = True
        for timer in self._timers.values():
            timer.handle.cancel()
        return await self._tasks.finish(patience)

    def _set(self, table: Table, delay: float) -> None:
        if self._stopped:
            return
        outage = self._outages.total(table.server_id)
        if old := self._timers.get(table.id):
            old.handle.cancel()
            outage = old.outage if old.deadline == table.deadline else outage
        handle = asyncio.get_running_loop().call_later(max(delay, 0), self._ring, table)
        self._timers[table.id] = _Timer(handle, table.number, table.deadline, outage)

    def _ring(self, table: Table) -> None:
        self._tasks.start(self._act(table))

    async def _act(self, table: Table) -> None:
        where = about(table.server_id, table.id)
        retry: float = RETRY_SECONDS
        try:
            with suppress(Refusal):
                if play.computers_turn(table):
                    await self._move(table)
                elif self._outages.is_down(table.server_id):
                    retry = min(retry, max(self._outages.down_for(table.server_id), 0.1))
                else:
                    await self._tick(table)
                    retry = max(deadlines.due_at(table) - self._tables.now(), 0.01)
        except StorageError as error:
            log.warning("the table waits for the database: %s", error, extra=where)
        except Exception:
            log.exception("the table's clock failed, and will try again", extra=where)
        # A change sets the next timer by itself. Without one, the table must not be left timerless.
        if table.id in self._tables and self._tables.get(table.id) is table:
            self._set(table, retry)

    async def _move(self, table: Table) -> None:
        level = "easy" if table.turn in table.people else table.options.level
        move = await self._pool.choose(table.game, table.seen_by(table.turn), level)
        number = table.number
        await self._tables.apply(table.id, lambda t, now: play.computer_moves(t, now, number, move))

    async def _tick(self, table: Table) -> None:
        def tick(latest: Table, now: float) -> Table:
            lost = self._outages.total(latest.server_id) - self._timers[latest.id].outage
            if lost > NOTICEABLE_OUTAGE_SECONDS:
                return deadlines.postponed(latest, lost)
            return deadlines.tick(latest, now)

        await self._tables.apply(table.id, tick)
