"""Running totals and ratings, kept up to date as each match ends."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from db import ratings
from db.database import Row, Session, as_json, insert_into, marks
from db.values import RatingChange, Result, StoredTable, Verdict
from engine.game import Game
from engine.games import GAMES
from engine.match import merit

PEOPLE = "people"
"""The main board. A lone person's matches go on the board named for the computers' level."""
EVERY_BOARD = "*"
ALL_TIME = "all"


class Standing(Struct, frozen=True):
    """One player's running totals on one board, for one period."""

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
        return *figures, as_json(feats)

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


Totals = dict[tuple[str, str, str], Standing]
"""One player's standings, by game, board and period."""


class Ended(Struct, frozen=True):
    """What a recount needs to know of a match before it replays it."""

    id: int
    ordinal: int
    voided: bool
    has_results: bool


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
    """Store a match's results, add them to the standings, and give each rated player's change."""
    totals = await _touched_by(session, table, verdict)
    changes = add(totals, table, verdict)
    await _save_totals(session, table.server_id, totals)
    await _save_results(session, result_rows(table, ordinal, verdict, changes))
    return changes


def add(
    totals: defaultdict[int, Totals], table: StoredTable, verdict: Verdict
) -> dict[int, RatingChange]:
    """Add a match to its players' totals, in place, and give each rated player's change."""
    game, results = GAMES[table.game_name], verdict.results
    boards = [(verdict.board, ALL_TIME), (verdict.board, _month(table)), (EVERY_BOARD, ALL_TIME)]
    before = [totals[r.player_id].get((game.name, PEOPLE, ALL_TIME), Standing()) for r in results]
    skills = [(standing.mu, standing.sigma) for standing in before]
    if verdict.rated:
        skills = ratings.rate(skills, [result.place for result in results])

    changes: dict[int, RatingChange] = {}
    for result, old, (mu, sigma) in zip(results, before, skills, strict=True):
        own, rated = totals[result.player_id], old.rated + verdict.rated
        for board, period in boards:
            standing = own.get((game.name, board, period), Standing()).after(game, result)
            if verdict.board == PEOPLE:
                standing = replace(standing, rated=rated, mu=mu, sigma=sigma)
            own[game.name, board, period] = standing
        if verdict.rated:
            change = RatingChange(ratings.shown(old.mu), ratings.shown(mu), rated)
            changes[result.player_id] = change
    return changes


def result_rows(
    table: StoredTable, ordinal: int, verdict: Verdict, changes: Mapping[int, RatingChange]
) -> list[Row]:
    return [
        (
            *(table.id, each.player_id, table.game_name, ordinal, each.place, int(each.won)),
            sum(each.scores),
            *(astuple(changes[each.player_id]) if changes else (None, None, None)),
        )
        for each in verdict.results
    ]


async def ended(
    session: Session, server_id: int, game: str, after: int, up_to: int, most: int
) -> list[Ended]:
    """The first of a game's matches whose ordinals are in this range, oldest first."""
    rows = await session.run(
        "SELECT id, ordinal, voided, EXISTS (SELECT 1 FROM results WHERE match_id = matches.id) "
        "FROM matches WHERE server_id = ? AND game = ? AND ordinal > ? AND ordinal <= ? "
        "ORDER BY ordinal LIMIT ?",
        *(server_id, game, after, up_to, most),
    )
    return [Ended(id, ordinal, bool(voided), bool(has)) for id, ordinal, voided, has in rows]


async def replace_results(session: Session, by_match: Mapping[int, Sequence[Row]]) -> None:
    ids = list(by_match)
    await session.run(f"DELETE FROM results WHERE match_id IN ({marks(ids)})", *ids)
    await _save_results(session, (row for rows in by_match.values() for row in rows))


async def leave_out(session: Session, match_ids: Sequence[int]) -> None:
    """These matches' results keep their places and totals, and count for nothing."""
    await session.run(
        "UPDATE results SET counted = 0, rating_before = NULL, rating_after = NULL, rated = NULL "
        f"WHERE match_id IN ({marks(match_ids)}) AND counted = 1",
        *match_ids,
    )


async def replace_totals(session: Session, server_id: int, by_player: Mapping[int, Totals]) -> None:
    ids = list(by_player)
    await session.run(f"DELETE FROM standings WHERE player_id IN ({marks(ids)})", *ids)
    await _save_totals(session, server_id, by_player)


def _month(table: StoredTable) -> str:
    return month_of(table.ended_at or table.opened_at)


async def _touched_by(
    session: Session, table: StoredTable, verdict: Verdict
) -> defaultdict[int, Totals]:
    """The stored standings that a match changes, by player."""
    game, ids = table.game_name, [result.player_id for result in verdict.results]
    totals: defaultdict[int, Totals] = defaultdict(dict)
    for player_id, board, period, *figures in await session.run(
        f"SELECT player_id, board, period, {COLUMNS} FROM standings "
        "WHERE server_id = ? AND game = ? AND board IN (?, ?) AND period IN (?, ?) "
        f"AND player_id IN ({marks(ids)})",
        *(table.server_id, game, verdict.board, EVERY_BOARD, ALL_TIME, _month(table), *ids),
    ):
        totals[player_id][game, board, period] = Standing.of_row(figures)
    return totals


async def _save_totals(session: Session, server_id: int, by_player: Mapping[int, Totals]) -> None:
    rows = [
        (server_id, *key, player_id, *standing.row())
        for player_id, totals in by_player.items()
        for key, standing in totals.items()
    ]
    await session.run_many(_SAVE, rows)


async def _save_results(session: Session, rows: Iterable[Row]) -> None:
    await session.run_many(insert_into("results", _RESULT_COLUMNS), list(rows))
