"""The people whom a table's host has invited or removed."""

from collections.abc import Sequence

from db.database import Row, Session, insert_into
from db.values import Guest, GuestStatus, Player, StoredTable

SELECT = (
    "SELECT match_id, player_id, user_id, name, status, mentioned_by "
    "FROM guests JOIN players ON players.id = player_id"
)


def of_rows(rows: Sequence[Row]) -> tuple[Guest, ...]:
    return tuple(Guest(Player(*player), GuestStatus(status), by) for *player, status, by in rows)


async def save(session: Session, table: StoredTable) -> None:
    await session.run("DELETE FROM guests WHERE match_id = ?", table.id)
    await session.run_many(
        insert_into("guests", "match_id, number, player_id, status, mentioned_by"),
        [
            (table.id, number, guest.player.id, guest.status.value, guest.mentioned_by)
            for number, guest in enumerate(table.guests)
        ],
    )


async def unaccepted_mentions(session: Session, host_id: int, guest_id: int, since: float) -> int:
    """How often one Discord user has mentioned another in vain since then, in any server.

    An erased host may be this one, so their mentions count too.
    """
    ((count,),) = await session.run(
        "SELECT COUNT(*) FROM players AS guest "
        "JOIN guests ON guests.player_id = guest.id "
        "JOIN players AS host ON host.id = guests.mentioned_by "
        "JOIN matches ON matches.id = guests.match_id "
        "WHERE guest.user_id = ? AND (host.user_id = ? OR host.user_id IS NULL) "
        "AND status <> ? AND opened_at > ?",
        *(guest_id, host_id, GuestStatus.JOINED.value, since),
    )
    return int(count)
