"""The values that are stored. Their field names and enum values are part of the format."""

from enum import StrEnum

from msgspec import Struct


class Preferences(Struct, frozen=True, omit_defaults=True):
    """A person's own choices, which follow them from server to server."""

    language: str | None = None
    text_only: bool = False
    four_colour: bool = False
    by_suit: bool = False
    invitations: bool = True
    reminders: bool = True
    remind_at_once: bool = False
    """Otherwise a reminder comes when half of the turn's time has run."""


class Player(Struct, frozen=True):
    """A person in one server. Once erased they have no `user_id` and no name."""

    id: int
    user_id: int | None
    name: str


class Options(Struct, frozen=True):
    """What a host can choose for a table."""

    deals: int
    rules: dict[str, bool | int]
    clock: int = 90
    hints: bool = False
    level: str = "normal"


class DailySchedule(Struct, frozen=True, omit_defaults=True):
    """When a server's day turns, and where that is posted."""

    hour: int = 0
    """In UTC."""
    channel_id: int | None = None
    language: str = "en"
    """The server's Discord language when the channel was chosen. A post has no click to tell it."""


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    """What a server's managers have chosen."""

    language: str | None = None
    channels: tuple[int, ...] = ()
    """Where games may start; anywhere, if there are none."""
    threads: bool = False
    """Whether each public table opens in a thread of its own."""
    options: dict[str, Options] = {}
    """A new table's options, by game."""
    daily: DailySchedule = DailySchedule()


class Presence(StrEnum):
    """Whether a person plays their own cards. The away timed out, and the gone left."""

    PRESENT = "present"
    AWAY = "away"
    GONE = "gone"


class Participation(StrEnum):
    """A person's part in their match's result, which is settled when the match closes."""

    COUNTED = "counted"
    NONE = "none"
    """They made no move, or the match has no result that counts."""
    WALKED_OUT = "walked_out"
    """They left or went away without making a move."""
    FORFEITED = "forfeited"
    """They won, but it does not count, because they had been walking out of matches."""


class GuestStatus(StrEnum):
    """What has become of an invitation."""

    INVITED = "invited"
    JOINED = "joined"
    DECLINED = "declined"
    REMOVED = "removed"


class Guest(Struct, frozen=True):
    """Someone whom a table's host has invited or removed."""

    player: Player
    status: GuestStatus = GuestStatus.INVITED
    mentioned_by: int | None = None
    """The id of the player for whom the bot mentioned them, if it did."""


class Seat(Struct, frozen=True):
    """A place at a table. One without a player is a computer's."""

    player: Player | None = None
    presence: Presence = Presence.PRESENT
    misses: int = 0
    """Turns in a row that the clock has played."""
    hints: int = 0
    ready: bool = False
    wants_end: bool = False
    refused_by: int | None = None
    """The seat that turned down their proposal to end, until they next move."""
    part: Participation = Participation.COUNTED


class Maker(StrEnum):
    """Who chose a move."""

    PERSON = "person"
    CLOCK = "clock"
    COMPUTER = "computer"


class StoredMove(Struct, frozen=True):
    """One move of a match, in notation."""

    number: int
    """The number of the position in which the move was made."""
    deal: int
    seat: int
    move: str
    maker: Maker


class TurnProgress(StrEnum):
    """How far the present turn has come."""

    WAITING = "waiting"
    REMINDED = "reminded"
    BEGUN = "begun"


class Ending(StrEnum):
    """Why a table closed."""

    PLAYED_OUT = "played_out"
    WIN_TAKEN = "win_taken"
    ABANDONED = "abandoned"
    AGREED = "agreed"
    MODERATED = "moderated"
    CANCELLED = "cancelled"
    IDLE = "idle"
    CHANNEL_GONE = "channel_gone"
    TIME_UP = "time_up"


class RatingChange(Struct, frozen=True):
    """What a match did to one player's rating."""

    before: int
    after: int
    rated: int
    """Rated matches so far, this one included."""


class StoredTable(Struct, frozen=True, kw_only=True):
    """A table's row and its seats. The secret of its shuffle is kept apart from these."""

    id: int
    server_id: int
    channel_id: int
    game_name: str
    kind_name: str = "open"
    opened_at: float
    options: Options
    language: str
    seats: tuple[Seat, ...]
    guests: tuple[Guest, ...] = ()
    salt: str | None = None
    closes_at: float | None = None
    """When a table that shares its decks with others closes. Until then its cards are sealed."""
    dealt: int = 0
    """How many deals have been dealt; 0 in a lobby."""
    revision: int = 1
    """Counts every change. A write names the revision it saw, so that it happens only once."""
    deadline: float = 0
    """When the table stops waiting, and acts by itself."""
    host_deadline: float = 0
    """When a silent host loses the sole right to start."""
    stage: TurnProgress = TurnProgress.WAITING
    ending: Ending | None = None
    ended_at: float | None = None
    voided: bool = False
    """Whether a manager has taken its result off the boards."""
    ratings: dict[int, RatingChange] = {}
    """By player id, once a rated match is over."""

    def __repr__(self) -> str:
        # The secret and the hands must never reach a log.
        return f"<table {self.id} at revision {self.revision}>"


class Result(Struct, frozen=True):
    """One person's part in a verdict."""

    player_id: int
    place: int
    won: bool
    scores: tuple[int, ...]
    feats: dict[str, int]


class Verdict(Struct, frozen=True):
    """What a match adds to the standings."""

    board: str
    rated: bool
    results: tuple[Result, ...]
