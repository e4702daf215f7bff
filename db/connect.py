"""From the value of TUNGE_DATABASE to a driver."""

import os
import sys
from pathlib import Path

from db.database import Database, Unusable
from db.sqlite import SQLite


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def sqlite_path(location: str) -> Path:
    # Path's own methods raise on an unknown ~user and on a loop of links.
    return Path(os.path.realpath(os.path.expanduser(location)))  # noqa: PTH111


async def connect(location: str, *, peek: bool = False) -> Database:
    """The database, claimed and migrated; or with `peek`, as it is, beside any running bot."""
    if not is_postgres(location):
        path = sqlite_path(location)
        return await (SQLite.peek(path) if peek else SQLite.open(path))
    try:
        from db.postgres import Postgres
    except ImportError:
        raise Unusable(needs_extra("PostgreSQL", "postgres")) from None
    return await (Postgres.peek(location) if peek else Postgres.open(location))


def needs_extra(what: str, extra: str) -> str:
    """What to tell an operator who lacks an optional library.

    It names this very Python, since a bare `pip` may belong to another.
    """
    install = f'{sys.executable} -m pip install ".[{extra}]"'
    return f"{what} needs the {extra} extra: in the checkout, run {install}."
