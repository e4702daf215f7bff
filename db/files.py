"""An SQLite database as a file: claiming it, copying it, and saying what is wrong with it."""

import errno
import os
import re
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import filelock

from db.database import StorageError, Unusable

DRAFT = ".tunge-"
"""The prefix of the temporary folders in which files are written before they are moved in."""
_COMPANIONS = ("-wal", "-shm", "-journal")
_READ_AS_EMPTY = 1
"""SQLite takes a file of up to this many bytes for a new database."""
_PAGES_AT_ONCE = 2048
_STEPS_AT_ONCE = 100_000


class Claimed(Unusable):
    """A bot is running on the file."""


def uri(path: Path, mode: str) -> str:
    return f"{path.as_uri()}?mode={mode}"


def make_if_missing(path: Path) -> None:
    """Make a database with no tables. It is never 0 bytes long, which `check_usable` refuses."""
    if not path.exists():
        with _draft_beside(path) as draft:
            with closing(sqlite3.connect(draft)) as new:
                new.execute("VACUUM")
            _move_in(draft, path)


def check_usable(path: Path) -> None:
    """Raise unless a bot could make or change the file. This leaves nothing behind.

    It comes before SQLite sees the file. SQLite would give its own files the permissions of a
    read-only database, and would take an empty file for a new database.
    """
    with opening(path):
        folder = next(parent for parent in path.parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
        parts = [part for part in _with(path, ".lock", *_COMPANIONS) if part.exists()]
        if shut := [str(part) for part in parts if not os.access(part, os.R_OK | os.W_OK)]:
            raise Unusable(
                f"This user may not write to {' or '.join(shut)}: make each writable with "
                "chmod u+rw, or give it to this user with chown."
            )
        if path.is_file() and path.stat().st_size <= _READ_AS_EMPTY:
            raise Unusable(
                f"The database {path} is empty, so its games are lost: put a backup in its place "
                "with tunge restore FILE, or delete it to start afresh."
            )


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Keep every other bot off the file. This makes its folder, if that is missing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{path}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise Claimed(
            f"Another bot is running on {path}: stop it, or give this one its own TUNGE_DATABASE."
        ) from None
    try:
        yield
    finally:
        lock.release()


def is_claimed(path: Path) -> bool:
    try:
        with opening(path):
            if Path(f"{path}.lock").exists():
                with claim(path):
                    pass
    except Claimed:
        return True
    return False


def is_part_of(file: Path, database: Path) -> bool:
    return file in _with(database, ".lock", *_COMPANIONS)


def size(path: Path) -> int:
    """In bytes, with the log that holds the latest moves."""
    return sum(part.stat().st_size for part in _with(path, "-wal") if part.exists())


def delete(path: Path) -> None:
    for part in reversed(_with(path, *_COMPANIONS)):
        part.unlink(missing_ok=True)


def copy(
    source: Path,
    target: Path,
    *,
    overwrite: bool = False,
    checked: bool = False,
    stop: threading.Event | None = None,
) -> None:
    """Write a consistent copy of a database that may be in use: all of it, or nothing.

    If `checked`, a copy that is damaged is refused. Another thread can give up with `stop`.
    """
    with _draft_beside(target) as draft:
        _fill(draft, source, checked, stop or threading.Event())
        if not overwrite and target.exists():
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        _move_in(draft, target)


def keep_version(path: Path, version: int) -> None:
    """Copy the database before a migration."""
    copy(path, _free_name(f"{path}.v{version}.backup"))


def replace(path: Path, backup: Path) -> Path | None:
    """Put a copy of the backup in the database's place. Gives the old file's new name, if any."""
    kept = _free_name(f"{path}.replaced") if path.is_file() else None
    with claim(path), _draft_beside(path) as draft:
        _fill(draft, backup, True, threading.Event())
        if kept:
            # It may be damaged, so it moves as it is, with the log that holds its latest moves.
            for old, new in zip(_with(path, *_COMPANIONS), _with(kept, *_COMPANIONS), strict=True):
                if old.exists():
                    old.replace(new)
            kept.touch()  # Its days are counted from now.
        _move_in(draft, path)
    return kept


def copies_beside(path: Path) -> list[Path]:
    """What `keep_version` and `replace` have left."""
    pattern = re.compile(rf"{re.escape(path.name)}\.(v\d+\.backup|replaced)\d*")
    return [each for each in path.parent.iterdir() if pattern.fullmatch(each.name)]


def damaged(path: Path) -> Unusable:
    return Unusable(
        f"The database {path} is damaged: put a backup in its place with tunge restore FILE."
    )


@contextmanager
def opening(path: Path) -> Iterator[None]:
    try:
        yield
    except Unusable:
        raise
    except (OSError, sqlite3.Error, StorageError) as error:
        raise _explained(path, error) from None


@contextmanager
def failures() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OverflowError) as error:
        raise StorageError(str(error)) from error


def is_locked(error: BaseException) -> bool:
    """Whether the error says that another program holds the database."""
    return _code(error) == sqlite3.SQLITE_BUSY


def _with(path: Path, *endings: str) -> list[Path]:
    return [path, *(Path(f"{path}{ending}") for ending in endings)]


def _free_name(name: str) -> Path:
    names = (Path(f"{name}{n if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """An empty file for its owner alone to read, since a database gives away every hand."""
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=target.parent) as folder:
        (draft := Path(folder, "draft")).touch(0o600)
        yield draft


def _fill(draft: Path, source: Path, checked: bool, stop: threading.Event) -> None:
    def check_stop(*_: int) -> None:
        if stop.is_set():
            raise StorageError("the copy was given up")

    with (
        failures(),
        closing(sqlite3.connect(uri(source, "ro"), uri=True)) as original,
        closing(sqlite3.connect(draft)) as duplicate,
    ):
        # One snapshot for all the steps. Without it, each move would begin the copy again.
        original.executescript("BEGIN; SELECT COUNT(*) FROM sqlite_master")
        original.backup(duplicate, pages=_PAGES_AT_ONCE, progress=check_stop)
        original.rollback()
        duplicate.execute("PRAGMA journal_mode = DELETE")
        duplicate.set_progress_handler(stop.is_set, _STEPS_AT_ONCE)
        if checked and (
            duplicate.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]
            or duplicate.execute("PRAGMA foreign_key_check").fetchall()
        ):
            raise damaged(source)


def _move_in(draft: Path, target: Path) -> None:
    # SQLite would apply the log of an earlier database of this name to the new one.
    for companion in _with(target, *_COMPANIONS)[1:]:
        companion.unlink(missing_ok=True)
    draft.replace(target)


def _code(error: BaseException) -> int:
    return int(getattr(error.__cause__ or error, "sqlite_errorcode", 0)) & 0xFF


def _explained(path: Path, error: Exception) -> StorageError:
    code = _code(error)
    if code == sqlite3.SQLITE_CORRUPT:
        return damaged(path)
    if code == sqlite3.SQLITE_NOTADB:
        return Unusable(
            f"The file {path} is not a database: set TUNGE_DATABASE to an SQLite file, "
            "or put a backup in its place with tunge restore FILE."
        )
    if code == sqlite3.SQLITE_BUSY:
        return StorageError(f"Another program has locked the database {path}: close that program.")
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
        return StorageError(f"The disk that holds {path} is full: free some space.")
    return Unusable(
        f"The database {path} cannot be opened ({getattr(error, 'strerror', None) or error}): "
        "set TUNGE_DATABASE to an SQLite file in a folder that you can write to."
    )
