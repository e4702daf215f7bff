"""The open tables. Every change is made under the table's lock, and told only once committed."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.logs import about
from bot.tables import archive, seats
from bot.tables.ending import close
from bot.tables.index import TableIndex
from bot.tables.kinds import KINDS, TableKind
from bot.tables.refusals import No, Refusal
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from bot.tasks import monotonic
from db import matches, moderation, players, postings, standings, summaries, walk_outs
from db.database import Database, Session, StorageError
from db.postings import Shards, StoredPosting
from db.values import Ending, Participation, Player

MOST_IN_A_CHANNEL = 10
DISCORD_EPOCH = 1_420_070_400

Transition = Callable[[Table, float], Table]
"""From a table and the time to the next table, or a refusal."""

FollowUp = Callable[[Session, Table], Awaitable[None]]
"""Writes what follows from a table's closing, in the transaction that closes it."""

Epilogue = Callable[[Session, Table], Awaitable[object]]
"""Reads what a kind of table adds to a closed table's result, for its screen to show."""

Watcher = Callable[[], AbstractContextManager[None]]
"""Is entered around each change's transaction, to learn how the database is doing."""

log = logging.getLogger(__name__)


class Tables(TableIndex):
    """The registry of this process's open tables, and the only way to change one."""

    def __init__(
        self, database: Database, now: Callable[[], float], writing: Watcher = nullcontext
    ) -> None:
        super().__init__()
        self.now = now
        self.run_id = secrets.randbits(62)
        self.listeners: list[Callable[[Table], None]] = []
        """Each is told of a table's new state, once that is committed."""
        self.follow_ups: dict[TableKind, FollowUp] = {}
        self.epilogues: dict[TableKind, Epilogue] = {}
        self.moves_made = 0
        self.commit_seconds = 0.0
        """While the listeners are told of a change, how long it took to commit."""
        self._writing = writing
        self._last_id = 0
        self._database = database
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        self._in_doubt: set[int] = set()

    async def find(self, server_id: int, table_id: int) -> Table:
        """One of the server's tables, open or closed."""
        table = self._open.get(table_id) or await archive.closed(
            self._database, server_id, table_id
        )
        if table.server_id != server_id:
            raise Refusal(No.NO_SUCH_MATCH)
        return await self._as_read(table)

    async def load(self, shards: Shards) -> list[tuple[Table, StoredPosting]]:
        """Take up these shards' tables, with any that ended before their result was shown."""
        async with self._database.transaction() as session:
            adopted = await postings.adopt(session, self.run_id, shards, self.now())
        loaded = []
        for first in range(0, len(adopted), archive.BATCH):
            batch = {each.match_id: each for each in adopted[first : first + archive.BATCH]}
            async with self._database.reading() as session:
                found = await matches.read(session, list(batch))
            loaded += [(await self._as_read(t), batch[t.id]) for t, _ in archive.readable(found)]
        for table, _ in loaded:
            self._remember(table)
        return loaded

    async def take_up(self, table_ids: Sequence[int]) -> None:
        """Load any of these open tables that are missing, as when a commit's answer was lost."""
        async with self._database.reading() as session:
            found = await matches.read(session, [id for id in table_ids if id not in self._open])
        for table, _ in archive.readable(found):
            if not (table.ending or table.id in self._open):
                self._publish(table)

    async def open(self, spec: TableSpec) -> Table:
        """Open a table. A person has one public table in a channel, and one private of a kind."""
        place = spec.channel_id if spec.kind.public else spec.user_ids[0]
        async with self.opening(place) as session:
            return await self.open_in(session, spec)

    @asynccontextmanager
    async def opening(self, channel_id: int) -> AsyncIterator[Session]:
        """A transaction for `open_in`, during which nobody else sits down in the channel."""
        async with self._lock("channel", channel_id), self._database.transaction() as session:
            yield session

    async def open_in(self, session: Session, spec: TableSpec) -> Table:
        """Open a table as part of a larger transaction. It exists once that commits."""
        self._check_room(spec)
        table = spec.table(self.new_id(), self.now())
        await check_not_barred(session, table.server_id, table.sitting)
        await matches.insert(session, table, table.secret)
        await postings.insert(session, table.id, table.server_id, self.run_id)
        if table.ending:  # A match of one deal can be won as it is dealt.
            table = await self._write_result(session, table)
        session.after_commit(partial(self._publish, table))
        log.info("opened a %s table", table.game_name, extra=about(table.server_id, table.id))
        return table

    async def join(self, table_id: int, player: Player, salt: str, language: str) -> Table:
        """Seat a person, who may sit at only one table in a channel.

        `salt` is for the shuffle, if their coming starts the match. `language` is the server's,
        which a table speaks once it has several people.
        """
        channel_id = self.get(table_id).channel_id
        async with self._lock("channel", channel_id):
            seated = self.seating(channel_id, player.user_id or 0)
            if seated and seated.id != table_id:
                raise Refusal(No.SEATED_ELSEWHERE)
            joins = partial(seats.join, player=player, salt=salt, language=language)
            return await self.apply(table_id, joins)

    async def unseat_the_erased(self) -> None:
        """Take erased people out of their seats, whichever process erased them."""
        async with self._database.reading() as session:
            found = await players.erased_at_tables(session)
        for table_id, player_id in found:
            with suppress(Refusal):
                await self.apply(table_id, partial(seats.forget, player_id=player_id))

    async def apply(self, table_id: int, transition: Transition) -> Table:
        """Change a table: lock it, work out its next state, commit that, and tell the listeners.

        Raises the transition's refusal, or `StorageError`. Then nothing has changed.
        A table that is past its `closes_at` is closed instead, whatever was asked.
        """
        async with self._lock("table", table_id):
            if table_id in self._in_doubt:
                await self._reread(table_id)
            before, now = self.get(table_id), self.now()
            overdue = before.is_overdue(now)
            after = close(before, now, Ending.TIME_UP) if overdue else transition(before, now)
            if after is before:
                return before
            began = monotonic()
            try:
                with self._writing():
                    after = await self._commit(before, after)
                return self._publish(after, monotonic() - began)
            except matches.Overtaken:
                await self._reread(table_id)
                raise Refusal(No.STALE) from None
            except StorageError:
                # A connection can fail after its commit went through.
                self._in_doubt.add(table_id)
                raise

    async def change(self, table: Table, transition: Transition, *, late_ok: bool) -> Table:
        """As `apply`. With `late_ok`, a change that comes too late just gives the latest table."""
        try:
            return await self.apply(table.id, transition)
        except Refusal as refusal:
            if not (late_ok and refusal.reason in (No.STALE, No.CLOSED)):
                raise
        return table if table.ending else await self.find(table.server_id, table.id)

    async def _commit(self, before: Table, after: Table) -> Table:
        moves = after.unsaved
        after = replace(after, revision=before.revision + 1, unsaved=())
        async with self._database.transaction() as session:
            if after.ending:
                after = await _without_dodgers(session, after)
            await matches.update(session, before, after, moves)
            if after.seats is not before.seats:
                await check_not_barred(session, after.server_id, after.sitting - before.sitting)
            if after.ending:
                after = await self._write_result(session, after)
        self.moves_made += len(moves)
        if after.ending:
            log.info("closed: %s", after.ending, extra=about(after.server_id, after.id))
        return after

    async def _write_result(self, session: Session, table: Table) -> Table:
        if table.match and table.kind.in_history:
            ordinal = await matches.number_ended(session, table)
            await summaries.save(session, [archive.summary_of(table)])
            if verdict := table.verdict:
                ratings = await standings.credit(session, table, ordinal, verdict)
                table = replace(table, ratings=ratings)
        if follow_up := self.follow_ups.get(table.kind):
            await follow_up(session, table)
        if epilogue := self.epilogues.get(table.kind):
            table = replace(table, epilogue=await epilogue(session, table))
        return table

    async def _as_read(self, table: Table) -> Table:
        """A closed table with what its own rows do not say: its epilogue, and if it is sealed."""
        if not table.ending:
            return table
        if epilogue := self.epilogues.get(table.kind):
            async with self._database.reading() as session:
                table = replace(table, epilogue=await epilogue(session, table))
        return archive.as_of(table, self.now())

    def _check_room(self, spec: TableSpec) -> None:
        for user_id in spec.user_ids:
            private = self.private(spec.server_id, user_id, spec.game_name)
            if any(table.kind is spec.kind for table in private) or (
                spec.kind.public and self.seating(spec.channel_id, user_id)
            ):
                raise Refusal(No.SEATED_ELSEWHERE)
        taken = sum(table.kind.limited for table in self.in_channel(spec.channel_id))
        if spec.kind.limited and taken >= MOST_IN_A_CHANNEL:
            raise Refusal(No.CHANNEL_FULL, MOST_IN_A_CHANNEL)

    def new_id(self) -> int:
        """An id in Discord's form, so that tables sort by age. Chance keeps processes apart."""
        milliseconds = max(0, round((self.now() - DISCORD_EPOCH) * 1000))
        self._last_id = max(self._last_id + 1, milliseconds << 22 | secrets.randbits(22))
        return self._last_id

    async def _reread(self, table_id: int) -> None:
        async with self._database.reading() as session:
            found = await matches.read(session, [table_id])
        self._in_doubt.discard(table_id)
        for table in map(archive.restore, found):
            if table_id in self._open and table.revision != self._open[table_id].revision:
                self._publish(await self._as_read(table))

    def _publish(self, table: Table, commit_seconds: float = 0) -> Table:
        self._remember(table)
        self.commit_seconds = commit_seconds
        for listener in self.listeners:
            listener(table)
        return table

    def _lock(self, kind: str, id: int) -> asyncio.Lock:
        return self._locks.setdefault((kind, id), asyncio.Lock())


async def check_not_barred(session: Session, server_id: int, user_ids: set[int]) -> None:
    """Everyone who takes a seat passes this, at every kind of table and at a night."""
    if await moderation.barred(session, server_id, user_ids):
        raise Refusal(No.BARRED)


async def _without_dodgers(session: Session, table: Table) -> Table:
    """Take a win out of the result, if its winner has been walking out of matches to get it."""
    verdict, board = table.verdict, table.kind.counts_for
    kinds = [name for name, kind in KINDS.items() if kind.counts_for is board]
    for result in verdict.results if verdict else ():
        seat = table.seat_of_player(result.player_id) or 0
        if result.won and await walk_outs.is_dodging(session, result.player_id, table, kinds):
            table = table.with_seat(seat, part=Participation.FORFEITED)
    return table
