"""Running totals and ratings, kept up to date as each match ends."""

from datetime import UTC, datetime

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from db import ratings
from db.database import Row, Session, insert_into, marks
from db.values import RatingChange, Result, StoredTable, Verdict
from engine.game import Game
from engine.games import GAMES
from engine.match import merit

PEOPLE = "people"
"""The main board. A lone person's matches go on the board named for the computers' level."""
EVERY_BOARD = "*"
ALL_TIME = "all"


class Standing(Struct, frozen=True):
    matches: int = 0
    wins: int = 0
    deals: int = 0
    score: int = 0
    best: int | None = None
    streak: int = 0
    longest_streak: int = 0
    rated: int = 0
    mu: float = ratings.FIRST_MU
    sigma: float = ratings.FIRST_SIGMA
    feats: dict[str, int] = {}

    @classmethod
    def of_row(cls, row: Row) -> "Standing":
        return cls(*row[:-1], msgspec.json.decode(row[-1]))  # type: ignore[call-arg]

    def row(self) -> Row:
        *figures, feats = astuple(self)
        return *figures, msgspec.json.encode(feats).decode()

    @property
    def average(self) -> float | None:
        return self.score / self.deals if self.deals else None

    @property
    def rating(self) -> int | None:
        return ratings.shown(self.mu) if self.rated else None

    def after(self, game: Game, result: Result) -> "Standing":
        scores = result.scores if self.best is None else (*result.scores, self.best)
        streak = self.streak + 1 if result.won else 0
        return replace(
            self,
            matches=self.matches + 1,
            wins=self.wins + result.won,
            deals=self.deals + len(result.scores),
            score=self.score + sum(result.scores),
            best=max(scores, key=lambda score: merit(game, score), default=None),
            streak=streak,
            longest_streak=max(streak, self.longest_streak),
            feats={
                name: combine(self.feats.get(name, 0), result.feats.get(name, 0))
                for name, combine in game.feats.items()
            },
        )


COLUMNS = ", ".join(Standing.__struct_fields__)
_KEY = "server_id, game, board, period, player_id"
_RESULT_COLUMNS = (
    "match_id, player_id, game, ordinal, place, won, total, rating_before, rating_after, rated"
)
_SAVE = (
    f"INSERT INTO standings ({_KEY}, {COLUMNS}) "
    f"VALUES (?, ?, ?, ?, ?, {marks(Standing.__struct_fields__)}) "
    f"ON CONFLICT ({_KEY}) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in Standing.__struct_fields__)
)


def month_of(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"


async def read(
    session: Session, server_id: int, game: str, board: str, period: str, player_id: int
) -> Standing:
    rows = await session.run(
        f"SELECT {COLUMNS} FROM standings WHERE ({_KEY}) = (?, ?, ?, ?, ?)",
        *(server_id, game, board, period, player_id),
    )
    return Standing.of_row(rows[0]) if rows else Standing()


async def credit(
    session: Session, table: StoredTable, ordinal: int, verdict: Verdict
) -> dict[int, RatingChange]:
    """Add a match's results to the standings, and give each rated player's change."""
    game, results = GAMES[table.game_name], verdict.results
    month = month_of(table.ended_at or table.opened_at)
    boards = [(verdict.board, ALL_TIME), (verdict.board, month), (EVERY_BOARD, ALL_TIME)]
    known = await _read_many(session, table, verdict, month)
    before = [known.get((PEOPLE, ALL_TIME, each.player_id), Standing()) for each in results]
    skills = [(standing.mu, standing.sigma) for standing in before]
    if verdict.rated:
        skills = ratings.rate(skills, [result.place for result in results])

    changes: dict[int, RatingChange] = {}
    totals = []
    for result, old, (mu, sigma) in zip(results, before, skills, strict=True):
        rated = old.rated + verdict.rated
        for board, period in boards:
            key = (board, period, result.player_id)
            standing = known.get(key, Standing()).after(game, result)
            if verdict.board == PEOPLE:
                standing = replace(standing, rated=rated, mu=mu, sigma=sigma)
            totals.append((table.server_id, game.name, *key, *standing.row()))
        if verdict.rated:
            change = RatingChange(ratings.shown(old.mu), ratings.shown(mu), rated)
            changes[result.player_id] = change
    await session.run_many(_SAVE, totals)
    await session.run_many(
        insert_into("results", _RESULT_COLUMNS),
        [
            (
                *(table.id, each.player_id, game.name, ordinal, each.place, int(each.won)),
                sum(each.scores),
                *(astuple(changes[each.player_id]) if changes else (None, None, None)),
            )
            for each in results
        ],
    )
    return changes


async def _read_many(
    session: Session, table: StoredTable, verdict: Verdict, month: str
) -> dict[tuple[str, str, int], Standing]:
    """The standings that a match touches, by board, period and player."""
    ids = [result.player_id for result in verdict.results]
    rows = await session.run(
        f"SELECT board, period, player_id, {COLUMNS} FROM standings "
        "WHERE server_id = ? AND game = ? AND board IN (?, ?) AND period IN (?, ?) "
        f"AND player_id IN ({marks(ids)})",
        *(table.server_id, table.game_name, verdict.board, EVERY_BOARD, ALL_TIME, month, *ids),
    )
    return {(row[0], row[1], row[2]): Standing.of_row(row[3:]) for row in rows}


async def clear(session: Session, server_id: int) -> None:
    await session.run("UPDATE servers SET id = id WHERE id = ?", server_id)  # Holds off results.
    await session.run("DELETE FROM standings WHERE server_id = ?", server_id)
    await session.run(
        "DELETE FROM results WHERE match_id IN (SELECT id FROM matches WHERE server_id = ?)",
        server_id,
    )
