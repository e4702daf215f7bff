import pytest

from engine.errors import Common
from engine.game import Outcome
from engine.tunge.moves import DRAW, PASS
from tests.engine.helpers import refused
from tests.engine.tunge.table import endgame, play, position


def test_going_out_ends_the_deal_at_once_with_no_pick_up():
    deal = play(position(["7 8", "9"], previous="7 8"), "7 8")
    assert (deal.outcome, deal.turn) == (Outcome("out", (0, 9), winners=(0,)), None)


def test_the_deal_is_blocked_when_every_player_passes_in_a_row():
    deal = endgame(["K", "4", "9"]).play(PASS).play(PASS)
    assert deal.outcome is None
    assert deal.play(PASS).outcome == Outcome("blocked", (10, 4, 9), winners=(1,))


def test_a_play_starts_the_row_of_passes_afresh():
    deal = play(endgame(["K", "4 5 9"]).play(PASS), "4 5").play(PASS)
    assert deal.outcome is None


def test_drawing_the_last_card_is_not_a_pass():
    assert position(["K", "9"], stock="2").play(DRAW).play(PASS).outcome is None


@pytest.mark.parametrize(("hand", "score"), [("A", 11), ("J Q K", 30), ("2 7 10", 19)])
def test_an_ace_scores_eleven_a_court_card_ten_and_the_others_their_number(hand, score):
    assert play(position(["4 5", hand]), "4 5").outcome.scores == (0, score)


def test_equal_lowest_scores_share_the_deal():
    assert endgame(["K", "A", "4 6"]).play(PASS).play(PASS).play(PASS).outcome.winners == (0, 2)


def test_nobody_moves_once_the_deal_is_over():
    assert refused(play(position(["7 8", "9"]), "7 8"), DRAW) is Common.DEAL_OVER
