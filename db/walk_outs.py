"""Who keeps leaving matches before their first move, as one would to dodge a bad hand."""

from collections.abc import Sequence

from db.database import Session, marks
from db.values import Participation, StoredTable

MATCHES_REMEMBERED = 10


async def is_dodging(
    session: Session, player_id: int, table: StoredTable, kinds: Sequence[str]
) -> bool:
    """Whether the player walked out of their last such match, and of another recent one.

    Only tables opened before this one count, or a quick match elsewhere would clear the player.
    """
    rows = await session.run(
        "SELECT part FROM seats JOIN matches ON matches.id = match_id "
        "WHERE player_id = ? AND seats.game = ? AND seats.ordinal IS NOT NULL AND part <> ? "
        f"AND match_id < ? AND kind IN ({marks(kinds)}) "
        f"ORDER BY seats.ordinal DESC LIMIT {MATCHES_REMEMBERED}",
        *(player_id, table.game_name, Participation.NONE.value, table.id, *kinds),
    )
    walked_out = [part == Participation.WALKED_OUT for (part,) in rows]
    return sum(walked_out) > 1 and walked_out[0]
