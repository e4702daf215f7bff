"""The plain specification from which any table is opened."""

from msgspec import Struct

from bot import chance
from bot.tables import lobby
from bot.tables.kinds import TableKind
from bot.tables.table import Table
from db.values import Guest, Options, Seat


class TableSpec(Struct, frozen=True, kw_only=True):
    """All that is needed to open a table."""

    kind: TableKind
    game_name: str
    server_id: int
    channel_id: int
    options: Options
    language: str
    seats: tuple[Seat, ...]
    guests: tuple[Guest, ...] = ()
    salt: str | None = None
    """With a salt the cards are dealt at once, and without one there is a lobby."""
    secret: bytes | None = None
    """The secret of decks that other tables share. Without it, the table draws its own."""
    closes_at: float | None = None
    """When the last of those other tables has closed, and this one too."""

    @property
    def user_ids(self) -> list[int]:
        return [seat.player.user_id for seat in self.seats if seat.player and seat.player.user_id]

    def table(self, id: int, now: float) -> Table:
        """The new table, not yet stored."""
        table = Table(
            id=id,
            server_id=self.server_id,
            channel_id=self.channel_id,
            game_name=self.game_name,
            kind_name=self.kind.name,
            secret=self.secret or chance.secret(),
            opened_at=now,
            closes_at=self.closes_at,
            options=self.options,
            language=self.language,
            seats=self.seats,
            guests=self.guests,
        )
        table = lobby.opened(table, now)
        if self.salt is not None:
            table = lobby.deal_at_once(table, now, self.salt)
        return table
