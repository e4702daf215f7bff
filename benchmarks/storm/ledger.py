"""Quick looks at what the bot has committed so far."""

import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from bot.tables.kinds import KINDS


class Glance(NamedTuple):
    id: int
    number: int
    """Of the position; 0 in the lobby."""
    over: bool


class OpenTable(NamedTuple):
    id: int
    number: int
    channel_id: int
    kind: str
    seats: dict[int, str]
    """Each person's presence, by user id, the host first."""
    guests: dict[int, str]

    @property
    def public(self) -> bool:
        return KINDS[self.kind].public


class LiveNight(NamedTuple):
    id: int
    channel_id: int
    signing_up: bool
    attending: set[int]


class Survey(NamedTuple):
    tables: list[OpenTable]
    nights: list[LiveNight]


SURVEY_LASTS_SECONDS = 0.08
_PUBLIC = f"kind IN {tuple(name for name, kind in KINDS.items() if kind.public)}"
_GLANCE = (
    "SELECT id, dealt + (SELECT count(*) FROM moves WHERE match_id = id), ending IS NOT NULL "
    "FROM matches WHERE "
)


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._survey, self._surveyed_at = Survey([], []), 0.0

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
        newest = f"SELECT max(id) FROM matches WHERE channel_id = ? AND {_PUBLIC}"
        return self._glance(f"id = ({newest})", channel_id)

    def open_tables(self) -> list[Glance]:
        return [Glance(*row) for row in self.rows(_GLANCE + "ending IS NULL")]

    def lately(self) -> Survey:
        """All that is open, as it was a moment ago. Every player asks many times a second."""
        if time.monotonic() - self._surveyed_at > SURVEY_LASTS_SECONDS:
            self._survey, self._surveyed_at = self._take_survey(), time.monotonic()
        return self._survey

    def attempt_of(self, user_id: int) -> int | None:
        """The table of the person's latest daily deal."""
        sql = "SELECT max(match_id) FROM attempts JOIN players ON id = player_id WHERE user_id = ?"
        return self.rows(sql, user_id)[0][0]

    def move(self, table_id: int, number: int) -> tuple[str, str] | None:
        """With who made it."""
        sql = "SELECT move, maker FROM moves WHERE match_id = ? AND number = ?"
        return next(iter(self.rows(sql, table_id, number)), None)

    def skip_the_wait(self, channel_ids: Iterable[int]) -> list[Glance]:
        """Make these channels' clocks run out just after the next start. The bot must be down."""
        waits = _GLANCE + f"channel_id = ? AND ending IS NULL AND {_PUBLIC}"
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

    def _take_survey(self) -> Survey:
        def people(what: str, rows: str, id: int) -> dict[int, str]:
            joined = rows.replace(" WHERE", " JOIN players ON id = player_id WHERE")
            return dict(self.rows(f"SELECT user_id, {what} FROM {joined}", id))

        tables = []
        for id, number, _ in self.open_tables():
            ((channel_id, kind),) = self.rows(
                "SELECT channel_id, kind FROM matches WHERE id = ?", id
            )
            seats = people("presence", "seats WHERE match_id = ? ORDER BY seat", id)
            guests = {} if number else people("status", "guests WHERE match_id = ?", id)
            tables.append(OpenTable(id, number, channel_id, kind, seats, guests))
        stages = "'sign_up', 'playing', 'break'"
        live = f"SELECT id, channel_id, stage FROM nights WHERE stage IN ({stages})"
        attending = "night_entries WHERE night_id = ? AND attendance = 'in'"
        nights = [
            LiveNight(id, channel_id, stage == "sign_up", {*people("1", attending, id)})
            for id, channel_id, stage in self.rows(live)
        ]
        return Survey(tables, nights)

    def _glance(self, condition: str, value: int) -> Glance | None:
        return next((Glance(*row) for row in self.rows(_GLANCE + condition, value)), None)
