"""Game nights: who has entered one, and where each of them sat in each round."""

from collections.abc import Iterable
from enum import StrEnum

import msgspec
from msgspec import Struct

from db.database import Session, as_json, insert_into
from db.postings import Shards
from db.values import Options, Player


class NightStage(StrEnum):
    """How far a night has come. The last three are the ways in which it ends."""

    SIGN_UP = "sign_up"
    PLAYING = "playing"
    BREAK = "break"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too_few"


class Attendance(StrEnum):
    """Whether a person is to be seated in the next round."""

    IN = "in"
    OUT = "out"
    REMOVED = "removed"


class Entry(Struct, frozen=True):
    """One person's part in a night."""

    player: Player
    attendance: Attendance = Attendance.IN
    place: int | None = None
    """Their rank in the final standings, if the night had a champion."""


class Sitting(Struct, frozen=True):
    """One player at one of a night's tables."""

    round: int
    match_id: int
    player_id: int
    score: int | None = None
    """Their total with the cards. None for as long as the table is in play."""
    place: int | None = None
    """None if they had left, or were away, when it ended."""


class Night(Struct, frozen=True, kw_only=True):
    """A night as it is stored."""

    id: int
    server_id: int
    channel_id: int
    game: str
    options: Options
    language: str
    opened_at: float
    scheduled: bool
    """Whether the sign-up ends by starting the night. If not, it lapses."""
    rounds: int
    due_at: float
    """When the sign-up or the latest break ends, or ended."""
    round: int = 0
    """The latest round that has been seated."""
    stage: NightStage = NightStage.SIGN_UP
    waits: int = 0
    """How often the next round has been put off, because its players were at other tables."""
    revision: int = 1
    message_id: int | None = None
    entries: tuple[Entry, ...]
    """In the order of joining. The first is the organiser's."""
    sittings: tuple[Sitting, ...] = ()

    @property
    def over(self) -> bool:
        return self.stage not in _LIVE


_LIVE = (NightStage.SIGN_UP, NightStage.PLAYING, NightStage.BREAK)
_IS_LIVE = "stage IN ('sign_up', 'playing', 'break')"
"""Written as in the index of live nights, which a query would otherwise not use."""
_FIELDS = Night.__struct_fields__[:-2]
_SAVE_ENTRY = (
    f"{insert_into('night_entries', 'night_id, number, player_id, attendance, place')} "
    "ON CONFLICT (night_id, number) "
    "DO UPDATE SET attendance = excluded.attendance, place = excluded.place"
)
_SAVE_SITTING = (
    f"{insert_into('night_seats', 'night_id, round, match_id, player_id, score, place')} "
    "ON CONFLICT (match_id, player_id) DO UPDATE SET score = excluded.score, place = excluded.place"
)


async def insert(session: Session, night: Night) -> None:
    row = {name: getattr(night, name) for name in _FIELDS} | {
        "options": as_json(night.options),
        "scheduled": int(night.scheduled),
        "stage": night.stage.value,
    }
    await session.run(insert_into("nights", ", ".join(row)), *row.values())
    await _save_people(session, night, unchanged=())


async def update(session: Session, before: Night, after: Night) -> None:
    """Write a change to a night that was read by `lock`."""
    await session.run(
        "UPDATE nights SET rounds = ?, due_at = ?, round = ?, stage = ?, waits = ? WHERE id = ?",
        *(after.rounds, after.due_at, after.round, after.stage.value, after.waits, after.id),
    )
    await _save_people(session, after, unchanged=before.entries + before.sittings)


async def lock(session: Session, night_id: int) -> Night | None:
    """Read a night at its next revision. Nobody else changes it until the transaction ends."""
    await session.run("UPDATE nights SET revision = revision + 1 WHERE id = ?", night_id)
    return await read(session, night_id)


async def read(session: Session, night_id: int) -> Night | None:
    found = await session.run(f"SELECT {', '.join(_FIELDS)} FROM nights WHERE id = ?", night_id)
    if not found:
        return None
    row = dict(zip(_FIELDS, found[0], strict=True))
    row["options"] = msgspec.json.decode(row["options"], type=Options)
    row["scheduled"], row["stage"] = bool(row["scheduled"]), NightStage(row["stage"])
    entries = await session.run(
        "SELECT player_id, user_id, name, attendance, place FROM night_entries "
        "JOIN players ON players.id = player_id WHERE night_id = ? ORDER BY number",
        night_id,
    )
    sittings = await session.run(
        "SELECT round, match_id, player_id, score, place FROM night_seats "
        "WHERE night_id = ? ORDER BY round, match_id, player_id",
        night_id,
    )
    return Night(
        **row,
        entries=tuple(Entry(Player(*each[:3]), Attendance(each[3]), each[4]) for each in entries),
        sittings=tuple(Sitting(*each) for each in sittings),
    )


async def note_message(session: Session, night_id: int, message_id: int | None) -> None:
    await session.run("UPDATE nights SET message_id = ? WHERE id = ?", message_id, night_id)


async def live(session: Session, shards: Shards) -> list[int]:
    """The ids of these shards' nights that are not over."""
    sql = f"SELECT id FROM nights WHERE {_IS_LIVE} AND {shards.sql('server_id')}"
    return [id for (id,) in await session.run(sql)]


async def in_channel(session: Session, channel_id: int) -> int | None:
    """The id of the channel's night that is not over."""
    sql = f"SELECT id FROM nights WHERE channel_id = ? AND {_IS_LIVE}"
    return next((id for (id,) in await session.run(sql, channel_id)), None)


async def of_match(session: Session, match_id: int) -> int | None:
    sql = "SELECT night_id FROM night_seats WHERE match_id = ? LIMIT 1"
    return next((id for (id,) in await session.run(sql, match_id)), None)


async def with_the_erased(session: Session, shards: Shards) -> list[int]:
    """The ids of these shards' live nights that still count an erased person in."""
    rows = await session.run(
        "SELECT DISTINCT night_id FROM nights JOIN night_entries ON night_id = nights.id "
        f"JOIN players ON players.id = player_id WHERE {_IS_LIVE} AND user_id IS NULL "
        f"AND attendance <> 'removed' AND {shards.sql('nights.server_id')}"
    )
    return [id for (id,) in rows]


async def won(session: Session, player_id: int, game: str) -> int:
    """How many nights a player has won, since the server last started its boards afresh."""
    rows = await session.run(
        "SELECT COUNT(*) FROM night_entries JOIN nights ON nights.id = night_id "
        "WHERE player_id = ? AND game = ? AND place = 1 AND NOT EXISTS (SELECT 1 FROM fresh_starts "
        "WHERE fresh_starts.server_id = nights.server_id AND started_at > due_at)",
        *(player_id, game),
    )
    return int(rows[0][0])


async def _save_people(session: Session, night: Night, unchanged: Iterable[object]) -> None:
    stored = set(unchanged)
    entries = [
        (night.id, number, entry.player.id, entry.attendance.value, entry.place)
        for number, entry in enumerate(night.entries)
        if entry not in stored
    ]
    sittings = [
        (night.id, *msgspec.structs.astuple(each)) for each in night.sittings if each not in stored
    ]
    for sql, rows in ((_SAVE_ENTRY, entries), (_SAVE_SITTING, sittings)):
        if rows:
            await session.run_many(sql, rows)
