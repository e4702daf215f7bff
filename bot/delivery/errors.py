"""The ways in which a request to Discord fails."""

from enum import IntEnum


class Code(IntEnum):
    """Discord's error codes, as far as the bot tells them apart."""

    CHANNEL_GONE = 10003
    MESSAGE_GONE = 10008
    TOKEN_UNKNOWN = 10015
    TOO_LATE = 10062
    TOO_OLD_TO_EDIT = 30046
    ANSWERED_TWICE = 40060
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    TOKEN_EXPIRED = 50027
    BAD_FORM = 50035
    THREAD_ARCHIVED = 50083
    THREAD_EXISTS = 160004
    THREAD_LOCKED = 160005


class Undelivered(Exception):
    """A request failed. `status` is 0 if Discord never answered."""

    def __init__(self, status: int, code: int, text: str, retry_after: float = 0) -> None:
        super().__init__(f"{status}/{code} {text[:300]}")
        self.status = status
        self.code = code
        self.text = text
        self.retry_after = retry_after

    @property
    def in_doubt(self) -> bool:
        """Whether the request may have taken effect all the same."""
        return self.status == 0 or self.status >= 500

    @property
    def rate_limited(self) -> bool:
        return self.status == 429 and self.code != Code.TOO_OLD_TO_EDIT

    @property
    def retryable(self) -> bool:
        return self.in_doubt or self.rate_limited

    @property
    def token_dead(self) -> bool:
        return self.status == 401 or self.code in (Code.TOKEN_UNKNOWN, Code.TOO_LATE)

    @property
    def out_of_reach(self) -> bool:
        """Whether the message or its channel is gone, or closed to this kind of request."""
        closed = (Code.TOO_OLD_TO_EDIT, Code.THREAD_ARCHIVED)
        return self.status in (401, 403, 404) or self.code in closed

    @property
    def may_blame_files(self) -> bool:
        """Whether an upload could be the cause. Discord has many codes for a refused file."""
        other_causes = (
            *(Code.ANSWERED_TWICE, Code.NO_ACCESS),
            *(Code.THREAD_ARCHIVED, Code.THREAD_LOCKED),
        )
        return self.status in (400, 403, 413, 415) and self.code not in other_causes
