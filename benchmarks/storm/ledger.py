"""Quick looks at what the bot has committed so far."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple


class Glance(NamedTuple):
    id: int
    number: int
    """Of the position; 0 in the lobby."""
    over: bool


_GLANCE = (
    "SELECT id, dealt + (SELECT count(*) FROM moves WHERE match_id = id), ending IS NOT NULL "
    "FROM matches WHERE "
)


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def rows(self, sql: str, *values: object) -> list[Any]:
        if self._connection is None:
            self._connection = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
        return self._connection.execute(sql, values).fetchall()

    def close(self) -> None:
        """While a reader is connected, a starting bot is spared the recovery of its log."""
        if self._connection:
            self._connection.close()
            self._connection = None

    def count(self, what: str) -> int:
        return int(self.rows(f"SELECT count(*) FROM {what}")[0][0])

    def table(self, table_id: int) -> Glance | None:
        return self._glance("id = ?", table_id)

    def newest(self, channel_id: int) -> Glance | None:
        return self._glance("id = (SELECT max(id) FROM matches WHERE channel_id = ?)", channel_id)

    def open_tables(self) -> list[Glance]:
        return [Glance(*row) for row in self.rows(_GLANCE + "ending IS NULL")]

    def seats(self, table_id: int) -> dict[int, str]:
        """Each person's presence, by user id, the host first."""
        sql = "SELECT user_id, presence FROM seats JOIN players ON id = player_id"
        return dict(self.rows(f"{sql} WHERE match_id = ? ORDER BY seat", table_id))

    def move(self, table_id: int, number: int) -> tuple[str, str] | None:
        """With who made it."""
        sql = "SELECT move, maker FROM moves WHERE match_id = ? AND number = ?"
        return next(iter(self.rows(sql, table_id, number)), None)

    def skip_the_wait(self, channel_ids: Iterable[int]) -> list[Glance]:
        """Make these channels' clocks run out just after the next start. The bot must be down."""
        waits = _GLANCE + "channel_id = ? AND ending IS NULL"
        tables = [Glance(*row) for id in channel_ids for row in self.rows(waits, id)]
        if not tables:
            return []
        due = "SELECT alive_at + 0.5 FROM runs JOIN postings ON run_id = runs.id"
        with closing(sqlite3.connect(self.path)) as connection, connection:
            connection.executemany(
                f"UPDATE matches SET deadline = ({due} WHERE match_id = matches.id) WHERE id = ?",
                [(table.id,) for table in tables],
            )
        return tables

    def _glance(self, condition: str, value: int) -> Glance | None:
        return next((Glance(*row) for row in self.rows(_GLANCE + condition, value)), None)
