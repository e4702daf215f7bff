"""People: their row in each server, their preferences, their data and its erasure."""

from collections.abc import Callable

import msgspec

from db import servers
from db.database import Session, as_json
from db.values import Player, Preferences

PERSONAL = {
    "seats": "match_id, seat, presence, misses, hints, ready, wants_end, refused_by, part",
    "guests": "match_id, number, status",
    "results": "match_id, game, place, won, total, rating_before, rating_after, rated, counted",
    "standings": "game, board, period, matches, wins, deals, score, best, streak, longest_streak, "
    "rated, mu, sigma, feats",
    "attempts": "day, game, match_id, scores",
    "daily_months": "month, game, points, days, margin",
    "night_entries": "night_id, number, attendance, place",
    "night_seats": "night_id, round, match_id, score, place",
}
"""Every table that points to a player, with the columns that their export holds."""


async def enrol(session: Session, server_id: int, user_id: int, name: str, new_id: int) -> Player:
    """The person's row in this server under their present name; `new_id` is for a first visit."""
    await servers.ensure(session, server_id)
    chosen = as_json(await preferences(session, user_id))
    # Neither a zero nor half a surrogate pair can be stored as text.
    name = name.replace("\0", "").encode(errors="replace").decode()
    rows = await session.run(
        "INSERT INTO players (id, server_id, user_id, name, preferences) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (user_id, server_id) DO UPDATE SET name = excluded.name RETURNING id",
        *(new_id, server_id, user_id, name, chosen),
    )
    return Player(rows[0][0], user_id, name)


async def find(session: Session, server_id: int, user_id: int) -> Player | None:
    rows = await session.run(
        "SELECT id, user_id, name FROM players WHERE user_id = ? AND server_id = ?",
        *(user_id, server_id),
    )
    return Player(*rows[0]) if rows else None


async def ids(session: Session, server_id: int) -> set[int]:
    sql = "SELECT id FROM players WHERE server_id = ?"
    return {id for (id,) in await session.run(sql, server_id)}


async def by_id(session: Session, server_id: int, player_id: int) -> Player | None:
    """One of the server's players, unless they have been erased."""
    rows = await session.run(
        "SELECT id, user_id, name FROM players "
        "WHERE id = ? AND server_id = ? AND user_id IS NOT NULL",
        *(player_id, server_id),
    )
    return Player(*rows[0]) if rows else None


async def preferences(session: Session, user_id: int) -> Preferences:
    rows = await session.run("SELECT preferences FROM players WHERE user_id = ? LIMIT 1", user_id)
    return msgspec.json.decode(rows[0][0] if rows else "{}", type=Preferences)


async def change_preferences(
    session: Session, user_id: int, change: Callable[[Preferences], Preferences]
) -> Preferences:
    """Change a person's preferences in each of their rows, which all hold the same."""
    # This locks the rows, so that of two changes at once the second builds on the first.
    await session.run("UPDATE players SET name = name WHERE user_id = ?", user_id)
    chosen = change(await preferences(session, user_id))
    sql = "UPDATE players SET preferences = ? WHERE user_id = ?"
    await session.run(sql, as_json(chosen), user_id)
    return chosen


async def rows_about(session: Session, player: Player) -> dict[str, list[dict[str, object]]]:
    """All that is stored about a player, by table, for their export."""

    async def rows(columns: str, source: str) -> list[dict[str, object]]:
        sql = f"SELECT {columns} FROM {source} WHERE player_id = ? ORDER BY 1, 2, 3"
        found = await session.run(sql, player.id)
        return [dict(zip(columns.split(", "), row, strict=True)) for row in found]

    about = {table: await rows(columns, table) for table, columns in PERSONAL.items()}
    seated = "matches JOIN (SELECT match_id AS id, player_id FROM seats) AS seated USING (id)"
    about["matches"] = await rows("id, game, channel_id, opened_at, ended_at, ending", seated)
    return about


async def own_moves(session: Session, player: Player) -> dict[int, list[str]]:
    """A player's moves, by match. A move names only cards that it lays face up."""
    moves: dict[int, list[str]] = {}
    for match_id, move in await session.run(
        "SELECT match_id, move FROM seats JOIN moves USING (match_id, seat) "
        "WHERE player_id = ? ORDER BY match_id, number",
        player.id,
    ):
        moves.setdefault(match_id, []).append(move)
    return moves


async def erase(session: Session, user_id: int, server_id: int | None) -> None:
    """Blank the person's row in one server, or in all. The others' results stay as they are."""
    where, values = "user_id = ?", [user_id]
    if server_id is not None:
        where, values = f"{where} AND server_id = ?", [user_id, server_id]
    blank = "user_id = NULL, name = '', preferences = '{}'"
    await session.run(f"UPDATE players SET {blank} WHERE {where}", *values)
    await session.run(f"UPDATE bars SET user_id = NULL WHERE {where}", *values)


async def erased_at_tables(session: Session) -> list[tuple[int, int]]:
    """The ids of open tables, each with that of an erased player who has a part there."""
    erased = "SELECT id FROM players WHERE user_id IS NULL"
    rows = await session.run(
        "SELECT match_id, player_id FROM seats JOIN matches ON matches.id = match_id "
        "WHERE seats.game IS NULL AND ending IS NULL "
        f"AND player_id IN ({erased}) UNION "
        "SELECT match_id, player_id FROM guests JOIN postings USING (match_id) "
        f"WHERE player_id IN ({erased})"
    )
    return [(table_id, player_id) for table_id, player_id in rows]
