"""Looking back: a player's statistics, and lists of past matches."""

from msgspec import Struct

from db import standings
from db.database import Session
from db.standings import ALL_TIME, EVERY_BOARD, PEOPLE, Standing
from db.values import Player

CHARTED_RATINGS = 60


class HeadToHead(Struct, frozen=True):
    """How often one player finished ahead of, level with and behind another."""

    ahead: int
    level: int
    behind: int


class Stats(Struct, frozen=True):
    """One player's statistics for one game."""

    overall: Standing
    with_people: Standing
    ratings: tuple[int, ...]
    against_caller: HeadToHead | None


async def stats(
    session: Session, server_id: int, game: str, player: Player, caller: Player | None
) -> Stats:
    overall = await standings.read(session, server_id, game, EVERY_BOARD, ALL_TIME, player.id)
    with_people = await standings.read(session, server_id, game, PEOPLE, ALL_TIME, player.id)
    changes = await session.run(
        "SELECT rating_before, rating_after FROM results "
        "WHERE player_id = ? AND game = ? AND rated IS NOT NULL ORDER BY ordinal DESC LIMIT ?",
        *(player.id, game, CHARTED_RATINGS - 1),
    )
    ratings = (changes[-1][0], *(after for _, after in reversed(changes))) if changes else ()
    met = None
    if caller and caller.id != player.id:
        met = await _head_to_head(session, game, player, caller)
    return Stats(overall, with_people, ratings, met)


async def _head_to_head(session: Session, game: str, player: Player, other: Player) -> HeadToHead:
    counts = ", ".join(f"COUNT(*) FILTER (WHERE own.place {sign} other.place)" for sign in "<=>")
    rows = await session.run(
        f"SELECT {counts} FROM results AS own JOIN results AS other USING (game, ordinal) "
        "WHERE own.player_id = ? AND game = ? AND other.player_id = ? AND other.counted = 1",
        *(player.id, game, other.id),
    )
    return HeadToHead(*rows[0])


async def past_matches(
    session: Session, server_id: int, game: str, player_id: int | None, skip: int, most: int
) -> list[int]:
    """The ids of matches that are over, newest first: the server's, or one player's."""
    sql = "SELECT id FROM matches WHERE server_id = ?"
    values: tuple[int, ...] = (server_id,)
    if player_id is not None:
        sql = (
            "SELECT match_id FROM seats "
            "WHERE player_id = (SELECT id FROM players WHERE server_id = ? AND id = ?)"
        )
        values += (player_id,)
    rows = await session.run(
        f"{sql} AND game = ? AND ordinal IS NOT NULL ORDER BY ordinal DESC LIMIT ? OFFSET ?",
        *(*values, game, most, skip),
    )
    return [id for (id,) in rows]
