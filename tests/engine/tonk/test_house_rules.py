from itertools import chain

import pytest

from engine.cards import DECK, read_cards, without
from engine.game import Outcome
from engine.games import GAMES
from engine.house_rules import complete
from engine.tonk.moves import KNOCK, Refused
from tests.engine.helpers import dealt
from tests.engine.tonk.table import after_drawing, plain_turns, play, position, refusal

TONK = GAMES["tonk"]
SWITCHES = ["instant_win", "stock_out_ends", "hit_delays_knock", "tonk_out_double", "four_players"]
FIFTY, FORTY_NINE, FORTY_EIGHT = "TC JC QC KC KD", "9H TH JH QH KH", "8S TS JS QS KS"
LOW = "AC 2C 3D 4D 5H"


def dealt_with(*hands, **rules):
    top = tuple(chain(*zip(*map(read_cards, hands), strict=True)))
    return dealt("tonk", len(hands), len(hands) - 1, top + without(DECK, top), **rules)


def after_two_hits_on_seat_one(**rules):
    deal = after_drawing("4H 8H 2C 3C", ["5H 6H 7H"], **rules)
    return play(deal, "hit 1 4H", "hit 1 8H", "discard 2C")


def test_a_record_has_every_house_rule_off_unless_it_says_otherwise():
    off = dict.fromkeys([*SWITCHES, "low_hand_wins"], False)
    assert complete(TONK.house_rules, {}) == off | {"wait_turns": 0}


def test_the_default_preset_is_tonkbit_and_classic_turns_on_five_rules_and_both_wait_a_turn():
    assert list(TONK.presets.items()) == [
        ("tonkbit", {"wait_turns": 1}),
        ("classic", {"wait_turns": 1} | dict.fromkeys(SWITCHES, True)),
    ]


@pytest.mark.parametrize("hand", [FORTY_NINE, FIFTY])
def test_with_instant_win_each_other_player_pays_two_to_a_dealt_49_or_50(hand):
    deal = dealt_with(LOW, hand, FORTY_EIGHT, instant_win=True)
    assert (deal.outcome, deal.turn) == (Outcome("instant", (-2, 4, -2), winners=(1,)), None)


def test_when_several_have_an_instant_win_nobody_wins_or_pays():
    deal = dealt_with(LOW, FIFTY, FORTY_NINE, instant_win=True)
    assert deal.outcome == Outcome("instant", (0, 0, 0), winners=())


def test_without_instant_win_a_dealt_fifty_is_played():
    assert dealt_with(FIFTY, LOW).outcome is None


def test_with_stock_out_ends_a_draw_on_an_empty_stock_takes_no_card_and_is_a_showdown():
    before = position(["9C", "4C"], stock="", stock_out_ends=True)
    deal = play(before, "draw")
    assert (deal.hands, deal.outcome) == (before.hands, Outcome("showdown", (-1, 1), (1,)))


def test_with_stock_out_ends_the_last_card_and_the_pile_can_still_be_had():
    deal = position(["9C", "4C"], stock="2S", stock_out_ends=True)
    assert play(deal, "draw", "discard 9C", "take").outcome is None


def test_with_hit_delays_knock_a_player_who_was_hit_cannot_knock_on_their_next_turn():
    deal = after_two_hits_on_seat_one(hit_delays_knock=True)
    assert refusal(deal, "knock") is Refused.KNOCK_AFTER_HIT
    assert KNOCK in plain_turns(deal, 1).legal()


def test_hits_do_not_add_up():
    assert KNOCK in plain_turns(after_two_hits_on_seat_one(hit_delays_knock=True), 3).legal()


def test_hitting_your_own_spread_delays_nothing():
    deal = after_drawing("4H 5H 6H 7H 2C 3C", hit_delays_knock=True)
    deal = play(deal, "spread 4H 5H 6H", "hit 1 7H", "discard 2C")
    assert KNOCK in plain_turns(deal, 2).legal()


def test_without_hit_delays_knock_a_hit_delays_nothing():
    assert KNOCK in after_two_hits_on_seat_one().legal()


@pytest.mark.parametrize(
    ("hand", "move", "each"),
    [("2C 2D 2H", "spread 2C 2D 2H", 2), ("8H", "hit 1 8H", 2), ("9C", "discard 9C", 1)],
)
def test_with_tonk_out_double_going_out_without_a_discard_is_paid_two(hand, move, each):
    deal = play(after_drawing(hand, ["5H 6H 7H"], tonk_out_double=True), move)
    assert deal.outcome.scores == (2 * each, -each, -each)


def test_a_fourth_player_may_sit_only_with_four_players():
    assert list(TONK.players({"four_players": False})) == [2, 3]
    assert list(TONK.players({"four_players": True})) == [2, 3, 4]


@pytest.mark.parametrize("wait", [0, 1, 2, 3])
def test_with_wait_turns_nobody_knocks_until_they_have_finished_that_many_turns(wait):
    deal = dealt("tonk", players=3, wait_turns=wait)
    for _ in range(3 * wait):
        assert refusal(deal, "knock") is Refused.KNOCK_TOO_EARLY
        deal = plain_turns(deal, 1)
    assert play(deal, "knock").outcome


def test_a_dealt_count_of_fifteen_wins_at_once_under_low_hand_wins_alone():
    assert dealt_with(FORTY_EIGHT, LOW).outcome is None
    assert dealt_with(FORTY_EIGHT, LOW, instant_win=True).outcome is None
    deal = dealt_with(FORTY_EIGHT, LOW, FIFTY, low_hand_wins=True)
    assert deal.outcome == Outcome("instant", (-2, 4, -2), (1,))


def test_a_dealt_count_of_sixteen_is_no_low_hand():
    assert dealt_with(FORTY_EIGHT, "AC 2C 3D 4D 6H", low_hand_wins=True).outcome is None


@pytest.mark.parametrize("other", ["AD AH AS 2D 2H", FIFTY])
def test_nobody_wins_or_pays_if_several_hands_win_by_either_rule(other):
    deal = dealt_with(LOW, other, low_hand_wins=True, instant_win=True)
    assert deal.outcome == Outcome("instant", (0, 0), ())
