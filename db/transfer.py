"""Every row of one database into another, which is empty."""

import hashlib
from collections.abc import AsyncIterator, Sequence

from db.database import Database, Row, Session, StorageError, insert_into, marks
from db.schema import TABLES

BATCH = 5000


class NotEmpty(Exception):
    """The target already holds a server's data."""


async def transfer(source: Database, target: Database) -> dict[str, int]:
    """Copy every row, and commit once all are read back. Gives each table's number of rows."""
    counts = {}
    async with source.reading() as old, target.transaction() as new:
        await new.lock_schema()  # Holds off a bot that starts meanwhile.
        if await new.run("SELECT 1 FROM servers LIMIT 1"):
            raise NotEmpty
        await new.run("DELETE FROM runs")
        for table in TABLES:
            insert = insert_into(table, ", ".join(await old.column_names(table)))
            async for rows in batches(old, table):
                await new.run_many(insert, rows)
            # Without statistics, PostgreSQL would plan the next steps for an empty table.
            await new.run(f"ANALYZE {table}")
            counts[table], _ = written = await _fingerprint(new, table)
            if written != await _fingerprint(old, table):
                raise StorageError(f"the copy of the table {table} differs from the original")
    return counts


async def batches(session: Session, table: str) -> AsyncIterator[Sequence[Row]]:
    key = TABLES[table]
    columns = ", ".join(key)
    rest = f"ORDER BY {columns} LIMIT {BATCH}"
    rows = await session.run(f"SELECT * FROM {table} {rest}")
    while rows:
        yield rows
        rows = await session.run(
            f"SELECT * FROM {table} WHERE ({columns}) > ({marks(key)}) {rest}",
            *rows[-1][: len(key)],
        )


async def _fingerprint(session: Session, table: str) -> tuple[int, int]:
    """A count and a sum of hashes, since two databases need not sort text alike."""
    count = total = 0
    async for rows in batches(session, table):
        count += len(rows)
        for row in rows:
            total += int.from_bytes(hashlib.sha256(ascii(tuple(row)).encode()).digest())
    return count, total
