"""Each of the daily deal's screens, at its fullest."""

from msgspec.structs import replace

from bot.daily.scoring import DailyResult
from bot.daily.screens.boards import board_screen, post_screen
from bot.daily.screens.result import result_parts, shared_screen
from bot.daily.screens.settings import settings_screen
from bot.screens.result import BY_KIND, result_screen
from bot.tables.kinds import DAILY
from db.daily_boards import Day, DayBoard, DayLine, DayPage
from db.values import DailySchedule, Player
from engine.games import GAMES

ID = 2**63 - 1


def daily_screens(table, name):
    """`table` is a match that has been played out."""
    game, today = table.game_name, Day(20_000, 20_001 * 86_400)
    scores, par = (120, -4, 0, 7, 7), (0, 4, 0, 9, 9)
    BY_KIND[DAILY.name] = result_parts
    for is_today in (True, False):
        for own in (scores, ()):
            result = DailyResult(today, is_today, par, own, 4_999, 5_000, 365)
            yield result_screen(replace(table, kind_name=DAILY.name, epilogue=result).view(0))
    yield shared_screen(game, name, replace(result, scores=scores))

    lines = [
        DayLine(n, Player(n, n, name), ID - n, scores * (n < 9), 93, -999) for n in range(1, 12)
    ]
    near = [Day(today.number - n, today.ends_at - n * 86_400) for n in range(1, 21)]
    for period in (today.number, today.number - 1, today.month):
        for page in (DayPage(0, 5_000, lines[:10], lines[10]), DayPage(0, 0, [], None)):
            yield board_screen(DayBoard(ID, game, period), page, par, today, near)
    yield post_screen(today, dict.fromkeys(GAMES, lines[:3]), 365)
    yield settings_screen(DailySchedule(23, ID), today, today.noon)
