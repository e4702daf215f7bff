"""From the value of TUNGE_DATABASE to a driver."""

from pathlib import Path

from db.database import Database, Unusable
from db.sqlite import SQLite


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


async def connect(location: str, *, peek: bool = False) -> Database:
    """The database, claimed and migrated; or with `peek`, as it is, beside any running bot."""
    if not is_postgres(location):
        path = Path(location).expanduser()
        return await (SQLite.peek(path) if peek else SQLite.open(path))
    try:
        from db.postgres import Postgres
    except ImportError:
        raise Unusable(
            'PostgreSQL needs the postgres extra: in the checkout, run pip install ".[postgres]".'
        ) from None
    return await (Postgres.peek(location) if peek else Postgres.open(location))
