"""A table without its secrets. Screens get nothing else, so they cannot give a card away."""

from enum import Enum, auto

from msgspec import Struct

from bot.tables.kinds import KINDS, TableKind
from bot.tables.refusals import No, Refusal
from db.values import Guest, GuestStatus, Presence, StoredMove, StoredTable, TurnProgress, Verdict
from engine.cards import Cards
from engine.game import Game, Outcome, View
from engine.games import GAMES
from engine.house_rules import Rules, complete

MINUTE, DAY = 60, 24 * 3600
CLOCKS = (30, 90, 5 * MINUTE, DAY)
MOST_DEALS = 20


class Phase(Enum):
    """How far a table has come."""

    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_DEALS = auto()
    OVER = auto()


class PublicTable(StoredTable, frozen=True, kw_only=True):
    """What anyone may know of a table, apart from the cards."""

    number: int = 0
    """The position's number: it grows with each deal dealt and each move made."""
    moved: frozenset[int] = frozenset()
    """The seats whose people have made a move themselves."""
    epilogue: object = None
    """What its kind has to say about its result. See `Tables.epilogues`."""

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def kind(self) -> TableKind:
        return KINDS[self.kind_name]

    @property
    def kind_at_start(self) -> TableKind:
        """The kind that the table has if its match starts with the people now seated."""
        return (self.kind.if_alone if len(self.people) == 1 else None) or self.kind

    @property
    def rules(self) -> Rules:
        return complete(self.game.house_rules, self.options.rules)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        if not self.dealt:
            return Phase.LOBBY
        return Phase.BETWEEN_DEALS if self.turn is None else Phase.PLAYING

    @property
    def turn(self) -> int | None:
        """The seat that is to move, if any is."""
        raise NotImplementedError

    @property
    def people(self) -> list[int]:
        """The seats that are not computers'."""
        return [number for number, seat in enumerate(self.seats) if seat.player]

    @property
    def staying(self) -> list[int]:
        """The seats of the people who have not left. Some may be away."""
        seats = enumerate(self.seats)
        return [at for at, seat in seats if seat.player and seat.presence is not Presence.GONE]

    @property
    def sitting(self) -> set[int]:
        """The user ids of the people in those seats."""
        players = (self.seats[seat].player for seat in self.staying)
        return {player.user_id for player in players if player and player.user_id}

    @property
    def present(self) -> list[int]:
        seats = enumerate(self.seats)
        return [at for at, seat in seats if seat.player and seat.presence is Presence.PRESENT]

    @property
    def host(self) -> int | None:
        """The seat of the person who has sat longest."""
        return next(iter(self.people), None)

    @property
    def timed(self) -> bool:
        """Whether the clock runs, which it does only while someone could be kept waiting."""
        return len(self.staying) > 1

    @property
    def reminding(self) -> bool:
        return self.stage is TurnProgress.REMINDED and self.turn in self.present

    @property
    def hints_allowed(self) -> bool:
        return self.options.hints if self.kind.hints is None else self.kind.hints

    @property
    def last_person(self) -> int | None:
        """The seat that may take the win, since all the other people have left or are away."""
        remaining = self.present or self.staying
        return remaining[0] if self.dealt and 1 == len(remaining) < len(self.people) else None

    @property
    def winnable(self) -> bool:
        return self.last_person is not None

    @property
    def needs_a_move_to_count(self) -> bool:
        """Whether the last person's win would count only if they first made a move."""
        return bool(self.moved) and self.last_person not in self.moved

    @property
    def one_player(self) -> bool:
        """Whether one person is alone with computers. The table then speaks their language."""
        return len(self.people) == 1 < len(self.seats) and not self.expected

    @property
    def expected(self) -> list[Guest]:
        """Those for whom the lobby holds a seat."""
        if self.dealt or self.kind.open_seats:
            return []
        return [guest for guest in self.guests if guest.status is GuestStatus.INVITED]

    @property
    def most_seats(self) -> int:
        return self.game.players(self.rules)[-1]

    @property
    def free_seats(self) -> int:
        return self.most_seats - len(self.seats) - len(self.expected)

    def guest(self, user_id: int | None) -> Guest | None:
        return next((guest for guest in self.guests if guest.player.user_id == user_id), None)

    def has_removed(self, player_id: int) -> bool:
        """Whether the host has taken this player out, for good."""
        return any(
            g.player.id == player_id and g.status is GuestStatus.REMOVED for g in self.guests
        )

    def expects(self, user_id: int) -> bool:
        return self.guest(user_id) in self.expected

    @property
    def user_ids(self) -> list[int]:
        """The Discord ids of all who have a part in the table."""
        players = [seat.player for seat in self.seats] + [guest.player for guest in self.expected]
        return [player.user_id for player in players if player and player.user_id]

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player and seat.player.user_id == user_id:
                return number
        return None

    def seat_of_player(self, player_id: int) -> int | None:
        ids = [seat.player and seat.player.id for seat in self.seats]
        return ids.index(player_id) if player_id in ids else None

    def is_away(self, user_id: int) -> bool:
        seat = self.seat_of(user_id)
        return seat is not None and self.seats[seat].presence is Presence.AWAY

    def holds(self, user_id: int) -> bool:
        """Whether the person has a seat here, and has not left it."""
        return self.seat_of(user_id) in self.staying


class TableView(PublicTable, frozen=True, kw_only=True):
    """A table as one reader may see it."""

    reader: int | None
    """The reader's seat; None for an onlooker."""
    commitment: str
    revealed_secret: str | None
    """The shuffle's secret in hex, once it can give nothing away."""
    cards: View | None = None
    last_deal: View | None = None
    """How the deal before this one ended, until the reader has moved in this one."""
    outcomes: tuple[Outcome, ...] = ()
    totals: tuple[int, ...] = ()
    places: tuple[int, ...] = ()
    """Each seat's place, once the match has a result."""
    verdict: Verdict | None = None

    @property
    def deal(self) -> View:
        """The latest deal, as the reader sees it."""
        if self.cards is None:
            raise Refusal(No.NOT_STARTED)
        return self.cards

    @property
    def turn(self) -> int | None:
        return self.cards.turn if self.cards and not self.ending else None


class ReplayView(Struct, frozen=True, kw_only=True):
    """One step through a match that is over, with every hand face up."""

    table: TableView
    step: int
    last_step: int
    deal_starts: tuple[int, ...]
    """The step at which each deal was dealt."""
    deal: View
    hands: tuple[Cards, ...]
    made: StoredMove | None
    """The move that led here; None if the cards were just dealt."""
