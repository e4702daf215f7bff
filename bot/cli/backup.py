"""`tunge backup`: a consistent copy of the SQLite database, while the bot runs."""

import argparse
import os
import time
from functools import partial

from bot.cli.operating import Declined, operate
from bot.cli.stored import check_stopped, checked_version, existing_file
from bot.settings import Settings
from db import backups, files
from db.connect import is_postgres, sqlite_path
from db.database import StorageError


def main(arguments: argparse.Namespace) -> int:
    return operate(partial(_back_up, arguments.file, arguments.overwrite))


async def _back_up(name: str, overwrite: bool, settings: Settings) -> None:
    if is_postgres(settings.database):
        raise Declined("TUNGE_DATABASE is PostgreSQL: back it up with pg_dump.")
    source, target = existing_file(settings.database), sqlite_path(name)
    # A good backup must not be replaced by a copy of a damaged or an empty file.
    if not await checked_version(settings.database):
        raise Declined(f"{source} is empty: check TUNGE_DATABASE.")
    try:
        if name.endswith(("/", os.sep)) or target.is_dir():
            target.mkdir(0o700, exist_ok=True)
            target /= backups.name_by_hand(source, time.time())
        if files.is_part_of(target, source):
            raise Declined(f"{target} is part of the database itself: choose another name.")
        if target.exists() and not target.is_file():
            raise Declined(f"{target} is not a file: name one, such as backup.sqlite3.")
        if target.exists() and not overwrite:
            raise Declined(f"{target} exists: choose another name, or add --overwrite.")
        check_stopped(target)
        files.copy(source, target, overwrite=overwrite)
    except (OSError, StorageError) as error:
        raise Declined(
            f"{target} cannot be written ({getattr(error, 'strerror', None) or error}): "
            "choose a folder that exists, has room, and that you can write to."
        ) from None
    backups.note_made(source, target)
    print(f"Backed up to {target} ({target.stat().st_size:,} bytes).")
