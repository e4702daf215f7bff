"""The daily deal as it is written: a server's days, their deals, and each person's attempt."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from db.daily_boards import Day
from db.database import Session, as_json, insert_into
from db.values import Options


class DailyDeal(Struct, frozen=True):
    """What everyone in a server plays on one day, in one game."""

    secret: bytes
    salt: str
    par: tuple[int, ...]

    def __repr__(self) -> str:
        return "<a daily deal>"  # The secret must never reach a log.


class Attempt(Struct, frozen=True):
    """One person's table for one daily deal."""

    match_id: int
    server_id: int
    game: str
    player_id: int
    day: Day
    par: tuple[int, ...]


async def begin_day(
    session: Session, server_id: int, day: Day, by_game: dict[str, Options]
) -> None:
    """Fix when a day ends, and the options of each game for it."""
    await session.run(
        insert_into("days", "server_id, day, ends_at, options"),
        *(server_id, day.number, day.ends_at, as_json(by_game)),
    )


async def options(session: Session, server_id: int, day: int) -> dict[str, Options]:
    sql = "SELECT options FROM days WHERE server_id = ? AND day = ?"
    rows = await session.run(sql, server_id, day)
    return msgspec.json.decode(rows[0][0], type=dict[str, Options])


async def deal(session: Session, server_id: int, day: int, game: str) -> DailyDeal | None:
    for secret, salt, par in await session.run(
        "SELECT secret, salt, par FROM daily_deals WHERE server_id = ? AND day = ? AND game = ?",
        *(server_id, day, game),
    ):
        return DailyDeal(bytes.fromhex(secret), salt, tuple(msgspec.json.decode(par)))
    return None


async def offer_deal(
    session: Session, server_id: int, day: int, game: str, drawn: DailyDeal
) -> DailyDeal:
    """Store a deal unless another got there first, and give the one that stands."""
    insert = insert_into("daily_deals", "server_id, day, game, secret, salt, par")
    await session.run(
        f"{insert} ON CONFLICT DO NOTHING",
        *(server_id, day, game, drawn.secret.hex(), drawn.salt, as_json(drawn.par)),
    )
    return await deal(session, server_id, day, game) or drawn


async def table_of(
    session: Session, server_id: int, day: int, game: str, player_id: int
) -> int | None:
    """The id of the table of a person's attempt, if they have begun one."""
    rows = await session.run(
        "SELECT match_id FROM attempts WHERE (server_id, day, game, player_id) = (?, ?, ?, ?)",
        *(server_id, day, game, player_id),
    )
    return rows[0][0] if rows else None


async def begin_attempt(
    session: Session, server_id: int, day: int, game: str, player_id: int, match_id: int
) -> None:
    await session.run(
        insert_into("attempts", "server_id, day, game, player_id, match_id"),
        *(server_id, day, game, player_id, match_id),
    )


async def attempt(session: Session, match_id: int) -> Attempt:
    ((server_id, game, player_id, day, ends_at, par),) = await session.run(
        "SELECT server_id, game, player_id, day, ends_at, par FROM attempts "
        "JOIN daily_deals USING (server_id, day, game) JOIN days USING (server_id, day) "
        "WHERE match_id = ?",
        match_id,
    )
    par = tuple(msgspec.json.decode(par))
    return Attempt(match_id, server_id, game, player_id, Day(day, ends_at), par)


async def finish(
    session: Session, attempt: Attempt, scores: Sequence[int], merit: int, points: int, margin: int
) -> None:
    """Store the scores of an attempt that was played out, and add it to its month."""
    await session.run(
        "UPDATE attempts SET scores = ?, merit = ? WHERE match_id = ?",
        *(as_json(scores), merit, attempt.match_id),
    )
    key, sums = "server_id, month, game, player_id", ("points", "days", "margin")
    await session.run(
        insert_into("daily_months", ", ".join([key, *sums]))
        + f" ON CONFLICT ({key}) DO UPDATE SET "
        + ", ".join(f"{name} = daily_months.{name} + excluded.{name}" for name in sums),
        *(attempt.server_id, attempt.day.month, attempt.game, attempt.player_id),
        *(points, 1, margin),
    )


async def entrants(session: Session, server_id: int) -> list[int]:
    """The ids of all the server's players who have begun an attempt."""
    sql = "SELECT DISTINCT player_id FROM attempts WHERE server_id = ? ORDER BY player_id"
    return [id for (id,) in await session.run(sql, server_id)]


async def clear_scores(session: Session, player_id: int) -> list[int]:
    """Forget all that follows from a player's moves, and give the ids of their tables."""
    sql = "UPDATE attempts SET scores = NULL, merit = NULL WHERE player_id = ? RETURNING match_id"
    # This comes first: it locks the attempts, so none is finished while the months are redone.
    ids = [id for (id,) in await session.run(sql, player_id)]
    await session.run("DELETE FROM daily_months WHERE player_id = ?", player_id)
    return ids
