"""Slows down one person's flood of clicks. Play itself is never slowed."""

from collections.abc import Callable

from cachetools import TTLCache

BURST = 40
A_SECOND = 2


class RateLimit:
    """Gives each person a burst of requests, and then a few a second."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._clear_at: TTLCache[int, float] = TTLCache(50_000, BURST / A_SECOND, now)
        """When each person's allowance will be whole again."""

    def admits(self, user_id: int, cost: float = 1) -> bool:
        now = self._now()
        clear_at = max(now, self._clear_at.get(user_id, now)) + cost / A_SECOND
        if clear_at - now > BURST / A_SECOND:
            return False
        self._clear_at[user_id] = clear_at
        return True

    def reset(self, user_id: int) -> None:
        """Give a person their whole allowance back, as a move that goes through does."""
        self._clear_at.pop(user_id, None)
