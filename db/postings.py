"""Which tables a bot is looking after, and where their messages are."""

from collections.abc import Iterable

from msgspec import Struct

from db.database import Session


class Shards(Struct, frozen=True):
    """One process's share of the servers, as Discord divides them."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def of(self, server_id: int) -> int:
        return (server_id >> 22) % self.count

    def sql(self, column: str) -> str:
        return f"({column} >> 22) % {self.count:d} IN ({', '.join(f'{id:d}' for id in self.ids)})"


class StoredPosting(Struct, frozen=True):
    """Where a table's messages are, as it is stored."""

    match_id: int
    shown: int
    """The latest revision known to be on every one of the table's messages."""
    messages: str


async def insert(session: Session, match_id: int, server_id: int, run_id: int) -> None:
    await session.run(
        "INSERT INTO postings (match_id, server_id, run_id) VALUES (?, ?, ?)",
        *(match_id, server_id, run_id),
    )


async def adopt(session: Session, run_id: int, shards: Shards, now: float) -> list[StoredPosting]:
    """Take over these shards' tables, and give each the time that its last bot was down."""
    mine = shards.sql("server_id")
    await beat(session, run_id, now)
    for old_run, alive_at in await session.run(
        "SELECT id, alive_at FROM runs WHERE id <> ?", run_id
    ):
        down = now - alive_at  # Less than nothing if the wall clock has been set back.
        await session.run(
            "UPDATE matches SET deadline = deadline + ?, host_deadline = host_deadline + ? "
            f"WHERE id IN (SELECT match_id FROM postings WHERE run_id = ? AND {mine})",
            *(down, down, old_run),
        )
    rows = await session.run(
        f"UPDATE postings SET run_id = ? WHERE {mine} RETURNING match_id, shown, messages", run_id
    )
    await session.run(
        "DELETE FROM runs WHERE alive_at < ? AND id NOT IN (SELECT run_id FROM postings)", now - 60
    )
    return [StoredPosting(*row) for row in sorted(map(tuple, rows))]


async def beat(session: Session, run_id: int, now: float) -> None:
    await session.run(
        "INSERT INTO runs (id, alive_at) VALUES (?, ?) "
        "ON CONFLICT (id) DO UPDATE SET alive_at = excluded.alive_at",
        *(run_id, now),
    )


async def save(session: Session, postings: Iterable[StoredPosting]) -> None:
    await session.run_many(
        "UPDATE postings SET shown = ?, messages = ? WHERE match_id = ?",
        [(posting.shown, posting.messages, posting.match_id) for posting in postings],
    )


async def drop(session: Session, match_ids: Iterable[int]) -> None:
    await session.run_many("DELETE FROM postings WHERE match_id = ?", [(id,) for id in match_ids])
