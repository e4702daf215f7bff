"""The calendar, and the choice of a day's deal."""

from itertools import product
from unittest.mock import patch

import pytest

from bot import chance
from bot.daily import deals
from bot.daily.days import HOUR, day_at, live_streak, longest_streak
from bot.daily.scoring import Mark, marks, points
from bot.tables.view import DAY
from db.daily_boards import Day
from db.values import Options
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import Match
from engine.shuffle import Shuffle
from tests.db.club import moment

MIDNIGHT = moment("2026-03-16 00:00")


def test_the_instant_of_the_turn_belongs_to_the_new_day():
    before, at = day_at(MIDNIGHT - 0.001, 0, None), day_at(MIDNIGHT, 0, None)
    assert (before.ends_at, at.ends_at) == (MIDNIGHT, MIDNIGHT + DAY)
    assert day_at(MIDNIGHT, 0, before) == at == Day(before.number + 1, MIDNIGHT + DAY)


def test_days_are_counted_while_nobody_plays():
    assert day_at(MIDNIGHT + 3.5 * DAY, 0, Day(7, MIDNIGHT)) == Day(11, MIDNIGHT + 4 * DAY)


def test_a_new_hour_never_cuts_a_day_short():
    for old, new in product(range(24), repeat=2):
        today = Day(7, MIDNIGHT + old * HOUR)
        assert day_at(today.ends_at - 1, new, today) == today
        tomorrow = day_at(today.ends_at, new, today)
        assert tomorrow.number == 8
        assert tomorrow.ends_at % DAY == new * HOUR
        assert DAY <= tomorrow.ends_at - today.ends_at < 2 * DAY
        assert day_at(tomorrow.ends_at - 1, new, today) == tomorrow
        assert day_at(tomorrow.ends_at, new, today) == Day(9, tomorrow.ends_at + DAY)


@pytest.mark.parametrize(("ends", "month"), [("04-01 05:00", "03"), ("04-01 23:00", "04")])
def test_a_day_belongs_to_the_month_that_holds_most_of_it(ends, month):
    assert Day(1, moment(f"2026-{ends}")).month == f"2026-{month}"


def test_a_streak_lives_until_a_whole_day_is_missed():
    played = [1, 2, 3, 5, 6]
    assert [live_streak(played, today) for today in (3, 4, 5, 6, 7, 8)] == [3, 3, 1, 2, 2, 0]
    assert (longest_streak(played), longest_streak([])) == (3, 0)


def test_better_than_par_is_lower_in_tunge_and_higher_in_tonk():
    assert marks(GAMES["tunge"], [0, 5, 9], [5, 5, 5]) == [Mark.BETTER, Mark.AT_PAR, Mark.WORSE]
    assert marks(GAMES["tonk"], [-1, 2, 4], [2, 2, 2]) == [Mark.WORSE, Mark.AT_PAR, Mark.BETTER]
    assert points(GAMES["tonk"], [-1, 2, 4], [2, 2, 2]) == 1
    assert points(GAMES["tunge"], [0, 10], [5, 5]) == 2
    assert points(GAMES["tunge"], [0, 9], [5, 5]) == 3


def unplayed_deals(match):
    """The deals that end without a move from the person."""
    unplayed, moved = 0, False
    while True:
        if match.deal.turn is None:
            unplayed, moved = unplayed + (not moved), False
            if match.over:
                return unplayed
            match = match.next_deal()
        else:
            moved = moved or match.deal.turn == deals.SEAT
            match = match.play(match.game.normal(match.deal.view(match.deal.turn)))


def test_a_deal_that_is_over_before_the_player_has_had_a_choice_is_never_chosen():
    game, rules = GAMES["tonk"], {"instant_win": True, "low_hand_wins": True, "wait_turns": 0}
    secrets = [bytes([number]) * 32 for number in range(30)]
    whole = complete(game.house_rules, rules)
    matches = [Match.start(game, whole, 3, 5, Shuffle(secret, "1")) for secret in secrets]
    playable = [match.shuffle.secret for match in matches if not unplayed_deals(match)]
    assert 3 <= len(playable) < 25
    with patch.object(chance, "secret", iter(secrets).__next__):
        drawn = [deals.draw(game, Options(5, rules), "1").shuffle.secret for _ in playable]
    assert drawn == playable
