"""The figures that `tunge status` shows.

Only the first version's columns are read, since the database may not be upgraded yet.
"""

from db.database import Session


async def servers(session: Session) -> int:
    ((count,),) = await session.run("SELECT COUNT(*) FROM servers WHERE removed_at IS NULL")
    return int(count)


async def open_tables(session: Session) -> int:
    ((count,),) = await session.run("SELECT COUNT(*) FROM matches WHERE ending IS NULL")
    return int(count)


async def matches_since(session: Session, *moments: float) -> list[int]:
    """For each moment, how many matches have ended after it."""
    counts = ", ".join(["COUNT(ordinal) FILTER (WHERE ended_at > ?)"] * len(moments))
    return list((await session.run(f"SELECT {counts} FROM matches", *moments))[0])


async def postgres_name_and_size(session: Session) -> tuple[str, int]:
    sql = "SELECT current_database(), pg_database_size(current_database())"
    ((name, size),) = await session.run(sql)
    return name, size
