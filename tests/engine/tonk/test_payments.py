import pytest

from engine.game import Outcome
from tests.engine.helpers import dealt
from tests.engine.tonk.table import after_drawing, plain_turns, play, position


def knock(*hands):
    return play(position(hands), "knock")


@pytest.mark.parametrize(
    ("hand", "move"), [("2C 2D 2H", "spread 2C 2D 2H"), ("8H", "hit 1 8H"), ("9C", "discard 9C")]
)
def test_a_spread_a_hit_or_a_discard_goes_out_and_each_other_player_pays_one(hand, move):
    deal = play(after_drawing(hand, ["5H 6H 7H"]), move)
    assert deal.outcome == Outcome("out", (2, -1, -1), winners=(0,))


def test_each_other_player_pays_one_to_a_knocker_who_is_strictly_lowest():
    assert knock("8C", "9C", "TC").outcome == Outcome("knock", (2, -1, -1), winners=(0,))


def test_a_tied_knock_is_caught():
    assert knock("TC", "KC").outcome == Outcome("caught", (-2, 2), winners=(1,))


def test_a_caught_knocker_pays_two_to_each_who_is_as_low_and_the_others_then_settle():
    deal = knock("TC", "9C", "KC")
    assert deal.outcome == Outcome("caught", (-4, 3, 1), winners=(1,))
    paid = {(each.payer, each.payee, each.points) for each in deal.payments}
    assert paid == {(0, 1, 2), (0, 2, 2), (2, 1, 1)}


def test_a_caught_knocker_pays_nothing_to_a_higher_count():
    assert knock("5C", "9C", "4C").outcome == Outcome("caught", (-2, -1, 3), winners=(2,))


def test_equal_catchers_share_the_deal_and_pay_each_other_nothing():
    assert knock("9C", "4C", "4D").outcome == Outcome("caught", (-4, 2, 2), winners=(1, 2))


def test_among_four_only_the_lowest_of_the_others_is_paid_by_them():
    assert knock("9C", "4C", "8C", "KC").outcome == Outcome("caught", (-4, 4, 1, -1), (1,))


def test_the_two_hundredth_turn_of_all_seats_together_ends_in_a_showdown():
    deal = plain_turns(dealt("tonk", players=3), 199)
    assert deal.outcome is None
    assert plain_turns(deal, 1).outcome.ending == "showdown"


def test_in_a_showdown_each_winner_gets_one_from_each_higher_count():
    deal = plain_turns(position(["4C", "9C", "4D"], turns=199), 1)
    assert deal.outcome == Outcome("showdown", (1, -2, 1), winners=(0, 2))


def test_going_out_on_the_last_turn_is_no_showdown():
    assert play(after_drawing("9C", turns=199), "discard 9C").outcome.ending == "out"
