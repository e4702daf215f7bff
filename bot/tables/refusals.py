"""Why a table says no. The screens find the words."""

from enum import Enum, auto


class No(Enum):
    """The reason for a refusal."""

    CLOSED = auto()
    STALE = auto()
    NO_TABLE = auto()
    NO_LOBBY = auto()
    NO_SUCH_MATCH = auto()
    STILL_IN_PLAY = auto()
    SEALED = auto()
    CHANNEL_FULL = auto()
    SEATED_ELSEWHERE = auto()
    NOT_SEATED = auto()
    LEFT = auto()
    TABLE_FULL = auto()
    LOBBY_FULL = auto()
    TOO_MANY_SEATED = auto()
    NOT_INVITED = auto()
    REMOVED = auto()
    INVITED_SELF = auto()
    INVITED_BOT = auto()
    TOO_MANY_INVITED = auto()
    OWN_TABLE = auto()
    NOT_HOST = auto()
    HOST_STARTS = auto()
    STARTED = auto()
    NOT_STARTED = auto()
    BETWEEN_DEALS = auto()
    NOT_YOUR_TURN = auto()
    OTHER_GAME = auto()
    OTHERS_REMAIN = auto()
    PLAYED_TO_THE_END = auto()
    NO_HINTS = auto()
    NEVER_HINTS = auto()
    BARRED = auto()
    NOT_A_MANAGER = auto()
    NOT_A_MODERATOR = auto()
    NOT_YOURS = auto()
    NOT_IN_MATCH = auto()
    UNKNOWN_CONTROL = auto()
    TOO_FAST = auto()
    BUSY = auto()
    NOT_IN_A_SERVER = auto()


class Refusal(Exception):
    """A request that cannot be granted. `figure` is a number or a time that the reason quotes."""

    def __init__(
        self, reason: No, figure: float = 0, *, game: str | None = None, table_id: int = 0
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.figure = figure
        self.table_id = table_id
        """The table to which the refusal can offer a way back."""
        self.game = game
        """Whose commands to suggest, if not those of the game that the caller asked about."""
