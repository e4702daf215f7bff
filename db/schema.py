"""Numbered migrations. A released one is never edited: a change is the next number."""

import re
from pathlib import Path

from db.database import Database, Session, Unusable

MIGRATIONS = Path(__file__).parent / "migrations"

TABLES = {
    "servers": ("id",),
    "players": ("id",),
    "matches": ("id",),
    "seats": ("match_id", "seat"),
    "moves": ("match_id", "number"),
    "guests": ("match_id", "number"),
    "runs": ("id",),
    "postings": ("match_id",),
    "results": ("match_id", "player_id"),
    "standings": ("server_id", "game", "board", "period", "player_id"),
    "fresh_starts": ("server_id", "ordinal"),
    "bars": ("server_id", "fingerprint"),
    "days": ("server_id", "day"),
    "daily_deals": ("server_id", "day", "game"),
    "attempts": ("server_id", "day", "game", "player_id"),
    "daily_months": ("server_id", "month", "game", "player_id"),
    "summaries": ("match_id",),
    "nights": ("id",),
    "night_entries": ("night_id", "number"),
    "night_seats": ("match_id", "player_id"),
    "jobs": ("server_id", "name", "subject"),
}
"""Every table of data, each after those that it points to, and the key that begins its rows."""


class Newer(Unusable):
    """The database has had a migration that this version does not know."""


def latest() -> int:
    return max(_migrations())


async def version(session: Session) -> int:
    """The database's version, 0 if it is empty. One that is not ours to change is refused."""
    tables = await session.table_names()
    if "tunge_migrations" not in tables:
        if tables:
            raise Unusable(
                "This database holds another program's tables: point TUNGE_DATABASE at a new one."
            )
        return 0
    found: int = (await session.run("SELECT MAX(number) FROM tunge_migrations"))[0][0] or 0
    if found > latest():
        raise Newer(
            f"This database is from a newer Tunge (format {found}, and this one knows {latest()}): "
            "upgrade Tunge."
        )
    return found


async def migrate(database: Database) -> None:
    """Apply the missing migrations: all of them, or none."""
    async with database.transaction() as session:
        await session.lock_schema()
        current = await version(session)
        if not current:
            await session.run(
                "CREATE TABLE IF NOT EXISTS tunge_migrations (number BIGINT NOT NULL)"
            )
        for number, path in sorted(_migrations().items()):
            if number > current:
                script = re.sub(r"--.*", "", path.read_text(encoding="utf-8"))
                for statement in filter(str.strip, script.split(";")):
                    await session.run(statement)
                await session.run("INSERT INTO tunge_migrations (number) VALUES (?)", number)
        if current < latest() and not await session.references_hold():
            raise Unusable(
                "The upgrade would leave rows that point to nothing, so the database is as it "
                "was: check it with tunge doctor."
            )


def _migrations() -> dict[int, Path]:
    return {int(path.name.partition("_")[0]): path for path in MIGRATIONS.glob("*.sql")}
