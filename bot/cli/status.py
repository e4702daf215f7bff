"""`tunge status`: the database, what is being played, and the last backup. It changes nothing."""

import argparse
import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.operating import Declined, operate
from bot.cli.stored import existing_file, opened, version_of
from bot.settings import Settings
from db import backups, files, status
from db.backups import DAY
from db.connect import is_postgres, sqlite_path
from db.database import Session, StorageError

Line = tuple[str, str]
"""A label and what stands beside it."""


def main(arguments: argparse.Namespace) -> int:
    return operate(_status)


async def _status(settings: Settings) -> None:
    if is_postgres(settings.database):
        _print(await _database(settings.database, None))
        _print([("Last backup", "not known: PostgreSQL is backed up with pg_dump")])
        return
    path = sqlite_path(settings.database)
    try:
        _print(await _database(settings.database, existing_file(settings.database)))
    except (Declined, StorageError):
        # Whoever has lost the database needs to know where its backup is.
        if backups.last_made(path):
            _print(_backups(path, settings.backup_days))
        raise
    _print(_backups(path, settings.backup_days))


async def _database(location: str, path: Path | None) -> list[Line]:
    now = time.time()
    async with opened(location, peek=True) as database:
        if not await version_of(database):
            raise Declined(f"{path or 'The database'} is empty: check TUNGE_DATABASE.")
        async with database.reading() as session:
            day, week, ever = await status.matches_since(session, now - DAY, now - 7 * DAY, 0)
            recent = f"{day:,} in the last day, {week:,} in the last week, {ever:,} in all"
            return [
                *(_file(path) if path else await _postgres(session)),
                ("Servers", f"{await status.servers(session):,}"),
                ("Open tables", f"{await status.open_tables(session):,}"),
                ("Matches", recent),
            ]


def _file(path: Path) -> list[Line]:
    return [
        ("Database", f"{path} ({_size(files.size(path))})"),
        ("Bot", "running" if files.is_claimed(path) else "not running"),
    ]


async def _postgres(session: Session) -> list[Line]:
    name, size = await status.postgres_name_and_size(session)
    return [("Database", f"{name}, in PostgreSQL ({_size(size)})")]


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


def _print(lines: Iterable[Line]) -> None:
    for label, text in lines:
        print(f"{label:<15} {text}", flush=True)


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def _time(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
