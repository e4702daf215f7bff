"""What a server's managers have decided: void matches, barred members and fresh starts."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from db import servers
from db.database import Row, Session, insert_into, marks
from engine.games import GAMES

_SCORED = (
    "SELECT id, game, ended_at, voided, ordinal FROM matches WHERE server_id = ? "
    "AND EXISTS (SELECT 1 FROM results WHERE match_id = matches.id)"
)


class ScoredMatch(Struct, frozen=True):
    """A match that has a result for the boards, as far as that is known without a replay."""

    id: int
    game: str
    ended_at: float
    voided: bool
    people: tuple[str, ...]
    """Their names, best place first. An erased person's is empty."""


class FreshStart(Struct, frozen=True):
    """A reset of a server's boards, which count only the matches since its latest reset."""

    ordinal: int
    """The ordinal of the last match before the reset."""
    started_at: float


async def scored_match(session: Session, server_id: int, match_id: int) -> ScoredMatch | None:
    rows = await session.run(f"{_SCORED} AND id = ?", server_id, match_id)
    return next(iter(await _with_people(session, rows)), None)


async def latest_matches(
    session: Session, server_id: int, most: int, *, voided: bool
) -> list[ScoredMatch]:
    """The server's void matches, or the others, newest first."""
    sql = f"{_SCORED} AND game = ? AND voided = {voided:d} ORDER BY ordinal DESC LIMIT ?"
    rows = [row for game in GAMES for row in await session.run(sql, server_id, game, most)]
    return await _with_people(session, sorted(rows, key=lambda row: -row[-1])[:most])


async def set_void(session: Session, match_id: int, voided: bool) -> None:
    await session.run("UPDATE matches SET voided = ? WHERE id = ?", int(voided), match_id)


async def fresh_start(session: Session, server_id: int) -> FreshStart | None:
    """The server's latest fresh start, which is the one in force."""
    rows = await session.run(
        "SELECT ordinal, started_at FROM fresh_starts WHERE server_id = ? "
        "ORDER BY ordinal DESC LIMIT 1",
        server_id,
    )
    return FreshStart(*rows[0]) if rows else None


async def start_afresh(session: Session, server_id: int, now: float) -> None:
    """Store a fresh start. If no match has ended since the last one, nothing changes."""
    await servers.ensure(session, server_id)
    await session.run(
        f"{insert_into('fresh_starts', 'server_id, ordinal, started_at')} ON CONFLICT DO NOTHING",
        *(server_id, await servers.hold_results(session, server_id), now),
    )


async def undo_fresh_start(session: Session, server_id: int, ordinal: int) -> None:
    sql = "DELETE FROM fresh_starts WHERE server_id = ? AND ordinal = ?"
    await session.run(sql, server_id, ordinal)


async def bar(session: Session, server_id: int, user_id: int, now: float) -> None:
    await servers.ensure(session, server_id)
    await session.run(
        f"{insert_into('bars', 'server_id, fingerprint, user_id, barred_at')} "
        "ON CONFLICT DO NOTHING",
        *(server_id, _fingerprint(server_id, user_id), user_id, now),
    )


async def lift_bar(session: Session, server_id: int, user_id: int) -> None:
    sql = "DELETE FROM bars WHERE server_id = ? AND fingerprint = ?"
    await session.run(sql, server_id, _fingerprint(server_id, user_id))


async def barred(session: Session, server_id: int, user_ids: Collection[int]) -> dict[int, float]:
    """Those of these people who are barred from the server's games, and since when."""
    if not user_ids:
        return {}
    asked = {_fingerprint(server_id, user_id): user_id for user_id in user_ids}
    rows = await session.run(
        "SELECT fingerprint, barred_at FROM bars "
        f"WHERE server_id = ? AND fingerprint IN ({marks(list(asked))})",
        *(server_id, *asked),
    )
    return {asked[fingerprint]: since for fingerprint, since in rows}


async def all_barred(session: Session, server_id: int) -> list[int | None]:
    """Their user ids, the latest first. An erased person's is None."""
    sql = "SELECT user_id FROM bars WHERE server_id = ? ORDER BY barred_at DESC, fingerprint"
    return [user_id for (user_id,) in await session.run(sql, server_id)]


def _fingerprint(server_id: int, user_id: int) -> str:
    """What is left of a bar once its person is erased, so that erasure is no way round it."""
    return hashlib.sha256(f"{server_id}:{user_id}".encode()).hexdigest()


async def _with_people(session: Session, rows: Sequence[Row]) -> list[ScoredMatch]:
    if not rows:
        return []
    ids, people = [row[0] for row in rows], defaultdict(list)
    for match_id, name in await session.run(
        "SELECT match_id, name FROM results JOIN players ON players.id = player_id "
        f"WHERE match_id IN ({marks(ids)}) ORDER BY place, player_id",
        *ids,
    ):
        people[match_id].append(name)
    return [
        ScoredMatch(id, game, ended_at, bool(voided), tuple(people[id]))
        for id, game, ended_at, voided, _ in rows
    ]
