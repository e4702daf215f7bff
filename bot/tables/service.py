"""The open tables. Every change is made under the table's lock, and told only once committed."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.logs import about
from bot.tables import archive, lobby, results, seats
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from db import matches, players, postings, standings
from db.database import Database, StorageError
from db.postings import Shards, StoredPosting
from db.values import Player

MOST_IN_A_CHANNEL = 10

Transition = Callable[[Table, float], Table]
"""From a table and the time to the next table, or a refusal."""

log = logging.getLogger(__name__)


class Tables:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.now = now
        self.run_id = secrets.randbits(62)
        self.listeners: list[Callable[[Table], None]] = []
        self.moves_made = 0
        self._database = database
        self._open: dict[int, Table] = {}
        self._channels: dict[int, list[int]] = {}
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        self._in_doubt: set[int] = set()

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._open.values()))

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._open

    def get(self, table_id: int) -> Table:
        if table_id not in self._open:
            raise Refusal(No.CLOSED)
        return self._open[table_id]

    def in_channel(self, channel_id: int) -> list[Table]:
        """Oldest first."""
        return [self._open[id] for id in self._channels.get(channel_id, ())]

    def seating(self, channel_id: int, user_id: int) -> Table | None:
        return next((table for table in self.in_channel(channel_id) if table.holds(user_id)), None)

    async def load(self, shards: Shards) -> list[tuple[Table, StoredPosting]]:
        """Take up these shards' tables, with any that ended before their result was shown."""
        async with self._database.transaction() as session:
            adopted = await postings.adopt(session, self.run_id, shards, self.now())
        loaded = []
        for first in range(0, len(adopted), archive.BATCH):
            batch = {each.match_id: each for each in adopted[first : first + archive.BATCH]}
            async with self._database.reading() as session:
                found = await matches.read(session, list(batch))
            loaded += [(table, batch[table.id]) for table, _ in archive.readable(found)]
        for table, _ in loaded:
            self._remember(table)
        return loaded

    async def open(self, table: Table, user_id: int) -> Table:
        async with self._lock("channel", table.channel_id):
            if self.seating(table.channel_id, user_id):
                raise Refusal(No.SEATED_ELSEWHERE)
            if len(self.in_channel(table.channel_id)) >= MOST_IN_A_CHANNEL:
                raise Refusal(No.CHANNEL_FULL, MOST_IN_A_CHANNEL)
            table = lobby.opened(table, self.now())
            async with self._database.transaction() as session:
                await matches.insert(session, table)
                await postings.insert(session, table.id, table.server_id, self.run_id)
            log.info("opened a %s table", table.game_name, extra=about(table.server_id, table.id))
            return self._tell(table)

    async def join(self, table_id: int, player: Player) -> Table:
        channel_id = self.get(table_id).channel_id
        async with self._lock("channel", channel_id):
            seated = self.seating(channel_id, player.user_id or 0)
            if seated and seated.id != table_id:
                raise Refusal(No.SEATED_ELSEWHERE)
            return await self.apply(table_id, lambda table, now: seats.join(table, now, player))

    async def unseat_the_erased(self) -> None:
        """Whichever process erased them."""
        async with self._database.reading() as session:
            found = await players.erased_at_tables(session)
        for table_id, player_id in found:
            with suppress(Refusal):
                await self.apply(table_id, partial(seats.forget, player_id=player_id))

    async def apply(self, table_id: int, transition: Transition) -> Table:
        """Raises the transition's refusal, or `StorageError`; then nothing has changed."""
        async with self._lock("table", table_id):
            if table_id in self._in_doubt:
                await self._reread(table_id)
            before = self.get(table_id)
            after = transition(before, self.now())
            if after is before:
                return before
            try:
                return self._tell(await self._commit(before, after))
            except matches.Overtaken:
                await self._reread(table_id)
                raise Refusal(No.STALE) from None
            except StorageError:
                # A connection can fail after its commit went through.
                self._in_doubt.add(table_id)
                raise

    async def _commit(self, before: Table, after: Table) -> Table:
        moves = after.unsaved
        after = replace(after, revision=before.revision + 1, unsaved=())
        async with self._database.transaction() as session:
            await matches.update(session, before, after, moves)
            if after.ending and after.match:
                ordinal = await matches.number_ended(session, after)
                if verdict := results.verdict(after):
                    ratings = await standings.credit(session, after, ordinal, verdict)
                    after = replace(after, ratings=ratings)
        self.moves_made += len(moves)
        if after.ending:
            log.info("closed: %s", after.ending, extra=about(after.server_id, after.id))
        return after

    async def _reread(self, table_id: int) -> None:
        async with self._database.reading() as session:
            found = await matches.read(session, [table_id])
        self._in_doubt.discard(table_id)
        for table in map(archive.restore, found):
            if table_id in self._open and table.revision != self._open[table_id].revision:
                self._tell(table)

    def _tell(self, table: Table) -> Table:
        self._remember(table)
        for listener in self.listeners:
            listener(table)
        return table

    def _remember(self, table: Table) -> None:
        if not table.ending:
            if table.id not in self._open:
                self._channels.setdefault(table.channel_id, []).append(table.id)
            self._open[table.id] = table
        elif self._open.pop(table.id, None):
            self._channels[table.channel_id].remove(table.id)
            if not self._channels[table.channel_id]:
                del self._channels[table.channel_id]

    def _lock(self, kind: str, id: int) -> asyncio.Lock:
        return self._locks.setdefault((kind, id), asyncio.Lock())
