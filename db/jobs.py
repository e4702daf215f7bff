"""The stored jobs that the scheduler runs."""

from msgspec import Struct
from msgspec.structs import astuple

from db.database import Session, insert_into
from db.postings import Shards

_COLUMNS = "server_id, name, subject, due_at, data"
_KEY = "server_id = ? AND name = ? AND subject = ?"


class Job(Struct, frozen=True, kw_only=True):
    """Something to do for a server at a time. A server has one for each name and subject."""

    server_id: int
    name: str
    subject: str = ""
    due_at: float
    data: str = ""

    @property
    def key(self) -> tuple[int, str, str]:
        return self.server_id, self.name, self.subject


async def save(session: Session, job: Job) -> None:
    """Add the job, in place of any with the same key."""
    await session.run(
        f"{insert_into('jobs', _COLUMNS)} ON CONFLICT (server_id, name, subject) "
        "DO UPDATE SET due_at = excluded.due_at, data = excluded.data",
        *astuple(job),
    )


async def finish(session: Session, job: Job) -> bool:
    """Delete the job. False if it was finished already, or has been moved to another time."""
    sql = f"DELETE FROM jobs WHERE {_KEY} AND due_at = ? RETURNING name"
    return bool(await session.run(sql, *job.key, job.due_at))


async def find(session: Session, server_id: int, name: str, subject: str = "") -> Job | None:
    rows = await session.run(
        f"SELECT due_at, data FROM jobs WHERE {_KEY}", server_id, name, subject
    )
    for due_at, data in rows:
        return Job(server_id=server_id, name=name, subject=subject, due_at=due_at, data=data)
    return None


async def drop_later(session: Session, server_id: int, name: str, now: float) -> None:
    """Delete a server's jobs of one name that are not yet due."""
    sql = "DELETE FROM jobs WHERE server_id = ? AND name = ? AND due_at > ?"
    await session.run(sql, server_id, name, now)


async def soonest(session: Session, name: str, shards: Shards, most: int) -> list[Job]:
    """These shards' next jobs of one name, whether or not they are due."""
    rows = await session.run(
        f"SELECT {_COLUMNS} FROM jobs WHERE name = ? AND {shards.sql('server_id')} "
        "ORDER BY due_at LIMIT ?",
        *(name, most),
    )
    return [Job(**dict(zip(Job.__struct_fields__, row, strict=True))) for row in rows]
