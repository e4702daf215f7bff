"""Servers: their settings, and what becomes of their data when the bot is removed."""

from collections.abc import Collection

import msgspec

from db.database import Session
from db.postings import Shards
from db.values import ServerSettings

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
DELETED_AT_ONCE = 500


async def ensure(session: Session, server_id: int) -> None:
    """Someone is using the bot in this server, so it exists and has not removed the bot."""
    await session.run(
        "INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed_at = NULL",
        server_id,
    )


async def settings(session: Session, server_id: int) -> ServerSettings:
    rows = await session.run("SELECT settings FROM servers WHERE id = ?", server_id)
    return msgspec.json.decode(rows[0][0] if rows else "{}", type=ServerSettings)


async def save_settings(session: Session, server_id: int, settings: ServerSettings) -> None:
    await ensure(session, server_id)
    text = msgspec.json.encode(settings).decode()
    await session.run("UPDATE servers SET settings = ? WHERE id = ?", text, server_id)


async def ids(session: Session, shards: Shards) -> set[int]:
    return {id for (id,) in await session.run(f"SELECT id FROM servers WHERE {shards.sql('id')}")}


async def mark_removed(session: Session, server_ids: Collection[int], now: float) -> None:
    await session.run_many(
        "UPDATE servers SET removed_at = ? WHERE id = ? AND removed_at IS NULL",
        [(now, id) for id in server_ids],
    )


async def mark_present(session: Session, server_ids: Collection[int]) -> None:
    await session.run_many(
        "UPDATE servers SET removed_at = NULL WHERE id = ? AND removed_at IS NOT NULL",
        [(id,) for id in server_ids],
    )


async def long_removed(session: Session, shards: Shards, now: float) -> list[int]:
    rows = await session.run(
        f"SELECT id FROM servers WHERE removed_at <= ? AND {shards.sql('id')}",
        now - KEPT_AFTER_REMOVAL,
    )
    return [id for (id,) in rows]


async def delete(session: Session, server_id: int) -> None:
    # A few at a time, or a long past would outlast PostgreSQL's patience with one statement.
    some = f"SELECT id FROM matches WHERE server_id = ? LIMIT {DELETED_AT_ONCE}"
    while await session.run(f"DELETE FROM matches WHERE id IN ({some}) RETURNING id", server_id):
        pass
    for table in ("standings", "players"):
        await session.run(f"DELETE FROM {table} WHERE server_id = ?", server_id)
    await session.run("DELETE FROM servers WHERE id = ?", server_id)
