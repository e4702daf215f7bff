"""A server's calendar: which day it is, and how many days in a row someone has played."""

from collections.abc import Collection
from math import ceil

from bot.tables.view import DAY
from db.daily_boards import Day

HOUR = 3600


def day_at(now: float, hour: int, latest: Day | None) -> Day:
    """The day that holds `now`, if days turn at `hour` in UTC and `latest` was the last begun.

    A day that has begun keeps its end, and the day after it lasts at least 24 hours. So a new
    hour neither brings a deal early nor slips a short day past someone's streak.
    """
    if latest and now < latest.ends_at:
        return latest
    ends_at = _first_turn(now // 1 + 1, hour)
    if latest is None:
        return Day(int((ends_at - DAY / 2) // DAY), ends_at)
    next_ends_at = _first_turn(latest.ends_at + DAY, hour)
    passed = max(0, round((ends_at - next_ends_at) / DAY))
    return Day(latest.number + 1 + passed, next_ends_at + passed * DAY)


def streak(days: Collection[int], up_to: int) -> int:
    """How many of these days come in a row, ending with the day `up_to`."""
    played, length = set(days), 0
    while up_to - length in played:
        length += 1
    return length


def live_streak(days: Collection[int], today: int) -> int:
    """A streak is not broken until today has passed without play."""
    return streak(days, today) or streak(days, today - 1)


def longest_streak(days: Collection[int]) -> int:
    played = set(days)
    return max((streak(played, day) for day in played if day + 1 not in played), default=0)


def _first_turn(earliest: float, hour: int) -> float:
    return float(ceil((earliest - hour * HOUR) / DAY) * DAY + hour * HOUR)
