"""The SQLite driver.

Commits, which wait for the disk, and reads, which can be long, run in a thread. A transaction's
statements take less time than the trip to a thread, so they run on the event loop. Large changes
must therefore be made in small batches. Transactions that arrive together share one commit.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from db import files, schema
from db.database import Row, Session, StorageError

BUSY_SECONDS = 2
TRY_AGAIN_SECONDS = 0.01
SCRUB_AGAIN_SECONDS = 5

T = TypeVar("T")


class _Session:
    """A connection, with a thread of its own for slow work."""

    def __init__(self, resources: ExitStack, path: Path, mode: str) -> None:
        self.connection = sqlite3.connect(
            files.uri(path, mode),
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        resources.enter_context(closing(self.connection))
        self._thread = resources.enter_context(ThreadPoolExecutor(1, "sqlite"))
        # Tasks share the connection, so a transaction needs it alone.
        self.lock = asyncio.Lock()
        self._writing = False
        self._callbacks: list[Callable[[], object]] = []

    @contextmanager
    def savepoint(self, callbacks: list[Callable[[], object]]) -> Iterator[None]:
        """One caller's part of the open transaction, which is undone alone if the block raises."""
        if not self.connection.in_transaction:  # SQLite undoes it all when the disk is full.
            raise StorageError("an earlier write failed")
        self.connection.execute("SAVEPOINT part")
        self._writing, self._callbacks = True, callbacks
        try:
            yield
        except BaseException:
            if self.connection.in_transaction:
                self.connection.execute("ROLLBACK TO part")
            raise
        finally:
            self._writing = False
            if self.connection.in_transaction:
                self.connection.execute("RELEASE part")

    async def in_thread(self, work: Callable[[], T]) -> T:
        future = self._thread.submit(work)
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            # The next user of the connection must not find this still at work.
            if not future.cancel():
                wait([future])
            raise

    async def run(self, sql: str, *values: object) -> Sequence[Row]:
        def fetch() -> Sequence[Row]:
            return self.connection.execute(sql, values).fetchall()

        return fetch() if self._writing else await self.in_thread(fetch)

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        self.connection.executemany(sql, rows)

    def after_commit(self, callback: Callable[[], object]) -> None:
        self._callbacks.append(callback)

    async def lock_schema(self) -> None:
        """Every transaction begins by locking the whole file."""

    async def references_hold(self) -> bool:
        return not await self.run("PRAGMA foreign_key_check")

    async def table_names(self) -> set[str]:
        rows = await self.run("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows if not name.startswith("sqlite_")}

    async def column_names(self, table: str) -> list[str]:
        rows = await self.run("SELECT name FROM pragma_table_info(?) ORDER BY cid", table)
        return [name for (name,) in rows]


class SQLite:
    """A database file, with one connection that writes and one that reads."""

    def __init__(self, path: Path, writer: _Session, reader: _Session) -> None:
        self._path = path
        self._writer = writer
        self._reader = reader
        self._resources = ExitStack()
        self._next_commit: asyncio.Task[sqlite3.Error | None] | None = None
        """The commit that a transaction can still join."""
        self._committing: asyncio.Task[sqlite3.Error | None] | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> "SQLite":
        """Claim the file for this process, and bring it up to date."""
        with ExitStack() as resources:
            with files.opening(path):
                files.check_usable(path)
                resources.enter_context(files.claim(path))
                files.make_if_missing(path)
                version = await _version(path)
                if 0 < version < schema.latest():
                    await asyncio.to_thread(files.keep_version, path, version)
                writer = _Session(resources, path, "rw")
                for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = OFF"):
                    await writer.run(f"PRAGMA {pragma}")
                # Erased names must not linger in the file's free pages.
                await writer.run("PRAGMA secure_delete = ON")
                # SQLite's own wait for another program's lock would stop the event loop.
                await writer.run("PRAGMA busy_timeout = 0")
                database = cls(path, writer, _Session(resources, path, "rw"))
                await schema.migrate(database)
                # Only now: a migration that rebuilds a table would delete by cascade all that
                # points to it, and the setting cannot change inside a transaction.
                await writer.run("PRAGMA foreign_keys = ON")
                await database.scrub()  # The last bot may have been killed before it could.
            database._resources = resources.pop_all()
        return database

    @classmethod
    async def peek(cls, path: Path) -> "SQLite":
        """Open the file for reading only, whether or not a bot is running on it."""
        with ExitStack() as resources:
            with files.opening(path):
                session = _Session(resources, path, "ro")
                await session.table_names()
            database = cls(path, session, session)
            database._resources = resources.pop_all()
        return database

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        # Counted from now, or each click would add its own wait to that of all behind it.
        deadline, writer = asyncio.get_running_loop().time() + BUSY_SECONDS, self._writer
        if self._committing:
            # All who wait here go on together. The lock would let one through at a time.
            await asyncio.wait([self._committing])
        commit, callbacks = None, list[Callable[[], object]]()
        with files.failures():
            try:
                async with writer.lock:
                    if not self._next_commit:
                        await self._begin(deadline)
                        self._next_commit = asyncio.create_task(self._commit())
                    commit = self._next_commit
                    with writer.savepoint(callbacks):
                        yield writer
            except Exception:
                if commit:  # What made it fail may be another's change, which is not yet readable.
                    await asyncio.wait([commit])
                raise
            if failure := await asyncio.shield(commit):
                raise failure
        for callback in callbacks:
            callback()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._reader.lock:
            with files.failures():
                self._reader.connection.execute("BEGIN")
                try:
                    yield self._reader
                finally:
                    self._reader.connection.rollback()

    async def check_integrity(self) -> None:
        with files.opening(self._path):
            async with self.reading() as session:
                ((verdict,),) = await session.run("PRAGMA integrity_check(1)")
                if verdict != "ok" or not await session.references_hold():
                    raise files.damaged(self._path)

    async def scrub(self) -> None:
        """The log cannot be emptied while a backup reads it. Then it is, as soon as that ends."""
        if not await self._empty_log() and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def close(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()
        if commits := list(filter(None, [self._committing, self._next_commit])):
            await asyncio.wait(commits, timeout=BUSY_SECONDS)
        self._resources.close()

    async def _begin(self, deadline: float) -> None:
        """Lock the file for writing. If another program has it, keep trying until the deadline."""
        while True:
            try:
                self._writer.connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.Error as error:
                if not files.is_locked(error) or asyncio.get_running_loop().time() >= deadline:
                    raise
            await asyncio.sleep(TRY_AGAIN_SECONDS)

    async def _commit(self) -> sqlite3.Error | None:
        """Make every transaction since `_begin` durable, or else none. Gives the failure."""
        writer = self._writer
        async with writer.lock:
            self._committing, self._next_commit = self._next_commit, None
            try:
                await writer.in_thread(partial(writer.connection.execute, "COMMIT"))
            except sqlite3.Error as failure:
                return failure
            finally:
                self._committing = None
                with suppress(sqlite3.Error):
                    writer.connection.rollback()
        return None

    async def _keep_scrubbing(self) -> None:
        await asyncio.sleep(SCRUB_AGAIN_SECONDS)
        while not await self._empty_log():
            await asyncio.sleep(SCRUB_AGAIN_SECONDS)

    async def _empty_log(self) -> bool:
        async with self._writer.lock, self._reader.lock:
            with suppress(StorageError), files.failures():
                ((busy, _, _),) = await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
                return not busy
        return False


async def _version(path: Path) -> int:
    """Read before anything is written, so that a file which is refused stays untouched."""
    with ExitStack() as resources:
        return await schema.version(_Session(resources, path, "ro"))
