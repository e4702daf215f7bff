"""Servers: their settings, and what becomes of their data when the bot is removed."""

from collections.abc import Collection

import msgspec

from db.database import Session, as_json
from db.postings import Shards
from db.values import ServerSettings

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
DELETED_AT_ONCE = 50
DELETION_JOB = "delete server"


async def ensure(session: Session, server_id: int) -> None:
    """Someone is using the bot in this server, so it exists and has not removed the bot."""
    await session.run(
        "INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed_at = NULL",
        server_id,
    )


async def arrive(session: Session, server_id: int) -> bool:
    """Note that the bot has joined this server. False if it was known to be there already."""
    rows = await session.run(
        "INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed_at = NULL "
        "WHERE servers.removed_at IS NOT NULL RETURNING id",
        server_id,
    )
    return bool(rows)


async def settings(session: Session, server_id: int) -> ServerSettings:
    rows = await session.run("SELECT settings FROM servers WHERE id = ?", server_id)
    return msgspec.json.decode(rows[0][0] if rows else "{}", type=ServerSettings)


async def save_settings(session: Session, server_id: int, settings: ServerSettings) -> None:
    await ensure(session, server_id)
    await session.run("UPDATE servers SET settings = ? WHERE id = ?", as_json(settings), server_id)


async def ids(session: Session, shards: Shards) -> set[int]:
    return {id for (id,) in await session.run(f"SELECT id FROM servers WHERE {shards.sql('id')}")}


async def matches_ended(session: Session, server_id: int) -> int:
    """The ordinal of the server's latest match."""
    rows = await session.run("SELECT matches_ended FROM servers WHERE id = ?", server_id)
    return rows[0][0] if rows else 0


async def hold_results(session: Session, server_id: int) -> int:
    """Keep the server's matches from ending until this transaction does, and give their number."""
    rows = await session.run(
        "UPDATE servers SET matches_ended = matches_ended WHERE id = ? RETURNING matches_ended",
        server_id,
    )
    return rows[0][0] if rows else 0


async def mark_removed(session: Session, server_ids: Collection[int], now: float) -> None:
    """Note that these servers have removed the bot, and store the job that deletes their data."""
    await session.run_many(
        "UPDATE servers SET removed_at = ? WHERE id = ? AND removed_at IS NULL",
        [(now, id) for id in server_ids],
    )
    await session.run_many(
        "INSERT INTO jobs (server_id, name, subject, due_at, data) "
        f"SELECT id, '{DELETION_JOB}', '', removed_at + {KEPT_AFTER_REMOVAL}, '' "
        "FROM servers WHERE id = ? "
        "ON CONFLICT (server_id, name, subject) DO UPDATE SET due_at = excluded.due_at",
        [(id,) for id in server_ids],
    )


async def mark_present(session: Session, server_ids: Collection[int]) -> None:
    await session.run_many(
        "UPDATE servers SET removed_at = NULL WHERE id = ? AND removed_at IS NOT NULL",
        [(id,) for id in server_ids],
    )


async def long_removed(session: Session, shards: Shards, now: float) -> list[int]:
    """The servers whose data is due to be deleted."""
    rows = await session.run(
        f"SELECT id FROM servers WHERE removed_at <= ? AND {shards.sql('id')}",
        now - KEPT_AFTER_REMOVAL,
    )
    return [id for (id,) in rows]


async def delete_some(session: Session, server_id: int) -> bool:
    """Delete a small part of a server's data, and say whether any is left."""
    matches = f"SELECT id FROM matches WHERE server_id = ? LIMIT {DELETED_AT_ONCE}"
    if await session.run(f"DELETE FROM matches WHERE id IN ({matches}) RETURNING id", server_id):
        return True
    players = f"SELECT id FROM players WHERE server_id = ? ORDER BY id LIMIT {DELETED_AT_ONCE}"
    await session.run(f"DELETE FROM standings WHERE player_id IN ({players})", server_id)
    if await session.run(f"DELETE FROM players WHERE id IN ({players}) RETURNING id", server_id):
        return True
    await session.run("DELETE FROM servers WHERE id = ?", server_id)
    return False
