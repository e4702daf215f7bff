"""`tunge restore`: check a backup and put it in the database's place, keeping the old file."""

import argparse
from functools import partial
from pathlib import Path

from bot.cli.operating import Declined, operate
from bot.cli.stored import check_stopped, checked_version
from bot.settings import Settings
from db import backups, files, schema
from db.connect import is_postgres, sqlite_path
from db.database import StorageError


def main(arguments: argparse.Namespace) -> int:
    return operate(partial(_restore, arguments.file))


async def _restore(name: str, settings: Settings) -> None:
    if is_postgres(settings.database):
        raise Declined("TUNGE_DATABASE is PostgreSQL: restore it with pg_restore.")
    backup, path = sqlite_path(name), sqlite_path(settings.database)
    if files.is_part_of(backup, path):
        raise Declined(f"{backup} is part of the database itself: name a backup.")
    check_stopped(path)
    if fault := await _fault_of(backup):
        raise Declined(f"{backup} {fault}. Nothing was changed.")
    with files.opening(path):
        kept = files.replace(path, backup)
    print(f"Restored {path} from {backup}.")
    if kept:
        days = settings.backup_days or backups.DEFAULT_DAYS
        print(f"The old file is now {kept}, and the bot deletes it after {days} days.")


async def _fault_of(backup: Path) -> str | None:
    """The rest of a sentence that begins with the file's name."""
    try:
        if not backup.is_file():
            return "is not a file: name a backup, such as the one that tunge status shows"
        return None if await checked_version(str(backup)) else "is empty: try an earlier backup"
    except schema.Newer:
        return "is from a newer Tunge: upgrade Tunge first"
    except OSError as error:
        return f"cannot be read ({error.strerror}): let this user read it"
    except StorageError:
        return "is damaged, unreadable, or no backup of Tunge: try an earlier one"
