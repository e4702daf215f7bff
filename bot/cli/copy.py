"""`tunge copy`: an SQLite file into the empty PostgreSQL database of TUNGE_DATABASE."""

import argparse
from functools import partial

from bot.cli.operating import Declined, operate
from bot.cli.stored import check_stopped, checked_version, existing_file, opened
from bot.settings import BadSetting, Settings
from db import schema
from db.connect import is_postgres
from db.database import StorageError, Unusable
from db.transfer import NotEmpty, transfer


def main(arguments: argparse.Namespace) -> int:
    return operate(partial(_copy, arguments.file))


async def _copy(name: str, settings: Settings) -> None:
    if not is_postgres(settings.database):
        raise BadSetting("Set TUNGE_DATABASE to the postgresql:// URL of the database to fill.")
    if "://" in name:
        raise Declined("FILE is the SQLite file to copy from, such as data/tunge.sqlite3.")
    path = existing_file(name)
    check_stopped(path)
    if not await _is_sound_and_current(name):
        raise Declined(
            f"{path} is not a sound database of this version of Tunge: name the file that the bot "
            "ran on, and if that bot was older, start this one on the file first."
        )
    async with opened(name, peek=True) as source, opened(settings.database) as target:
        try:
            counts = await transfer(source, target)
        except NotEmpty:
            raise Declined(
                "The database in TUNGE_DATABASE is not empty: make a new one with createdb."
            ) from None
        except StorageError as error:
            raise StorageError(f"Nothing was copied ({error}).") from None
    print("Copied and verified:", ", ".join(f"{table} {n:,}" for table, n in counts.items()) + ".")


async def _is_sound_and_current(name: str) -> bool:
    try:
        return await checked_version(name) == schema.latest()
    except Unusable:
        return False
