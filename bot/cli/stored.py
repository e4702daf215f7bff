"""A database that is already there, for the commands that must never make one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.cli.operating import Declined
from db import files, schema
from db.connect import connect, sqlite_path
from db.database import Database


@asynccontextmanager
async def opened(location: str, *, peek: bool = False) -> AsyncIterator[Database]:
    database = await connect(location, peek=peek)
    try:
        yield database
    finally:
        await database.close()


async def version_of(database: Database) -> int:
    async with database.reading() as session:
        return await schema.version(session)


async def checked_version(location: str) -> int:
    """The database's version, 0 if it is empty. Raises if it is damaged, and changes nothing."""
    async with opened(location, peek=True) as database:
        await database.check_integrity()
        return await version_of(database)


def existing_file(location: str) -> Path:
    path = sqlite_path(location)
    with files.opening(path):
        if not path.is_file():
            raise Declined(
                f"There is no database at {path}: check its name, and the folder that you are in."
            )
    return path


def check_stopped(path: Path) -> None:
    if files.is_claimed(path):
        raise Declined(f"A bot is running on {path}: stop it first.")
