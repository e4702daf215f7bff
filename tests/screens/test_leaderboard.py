import pytest

from bot.screens.leaderboard import leaderboard_screen
from bot.screens.stats import stats_screen
from db.history import Stats
from db.leaderboards import Board, BoardLine, Order, Page
from db.standings import ALL_TIME, PEOPLE, Standing
from db.values import Player


def board_of(standing, order):
    page = Page(0, 1, [BoardLine(4, Player(1, 1, "Ana"), standing)], None)
    shown = leaderboard_screen(Board(1, "tonk", PEOPLE, order=order), ALL_TIME, page)
    return shown.components[0]["content"].splitlines()[-1]


@pytest.mark.parametrize(
    ("order", "figures"),
    [
        (Order.WINS, "**3** · +14"),
        (Order.RATING, "**1000?** · +14"),
        (Order.AVERAGE, "**0.5?** · +14"),
        (Order.SCORE, "**+14** · 3"),
    ],
)
def test_a_line_has_the_sorted_figure_in_bold_and_always_the_total_score(order, figures):
    standing = Standing(matches=4, wins=3, deals=28, score=14, rated=4)
    assert board_of(standing, order) == f"`\u00a04` Ana · {figures}"


def test_an_average_just_below_zero_has_no_minus():
    standing = Standing(matches=29, deals=203, score=-2)
    assert "**0.0**" in board_of(standing, Order.AVERAGE)
    assert "· 0.0 a deal" in str(stats_screen("tonk", "Ana", Stats(standing, standing, (), None)))
