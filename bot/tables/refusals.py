"""Why a table says no. The screens find the words."""

from enum import Enum, auto


class No(Enum):
    CLOSED = auto()
    STALE = auto()
    NO_TABLE = auto()
    NO_LOBBY = auto()
    NO_SUCH_MATCH = auto()
    STILL_IN_PLAY = auto()
    CHANNEL_FULL = auto()
    SEATED_ELSEWHERE = auto()
    NOT_SEATED = auto()
    LEFT = auto()
    TABLE_FULL = auto()
    TOO_MANY_SEATED = auto()
    TOO_FEW = auto()
    NOT_HOST = auto()
    HOST_STARTS = auto()
    STARTED = auto()
    NOT_STARTED = auto()
    BETWEEN_DEALS = auto()
    NOT_YOUR_TURN = auto()
    OTHER_GAME = auto()
    OTHERS_REMAIN = auto()
    NO_HINTS = auto()
    NOT_A_MANAGER = auto()
    NOT_A_MODERATOR = auto()
    NOT_YOURS = auto()
    NOT_IN_MATCH = auto()
    UNKNOWN_CONTROL = auto()
    TOO_FAST = auto()
    BUSY = auto()
    NOT_IN_A_SERVER = auto()


class Refusal(Exception):
    """`figure` is the number or the moment that the reason is about, if there is one."""

    def __init__(self, reason: No, figure: float = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.figure = figure
