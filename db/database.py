"""What the stores need of a database. `sqlite` and `postgres` are the two drivers."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

import msgspec

Row = Sequence[Any]


class StorageError(Exception):
    """The database failed or refused. The message names the cause and holds no password."""


class Unusable(StorageError):
    """The database cannot be used until its operator does what the message says."""


class Session(Protocol):
    """One transaction or snapshot. Statements mark their values with `?`."""

    async def run(self, sql: str, *values: object) -> Sequence[Row]: ...

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None: ...

    def after_commit(self, callback: Callable[[], object]) -> None:
        """Call this once the transaction is durable, and never if it fails."""

    async def lock_schema(self) -> None:
        """Keep other processes from migrating until this transaction ends."""

    async def references_hold(self) -> bool:
        """Whether every foreign key points to a row that exists."""

    async def table_names(self) -> set[str]: ...

    async def column_names(self, table: str) -> list[str]:
        """In the order in which `SELECT *` gives them."""


class Database(Protocol):
    """An open database, which gives out sessions."""

    def transaction(self) -> AbstractAsyncContextManager[Session]:
        """All of it is durable when the block ends, or none of it if the block raises."""

    def reading(self) -> AbstractAsyncContextManager[Session]:
        """One consistent snapshot, which delays no write."""

    async def check_integrity(self) -> None:
        """Raise if it is damaged, or set up so that it cannot serve. This changes nothing."""

    async def scrub(self) -> None:
        """Rid the files of what has been erased, where that is the bot's to do."""

    async def close(self) -> None: ...


def marks(values: Sequence[object]) -> str:
    """A `?` for each value."""
    return ", ".join("?" * len(values))


def insert_into(table: str, columns: str) -> str:
    """An INSERT that names its columns, so that a migration may add or reorder them."""
    return f"INSERT INTO {table} ({columns}) VALUES ({marks(columns.split(','))})"


def as_json(value: object) -> str:
    """A value as it is stored in a text column."""
    return msgspec.json.encode(value).decode()
