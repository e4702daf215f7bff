"""The SQLite driver."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

import aiosqlite
import filelock

from db import schema
from db.database import Row, Session, StorageError, Unusable

BUSY_SECONDS = 2


class _Session:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        # Tasks share the connection, so a transaction needs it alone.
        self.lock = asyncio.Lock()

    async def run(self, sql: str, *values: object) -> Sequence[Row]:
        return list(await self.connection.execute_fetchall(sql, values))

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self.connection.executemany(sql, rows)

    async def lock_schema(self) -> None:
        await self.run("BEGIN IMMEDIATE")

    async def table_names(self) -> set[str]:
        rows = await self.run("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows if not name.startswith("sqlite_")}


class SQLite:
    def __init__(self, writer: _Session, reader: _Session, resources: AsyncExitStack) -> None:
        self._writer = writer
        self._reader = reader
        self._resources = resources

    @classmethod
    async def open(cls, path: Path) -> "SQLite":
        """Claim the file for this process, and bring it up to date."""
        path = path.resolve()
        async with AsyncExitStack() as resources:
            with _opening(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                resources.enter_context(_claim(path))
                version = await _version(path)
                if 0 < version < schema.latest():
                    await asyncio.to_thread(copy_file, path, _unused(path, version))
                # The first write of a transaction begins it, which saves a trip to the thread.
                writer = await _connect(resources, path, "rwc")
                for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                    await writer.run(f"PRAGMA {pragma}")
                # Erased names must not linger in the file's free pages.
                await writer.run("PRAGMA secure_delete = ON")
                database = cls(writer, await _connect(resources, path, "rw"), AsyncExitStack())
                await schema.migrate(database)
            database._resources = resources.pop_all()
        return database

    @classmethod
    async def peek(cls, path: Path) -> "SQLite":
        """Open the file for reading only, whether or not a bot is running on it."""
        resources = AsyncExitStack()
        with _opening(path):
            session = await _connect(resources, path.resolve(), "ro")
        return cls(session, session, resources)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._writer.lock:
            try:
                with _failures():
                    yield self._writer
                    await self._writer.connection.commit()
            except BaseException:
                with suppress(sqlite3.Error):
                    await self._writer.connection.rollback()
                raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._reader.lock:
            with _failures():
                try:
                    await self._reader.run("BEGIN")
                    yield self._reader
                finally:
                    await self._reader.connection.rollback()

    async def close(self) -> None:
        await self._resources.aclose()


def copy_file(source: Path, target: Path) -> None:
    """Write a consistent copy of a database that may be in use."""
    with (
        _failures(),
        closing(sqlite3.connect(_uri(source.resolve(), "ro"), uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _uri(path: Path, mode: str) -> str:
    return f"{path.as_uri()}?mode={mode}"


async def _connect(resources: AsyncExitStack, path: Path, mode: str) -> _Session:
    connecting = aiosqlite.connect(
        _uri(path, mode), uri=True, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE"
    )
    return _Session(await resources.enter_async_context(connecting))


async def _version(path: Path) -> int:
    """Read before anything is written, so that a file which is refused stays untouched."""
    if not path.exists():
        return 0
    async with AsyncExitStack() as resources:
        return await schema.version(await _connect(resources, path, "ro"))


def _unused(path: Path, version: int) -> Path:
    copy, attempt = path.with_name(f"{path.name}.v{version}.backup"), 1
    while copy.exists():
        attempt += 1
        copy = path.with_name(f"{path.name}.v{version}.backup{attempt}")
    return copy


@contextmanager
def _claim(path: Path) -> Iterator[None]:
    lock = filelock.FileLock(f"{path}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise Unusable(
            f"Another bot is running on {path}: stop it, or give this one its own TUNGE_DATABASE."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except Unusable:
        raise
    except (OSError, sqlite3.Error, StorageError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Unusable(
            f"The database {path} cannot be opened ({cause}): "
            "set TUNGE_DATABASE to an SQLite file in a folder that you can write to."
        ) from None


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error
