"""Copies of an SQLite database: the daily ones, how long they are kept, and the latest news.

The files are the only state. A day's backup is done when its file exists, so a kill loses nothing.
"""

import asyncio
import logging
import os
import re
import shutil
import threading
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from msgspec import Struct

from db import files
from db.database import StorageError

DAY = 24 * 3600
DEFAULT_DAYS = 7
RETRY_SECONDS = 3600

log = logging.getLogger(__name__)


class Note(Struct, frozen=True):
    """When a backup was made and where, or when one failed and why."""

    at: float
    text: str


class DailyBackups:
    """Makes one copy each day, in UTC, and deletes the copies that are `days` old.

    With 0 days it makes none, and those that are there expire after the default week.
    """

    def __init__(self, database: Path, days: int) -> None:
        self._database = database
        self._days = days
        self._done: date | None = None
        self._retry_at = 0.0

    async def run_if_due(self, now: float) -> None:
        """Cheap when nothing is due. A failure is logged and noted, and tried again in an hour."""
        if self._done == _day_of(now) or self._retry_at - RETRY_SECONDS <= now < self._retry_at:
            return
        self._retry_at = now + RETRY_SECONDS
        stop = threading.Event()
        try:
            await asyncio.to_thread(self._run, now, stop)
        except (OSError, StorageError) as error:
            log.error("the daily backup failed, and will be tried again in an hour: %s", error)
            _write_note(self._database, "copy-failed", str(error))
        else:
            self._done, self._retry_at = _day_of(now), 0.0
        finally:
            stop.set()  # A bot that is stopping does not wait for a long copy.

    def _run(self, now: float, stop: threading.Event) -> None:
        database = self._database
        target = folder_of(database) / f"{database.stem}-{_day_of(now)}.sqlite3"
        if self._days and not target.exists():
            # Making room comes first, but the newest copy stays until it has a successor.
            self._expire(now, spared=max(_daily_copies(database), default=None))
            target.parent.mkdir(0o700, exist_ok=True)
            files.copy(database, target, checked=True, stop=stop)
            note_made(database, target)
            _note_path(database, "copy-failed").unlink(missing_ok=True)
            log.info("backed up the database to %s", target)
        self._expire(now)

    def _expire(self, now: float, spared: Path | None = None) -> None:
        made = _daily_copies(self._database)
        for path in files.copies_beside(self._database):
            made[path] = _day_of(path.stat().st_mtime)
        for path, day in made.items():
            if path != spared and (_day_of(now) - day).days >= (self._days or DEFAULT_DAYS):
                files.delete(path)
        for draft in folder_of(self._database).glob(f"{files.DRAFT}*"):
            if draft.stat().st_mtime < now - DAY:  # Left by a kill.
                shutil.rmtree(draft)


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def name_by_hand(database: Path, now: float) -> str:
    """The name of a copy that the operator asks for. Unlike a daily one, it never expires."""
    return f"{database.stem}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}.sqlite3"


def note_made(database: Path, copy: Path) -> None:
    _write_note(database, "copied", str(copy))


def last_made(database: Path) -> Note | None:
    return _read_note(database, "copied")


def last_failure(database: Path) -> Note | None:
    """The daily backup's latest failure, unless one has succeeded since."""
    return _read_note(database, "copy-failed")


def _daily_copies(database: Path) -> dict[Path, date]:
    pattern = re.compile(rf"{re.escape(database.stem)}-(\d{{4}}-\d\d-\d\d)\.sqlite3")
    copies = {}
    for path in folder_of(database).glob("*.sqlite3"):
        if match := pattern.fullmatch(path.name):
            with suppress(ValueError):
                copies[path] = date.fromisoformat(match[1])
    return copies


def _day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def _note_path(database: Path, kind: str) -> Path:
    return Path(f"{database}.{kind}")


def _write_note(database: Path, kind: str, text: str) -> None:
    """In a file beside the database, which may be what failed. A full disk leaves it empty."""
    path = _note_path(database, kind)
    with suppress(OSError):
        path.unlink(missing_ok=True)  # It may be another user's.
        path.write_bytes(os.fsencode(text))


def _read_note(database: Path, kind: str) -> Note | None:
    path = _note_path(database, kind)
    try:
        return Note(path.stat().st_mtime, os.fsdecode(path.read_bytes()))
    except OSError:
        return None
