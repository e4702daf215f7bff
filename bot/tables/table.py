"""A table as an immutable value: what is stored, and the match replayed from its moves."""

from enum import Enum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.tables.refusals import No, Refusal
from db.values import Presence, Seat, Stage, StoredMove, StoredTable
from engine.game import Game, View
from engine.games import GAMES
from engine.house_rules import Rules, complete
from engine.match import Match

MINUTE, DAY = 60, 24 * 3600
CLOCKS = (30, 90, 5 * MINUTE, DAY)
MOST_DEALS = 20


class Phase(Enum):
    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_DEALS = auto()
    OVER = auto()


class Sight(Struct, frozen=True):
    """A match as one seat, or an onlooker, may see it."""

    view: View
    totals: tuple[int, ...]


class Table(StoredTable, frozen=True, kw_only=True):
    match: Match | None = None
    number: int = 0
    """The position's number: it grows with each deal dealt and each move made."""
    contested: bool = False
    """Whether a person has made a move, after which walking off is a loss."""
    unsaved: tuple[StoredMove, ...] = ()

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def rules(self) -> Rules:
        return complete(self.game.house_rules, self.options.rules)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        if self.match is None:
            return Phase.LOBBY
        return Phase.BETWEEN_DEALS if self.match.deal.outcome else Phase.PLAYING

    @property
    def turn(self) -> int | None:
        return self.match.deal.turn if self.match and not self.ending else None

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player]

    @property
    def staying(self) -> list[int]:
        return [seat for seat in self.people if self.seats[seat].presence is not Presence.GONE]

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.people if self.seats[seat].presence is Presence.PRESENT]

    @property
    def host(self) -> int | None:
        """The person who has sat longest."""
        return next(iter(self.people), None)

    @property
    def hurried(self) -> bool:
        """The clock runs only while someone else could be kept waiting."""
        return len(self.staying) > 1

    @property
    def reminding(self) -> bool:
        return self.stage is Stage.REMINDED and self.turn in self.present

    @property
    def hints_allowed(self) -> bool:
        return self.options.hints or len(self.people) == 1

    @property
    def winnable(self) -> bool:
        """Whether all the other people have left, so that the last may take the win."""
        return self.match is not None and len(self.people) > len(self.staying) == 1

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player and seat.player.user_id == user_id:
                return number
        return None

    def seat_of_player(self, player_id: int) -> int | None:
        ids = [seat.player and seat.player.id for seat in self.seats]
        return ids.index(player_id) if player_id in ids else None

    def holds(self, user_id: int) -> bool:
        return self.seat_of(user_id) in self.staying

    def own_seat(self, user_id: int) -> int:
        """The seat of someone who is acting at this table."""
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal(No.NOT_SEATED)
        if self.seats[seat].presence is Presence.GONE:
            raise Refusal(No.LEFT)
        return seat

    def started_match(self) -> Match:
        if self.match is None:
            raise Refusal(No.NOT_STARTED)
        return self.match

    def sight(self, seat: int | None) -> Sight:
        """The only way in which screens, hints and computers learn of the cards."""
        match = self.started_match()
        return Sight(match.deal.view(seat), match.totals)

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seats: list[Seat] = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return self if seats[number] == self.seats[number] else replace(self, seats=tuple(seats))
