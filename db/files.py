"""An SQLite database as a file: claiming it, copying it, and saying what is wrong with it."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import filelock

from db.database import StorageError, Unusable

_COMPANIONS = ("-wal", "-shm", "-journal")


class Claimed(Unusable):
    """A bot is running on the file."""


def uri(path: Path, mode: str) -> str:
    return f"{path.as_uri()}?mode={mode}"


def make_if_missing(path: Path) -> None:
    """For its owner alone to read, since it gives away every hand in play."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)


def check_writable(path: Path) -> None:
    """Whether a bot could make or change the file. This leaves nothing behind."""
    with opening(path):
        folder = next(parent for parent in path.parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


@contextmanager
def claim(path: Path) -> Iterator[None]:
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
    return file in [Path(f"{database}{ending}") for ending in ("", ".lock", *_COMPANIONS)]


def copy(source: Path, target: Path, *, overwrite: bool = False) -> None:
    """Write a consistent copy of a database that may be in use: all of it, or nothing."""
    with tempfile.TemporaryDirectory(prefix=".tunge-", dir=target.parent) as folder:
        draft = Path(folder, "copy")
        make_if_missing(draft)
        with (
            failures(),
            closing(sqlite3.connect(uri(source, "ro"), uri=True)) as original,
            closing(sqlite3.connect(draft)) as duplicate,
        ):
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")
        if not overwrite:
            target.touch(exist_ok=False)
        # SQLite would apply the journal of an earlier database of this name to the copy.
        for ending in _COMPANIONS:
            Path(f"{target}{ending}").unlink(missing_ok=True)
        draft.replace(target)


def keep_version(path: Path, version: int) -> None:
    """Copy the database before a migration, under a name that is free."""
    names = (Path(f"{path}.v{version}.backup{n if n > 1 else ''}") for n in count(1))
    copy(path, next(name for name in names if not name.exists()))


def damaged(path: Path) -> Unusable:
    return Unusable(
        f"The database {path} is damaged: keep the file, and point TUNGE_DATABASE at a backup."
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


def _explained(path: Path, error: Exception) -> StorageError:
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_CORRUPT:
        return damaged(path)
    if code == sqlite3.SQLITE_BUSY:
        return StorageError(f"Another program has locked the database {path}: close that program.")
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
        return StorageError(f"The disk that holds {path} is full: free some space.")
    return Unusable(
        f"The database {path} cannot be opened ({getattr(error, 'strerror', None) or error}): "
        "set TUNGE_DATABASE to an SQLite file in a folder that you can write to."
    )
