"""The SQLite driver."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from db import files, schema
from db.database import Row, Session, StorageError

BUSY_SECONDS = 2
SCRUB_AGAIN_SECONDS = 5


class _Session:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        # Tasks share the connection, so a transaction needs it alone.
        self.lock = asyncio.Lock()
        self.waits = True
        self.callbacks: list[Callable[[], object]] = []

    async def run(self, sql: str, *values: object) -> Sequence[Row]:
        return list(await self.connection.execute_fetchall(sql, values))

    async def wait_for_locks(self, waits: bool) -> None:
        """Whether a statement waits for another program's lock, or fails at once."""
        if waits != self.waits:
            self.waits = waits
            await self.run(f"PRAGMA busy_timeout = {round(BUSY_SECONDS * 1000) * waits}")

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self.connection.executemany(sql, rows)

    def after_commit(self, callback: Callable[[], object]) -> None:
        self.callbacks.append(callback)

    async def lock_schema(self) -> None:
        await self.run("BEGIN IMMEDIATE")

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
        self._resources = AsyncExitStack()
        self._locked_out = False
        """The last write gave up waiting for another program. Until one succeeds, the next do
        not wait: each would add its own wait to that of all the clicks behind it."""
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> "SQLite":
        """Claim the file for this process, and bring it up to date."""
        async with AsyncExitStack() as resources:
            with files.opening(path):
                files.check_usable(path)
                resources.enter_context(files.claim(path))
                files.make_if_missing(path)
                version = await _version(path)
                if 0 < version < schema.latest():
                    await asyncio.to_thread(files.keep_version, path, version)
                # The first write of a transaction begins it, which saves a trip to the thread.
                writer = await _connect(resources, path, "rw")
                for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = OFF"):
                    await writer.run(f"PRAGMA {pragma}")
                # Erased names must not linger in the file's free pages.
                await writer.run("PRAGMA secure_delete = ON")
                database = cls(path, writer, await _connect(resources, path, "rw"))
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
        async with AsyncExitStack() as resources:
            with files.opening(path):
                session = await _connect(resources, path, "ro")
                await session.table_names()
            database = cls(path, session, session)
            database._resources = resources.pop_all()
        return database

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._writer.lock:
            callbacks = self._writer.callbacks = []
            try:
                with files.failures():
                    await self._writer.wait_for_locks(not self._locked_out)
                    yield self._writer
                    self._locked_out &= not self._writer.connection.in_transaction
                    await self._writer.connection.commit()
            except BaseException as error:
                self._locked_out |= files.is_locked(error)
                with suppress(sqlite3.Error):
                    await self._writer.connection.rollback()
                raise
        for callback in callbacks:
            callback()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._reader.lock:
            with files.failures():
                try:
                    await self._reader.run("BEGIN")
                    yield self._reader
                finally:
                    await self._reader.connection.rollback()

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
        await self._resources.aclose()

    async def _keep_scrubbing(self) -> None:
        await asyncio.sleep(SCRUB_AGAIN_SECONDS)
        while not await self._empty_log():
            await asyncio.sleep(SCRUB_AGAIN_SECONDS)

    async def _empty_log(self) -> bool:
        async with self._writer.lock, self._reader.lock:
            with suppress(StorageError), files.failures():
                await self._writer.wait_for_locks(False)  # Every move would wait with it.
                ((busy, _, _),) = await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
                return not busy
        return False


async def _connect(resources: AsyncExitStack, path: Path, mode: str) -> _Session:
    # Opened here: if it failed in aiosqlite's thread, that would print a traceback at exit.
    opened = sqlite3.connect(
        files.uri(path, mode),
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level="IMMEDIATE",
        check_same_thread=False,
    )
    connection = aiosqlite.Connection(lambda: opened, iter_chunk_size=64)
    return _Session(await resources.enter_async_context(connection))


async def _version(path: Path) -> int:
    """Read before anything is written, so that a file which is refused stays untouched."""
    async with AsyncExitStack() as resources:
        return await schema.version(await _connect(resources, path, "ro"))
