"""Each past match's totals and places, stored so that a list of matches replays none of them."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from db.database import Session, as_json, insert_into, marks

FILL_JOB = "summarise"
"""Migration 002 stores this job for each server and game that already has past matches."""


class Summary(Struct, frozen=True):
    """A past match's totals and places, by seat. A match with no result has no places."""

    totals: tuple[int, ...] = ()
    places: tuple[int, ...] = ()


async def save(session: Session, by_match: Sequence[tuple[int, Summary]]) -> None:
    await session.run_many(
        f"{insert_into('summaries', 'match_id, summary')} "
        "ON CONFLICT (match_id) DO UPDATE SET summary = excluded.summary",
        [(id, as_json(summary)) for id, summary in by_match],
    )


async def read(session: Session, ids: Sequence[int]) -> dict[int, Summary]:
    sql = f"SELECT match_id, summary FROM summaries WHERE match_id IN ({marks(ids)})"
    rows = await session.run(sql, *ids) if ids else ()
    return {id: msgspec.json.decode(summary, type=Summary) for id, summary in rows}


async def missing(
    session: Session, server_id: int, game: str, before: int, most: int
) -> list[tuple[int, int]]:
    """The id and ordinal of past matches that have no summary, newest first."""
    rows = await session.run(
        "SELECT id, ordinal FROM matches WHERE server_id = ? AND game = ? AND ordinal < ? "
        "AND NOT EXISTS (SELECT 1 FROM summaries WHERE match_id = matches.id) "
        "ORDER BY ordinal DESC LIMIT ?",
        *(server_id, game, before, most),
    )
    return [(id, ordinal) for id, ordinal in rows]
