"""Tables, their seats and their moves."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from db import guests
from db.database import Row, Session, as_json, insert_into, marks
from db.values import (
    Ending,
    Maker,
    Options,
    Participation,
    Player,
    Presence,
    RatingChange,
    Seat,
    StoredMove,
    StoredTable,
    TurnProgress,
)

_FIXED = ("id", "server_id", "channel_id", "game", "secret", "opened_at", "closes_at")
_CHANGING = (
    *("kind", "options", "language", "salt", "dealt", "revision"),
    *("deadline", "host_deadline", "stage", "ending", "ended_at"),
)
_COLUMNS = ", ".join(_FIXED + _CHANGING)
_READ = (*_FIXED, "voided", *_CHANGING)
_SEAT = "presence, misses, hints, ready, wants_end, refused_by, part"
_UPDATE = (
    f"UPDATE matches SET {' = ?, '.join(_CHANGING)} = ? WHERE id = ? AND revision = ? RETURNING id"
)


class Overtaken(Exception):
    """The stored table is no longer the one that the change was made to."""


class Rows(Struct):
    """The raw rows of one match. Each match is decoded alone, so a damaged one harms no other."""

    match: Row
    seats: list[Row]
    moves: list[Row]
    ratings: list[Row]
    guests: list[Row]

    @property
    def id(self) -> int:
        return int(self.match[0])

    @property
    def server_id(self) -> int:
        return int(self.match[1])

    @property
    def is_over(self) -> bool:
        return self.match[-1] is not None

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.match[_FIXED.index("secret")])

    def table(self) -> StoredTable:
        row = dict(zip(_READ, self.match, strict=True))
        row["game_name"], row["kind_name"] = row.pop("game"), row.pop("kind")
        del row["secret"]
        row["voided"] = bool(row["voided"])
        row["options"] = msgspec.json.decode(row["options"], type=Options)
        row["stage"] = TurnProgress(row["stage"])
        row["ending"] = row["ending"] and Ending(row["ending"])
        row["deadline"], row["host_deadline"] = float(row["deadline"]), float(row["host_deadline"])
        ratings = {player_id: RatingChange(*change) for player_id, *change in self.ratings}
        row["guests"] = guests.of_rows(self.guests)
        return StoredTable(**row, seats=tuple(map(_seat, self.seats)), ratings=ratings)

    def stored_moves(self) -> list[StoredMove]:
        return [
            StoredMove(n, deal, seat, move, Maker(by)) for n, deal, seat, move, by in self.moves
        ]


async def insert(session: Session, table: StoredTable, secret: bytes) -> None:
    fixed = (table.id, table.server_id, table.channel_id, table.game_name)
    values = (*fixed, secret.hex(), table.opened_at, table.closes_at, *_changing(table))
    await session.run(insert_into("matches", _COLUMNS), *values)
    await _insert_seats(session, table)
    if table.guests:
        await guests.save(session, table)


async def update(
    session: Session, before: StoredTable, after: StoredTable, moves: Sequence[StoredMove]
) -> None:
    """Write a change and its moves. Raises `Overtaken` unless `before` is what is stored."""
    if not await session.run(_UPDATE, *_changing(after), before.id, before.revision):
        raise Overtaken
    if after.seats != before.seats:
        await session.run("DELETE FROM seats WHERE match_id = ?", after.id)
        await _insert_seats(session, after)
    if after.guests != before.guests:
        await guests.save(session, after)
    if moves:
        await session.run_many(
            insert_into("moves", "match_id, number, deal, seat, move, maker"),
            [(after.id, m.number, m.deal, m.seat, m.move, m.maker.value) for m in moves],
        )


async def number_ended(session: Session, table: StoredTable) -> int:
    """Give a match its ordinal. This locks the server's row, so results are added in turn."""
    rows = await session.run(
        "UPDATE servers SET matches_ended = matches_ended + 1 WHERE id = ? RETURNING matches_ended",
        table.server_id,
    )
    ordinal: int = rows[0][0]
    await session.run("UPDATE matches SET ordinal = ? WHERE id = ?", ordinal, table.id)
    await session.run(
        "UPDATE seats SET game = ?, ordinal = ? WHERE match_id = ?",
        *(table.game_name, ordinal, table.id),
    )
    return ordinal


async def read(session: Session, ids: Sequence[int], *, with_moves: bool = True) -> list[Rows]:
    """Those of the matches that exist, in the order asked for. Ask for a few hundred at most."""
    if not ids:
        return []
    among = f"IN ({marks(ids)})"

    async def by_match(sql: str) -> dict[int, list[Row]]:
        grouped = defaultdict(list)
        for match_id, *row in await session.run(sql, *ids):
            grouped[match_id].append(row)
        return grouped  # type: ignore[return-value]

    rows = await session.run(f"SELECT {', '.join(_READ)} FROM matches WHERE id {among}", *ids)
    found = {row[0]: row for row in rows}
    seats = await by_match(
        f"SELECT match_id, player_id, user_id, name, {_SEAT} "
        "FROM seats LEFT JOIN players ON players.id = player_id "
        f"WHERE match_id {among} ORDER BY match_id, seat"
    )
    moves: dict[int, list[Row]] = defaultdict(list)
    if with_moves:
        moves = await by_match(
            "SELECT match_id, number, deal, seat, move, maker FROM moves "
            f"WHERE match_id {among} ORDER BY match_id, number"
        )
    ratings = await by_match(
        "SELECT match_id, player_id, rating_before, rating_after, rated FROM results "
        f"WHERE match_id {among} AND rated IS NOT NULL"
    )
    invited = await by_match(f"{guests.SELECT} WHERE match_id {among} ORDER BY match_id, number")
    parts = seats, moves, ratings, invited
    return [Rows(found[id], *(part[id] for part in parts)) for id in ids if id in found]


def _changing(table: StoredTable) -> Row:
    return (
        table.kind_name,
        as_json(table.options),
        table.language,
        table.salt,
        table.dealt,
        table.revision,
        table.deadline,
        table.host_deadline,
        table.stage.value,
        table.ending and table.ending.value,
        table.ended_at,
    )


async def _insert_seats(session: Session, table: StoredTable) -> None:
    await session.run_many(
        insert_into("seats", f"match_id, seat, player_id, {_SEAT}"),
        [
            (
                *(table.id, number, seat.player and seat.player.id, seat.presence.value),
                *(seat.misses, seat.hints, int(seat.ready), int(seat.wants_end)),
                *(seat.refused_by, seat.part.value),
            )
            for number, seat in enumerate(table.seats)
        ],
    )


def _seat(row: Row) -> Seat:
    player_id, user_id, name, presence, misses, hints, ready, wants_end, refused_by, part = row
    player = None if player_id is None else Player(player_id, user_id, name)
    flags = bool(ready), bool(wants_end)
    return Seat(player, Presence(presence), misses, hints, *flags, refused_by, Participation(part))
