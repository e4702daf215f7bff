"""The PostgreSQL driver."""

import re
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import lru_cache
from itertools import count
from typing import Any, cast

import asyncpg

from db import schema
from db.database import Row, Session, StorageError, Unusable

CONNECTIONS = 8
PATIENCE_SECONDS = 30
_SCHEMA_LOCK = int.from_bytes(b"tunge", "big")
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


class _Session:
    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object) -> Sequence[Row]:
        return cast(Sequence[Row], await self._connection.fetch(_numbered(sql), *values))

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._connection.executemany(_numbered(sql), rows)

    async def lock_schema(self) -> None:
        await self.run("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    async def table_names(self) -> set[str]:
        rows = await self.run("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {name for (name,) in rows}


class Postgres:
    def __init__(self, pool: "asyncpg.Pool[Any]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> "Postgres":
        """Connect, and bring the database up to date."""
        database = await cls.peek(url)
        try:
            await schema.migrate(database)
        except BaseException:
            await database.close()
            raise
        return database

    @classmethod
    async def peek(cls, url: str) -> "Postgres":
        """Connect, and change nothing."""
        try:
            return cls(
                await asyncpg.create_pool(
                    url,
                    min_size=1,
                    max_size=CONNECTIONS,
                    timeout=5,
                    command_timeout=PATIENCE_SECONDS,
                    reset=_no_reset,
                )
            )
        except (ValueError, IndexError):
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
        except _FAILURES as error:
            raise StorageError(
                f"PostgreSQL is out of reach ({type(error).__name__}): "
                "start it, or correct the host and port in TUNGE_DATABASE."
            ) from None

    def transaction(self) -> AbstractAsyncContextManager[Session]:
        return self._session()

    def reading(self) -> AbstractAsyncContextManager[Session]:
        return self._session(isolation="repeatable_read", readonly=True)

    async def close(self) -> None:
        self._pool.terminate()

    @asynccontextmanager
    async def _session(self, **mode: Any) -> AsyncIterator[Session]:
        try:
            async with (
                self._pool.acquire(timeout=PATIENCE_SECONDS) as connection,
                connection.transaction(**mode),
            ):
                yield _Session(connection)
        except _FAILURES as error:
            raise StorageError(f"{type(error).__name__}: {error}") from error


async def _no_reset(connection: object) -> None:
    """The stores leave no state on a connection, so the pool's extra round trip is spared."""


@lru_cache(maxsize=512)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)
