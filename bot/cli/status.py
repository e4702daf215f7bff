"""`tunge status`: the database, what is being played, and the last backup. It changes nothing."""

import argparse
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.operating import Declined, operate
from bot.cli.stored import existing_file, opened, version_of
from bot.settings import Settings
from db import backups, files
from db.backups import DAY
from db.connect import is_postgres
from db.database import Session

Line = tuple[str, str]
"""A label and what stands beside it."""


def main(arguments: argparse.Namespace) -> int:
    return operate(_status)


async def _status(settings: Settings) -> None:
    path = None if is_postgres(settings.database) else existing_file(settings.database)
    async with opened(settings.database, peek=True) as database:
        if not await version_of(database):
            raise Declined(f"{path or 'The database'} is empty: check TUNGE_DATABASE.")
        async with database.reading() as session:
            lines = _file(path) if path else await _postgres(session)
            lines += await _play(session, time.time())
    if path:
        lines += _backups(path, settings.backup_days)
    else:
        lines.append(("Last backup", "not known: PostgreSQL is backed up with pg_dump"))
    for label, text in lines:
        print(f"{label:<15} {text}")


def _file(path: Path) -> list[Line]:
    return [
        ("Database", f"{path} ({_size(files.size(path))})"),
        ("Bot", "running" if files.is_claimed(path) else "not running"),
    ]


async def _postgres(session: Session) -> list[Line]:
    ((name, size),) = await session.run(
        "SELECT current_database(), pg_database_size(current_database())"
    )
    return [("Database", f"{name}, in PostgreSQL ({_size(size)})")]


async def _play(session: Session, now: float) -> list[Line]:
    """It asks only for the first version's columns, so it also reads a database not upgraded."""
    ((servers,),) = await session.run("SELECT COUNT(*) FROM servers WHERE removed_at IS NULL")
    ((tables, day, week, ever),) = await session.run(
        "SELECT COUNT(*) FILTER (WHERE ending IS NULL), "
        "COUNT(ordinal) FILTER (WHERE ended_at > ?), COUNT(ordinal) FILTER (WHERE ended_at > ?), "
        "COUNT(ordinal) FROM matches",
        *(now - DAY, now - 7 * DAY),
    )
    return [
        ("Servers", f"{servers:,}"),
        ("Open tables", f"{tables:,}"),
        ("Matches", f"{day:,} in the last day, {week:,} in the last week, {ever:,} in all"),
    ]


def _backups(path: Path, days: int) -> Iterator[Line]:
    if made := backups.last_made(path):
        gone = "" if Path(made.text).is_file() else " (no longer there)"
        yield "Last backup", f"{_time(made.at)}, {made.text}{gone}"
    else:
        yield "Last backup", "none yet"
    if not days:
        yield "Daily backups", "off, since TUNGE_BACKUP_DAYS is 0"
    elif failure := backups.last_failure(path):
        cause = failure.text or "the disk may be full"
        yield "Daily backups", f"failed at {_time(failure.at)}: {cause}"
    else:
        yield "Daily backups", f"the last {days} are kept in {backups.folder_of(path)}"


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def _time(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
