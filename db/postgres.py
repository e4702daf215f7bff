"""The PostgreSQL driver."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import lru_cache
from itertools import count
from typing import Any, cast

import asyncpg

from db import schema
from db.database import Row, Session, StorageError, Unusable

CONNECTIONS = 8
CONNECT_SECONDS = 5
PATIENCE_SECONDS = 30
STATEMENTS_KEPT = 200
_SCHEMA_LOCK = int.from_bytes(b"tunge", "big")
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_NOT_THE_OWNER = (
    "The user in TUNGE_DATABASE may not make or change this database's tables: "
    "use its owner, or make a database with createdb --owner."
)
_FITNESS = """
    SELECT current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII'),
        NOT current_setting('transaction_read_only')::boolean,
        has_schema_privilege(current_schema(), 'CREATE') AND NOT EXISTS (
            SELECT FROM pg_tables
            WHERE schemaname = current_schema() AND NOT pg_has_role(tableowner, 'USAGE')
        )
"""


class _Session:
    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        self._connection = connection
        self.callbacks: list[Callable[[], object]] = []

    async def run(self, sql: str, *values: object) -> Sequence[Row]:
        return cast(Sequence[Row], await self._connection.fetch(_translated(sql), *values))

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._connection.executemany(_translated(sql), rows)

    def after_commit(self, callback: Callable[[], object]) -> None:
        self.callbacks.append(callback)

    async def references_hold(self) -> bool:
        return True  # PostgreSQL checks them with every statement.

    async def lock_schema(self) -> None:
        await self.run("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    async def table_names(self) -> set[str]:
        rows = await self.run("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {name for (name,) in rows}

    async def column_names(self, table: str) -> list[str]:
        rows = await self.run(
            "SELECT column_name FROM information_schema.columns "
            "WHERE table_schema = current_schema() AND table_name = ? ORDER BY ordinal_position",
            table,
        )
        return [name for (name,) in rows]


class Postgres:
    """A pool of connections to a PostgreSQL database."""

    def __init__(self, pool: "asyncpg.Pool[Any]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> "Postgres":
        """Connect, and bring the database up to date."""
        database = await cls.peek(url)
        try:
            await database.check_integrity()
            await schema.migrate(database)
        except BaseException:
            await database.close()
            raise
        return database

    @classmethod
    async def peek(cls, url: str) -> "Postgres":
        """Connect, and change nothing."""
        try:
            direct = await _is_direct(url)
            return cls(
                await asyncpg.create_pool(
                    url,
                    min_size=1,
                    max_size=CONNECTIONS,
                    timeout=CONNECT_SECONDS,
                    statement_cache_size=STATEMENTS_KEPT if direct else 0,
                    command_timeout=PATIENCE_SECONDS,
                    reset=_no_reset,
                )
            )
        except (ValueError, IndexError, OverflowError):
            # The parser's own message may quote part of the password.
            raise Unusable(
                "TUNGE_DATABASE cannot be read: write it as postgresql://user:password@host/name, "
                "with any @, /, ? or # in the password percent-encoded."
            ) from None
        except asyncpg.InvalidAuthorizationSpecificationError:
            raise Unusable(
                "PostgreSQL refused the user or password in TUNGE_DATABASE: correct them."
            ) from None
        except asyncpg.InvalidCatalogNameError:
            raise Unusable(
                "The database that TUNGE_DATABASE names does not exist: make it with createdb."
            ) from None
        except asyncpg.InsufficientPrivilegeError:
            raise Unusable(_NOT_THE_OWNER) from None
        except (asyncpg.UndefinedObjectError, asyncpg.InvalidParameterValueError):
            raise Unusable(
                "PostgreSQL refused an option after the ? in TUNGE_DATABASE: "
                "remove all but sslmode."
            ) from None
        except _FAILURES as error:
            raise StorageError(
                f"PostgreSQL is out of reach ({type(error).__name__}): "
                "start it, or correct the host, port or sslmode in TUNGE_DATABASE."
            ) from None

    def transaction(self) -> AbstractAsyncContextManager[Session]:
        return self._session(isolation="read_committed")

    def reading(self) -> AbstractAsyncContextManager[Session]:
        return self._session(isolation="repeatable_read", readonly=True)

    async def check_integrity(self) -> None:
        async with self.transaction() as session:
            ((holds_any_name, is_writable, is_ours),) = await session.run(_FITNESS)
        if not holds_any_name:
            raise Unusable(
                "This database's encoding cannot hold every name: "
                "make one with createdb --encoding UTF8 --template template0."
            )
        if not is_ours:
            raise Unusable(_NOT_THE_OWNER)
        if not is_writable:
            raise StorageError("This PostgreSQL is read-only: point TUNGE_DATABASE at the primary.")

    async def scrub(self) -> None:
        """Do nothing: PostgreSQL's own vacuum clears away what has been erased."""

    async def close(self) -> None:
        self._pool.terminate()

    @asynccontextmanager
    async def _session(self, **mode: Any) -> AsyncIterator[Session]:
        try:
            async with (
                self._pool.acquire(timeout=PATIENCE_SECONDS) as connection,
                connection.transaction(**mode),
            ):
                yield (session := _Session(connection))
        except _FAILURES as error:
            raise StorageError(f"{type(error).__name__}: {error}") from error
        for callback in session.callbacks:
            callback()


async def _is_direct(url: str) -> bool:
    """Whether no pooler stands between. One such as PgBouncer greets with a process id of its own.

    A pooler lends another connection to each transaction, so no statement can stay prepared.
    """
    connection = await asyncpg.connect(
        url, timeout=CONNECT_SECONDS, command_timeout=CONNECT_SECONDS, statement_cache_size=0
    )
    try:
        async with connection.transaction():
            actual: int = await connection.fetchval("SELECT pg_backend_pid()")
        return actual == connection.get_server_pid()
    finally:
        connection.terminate()


async def _no_reset(connection: object) -> None:
    """The stores leave no state on a connection, so the pool's extra round trip is spared."""


@lru_cache(maxsize=512)
def _translated(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql).removesuffix(" WITHOUT ROWID")
