import pytest

from engine.cards import DECK, read_cards
from engine.errors import Common
from engine.games import GAMES
from engine.tunge.moves import DRAW, PASS, Play, Refused
from tests.engine.helpers import dealt, refused
from tests.engine.tunge.table import play, position, ranks


def test_two_to_four_people_play():
    assert list(GAMES["tunge"].players({})) == [2, 3, 4]


@pytest.mark.parametrize(("players", "stock"), [(2, 28), (3, 16), (4, 4)])
def test_each_player_gets_twelve_cards_and_the_rest_is_the_stock(players, stock):
    deal = dealt("tunge", players)
    assert [len(hand) for hand in deal.hands] == [12] * players
    assert (deal.stock, deal.pile) == (DECK[-stock:], ())


def test_cards_are_dealt_one_at_a_time_from_the_left_of_the_dealer_who_plays_first():
    deal = dealt("tunge", players=3, dealer=1)
    assert deal.hands == (DECK[1:36:3], DECK[2:36:3], DECK[0:36:3])
    assert deal.turn == 2


def test_playing_a_combination_ends_the_turn():
    deal = play(position(["4 5 K", "9", "J"]), "4 5")
    assert (ranks(deal.hands[0]), ranks(deal.pile), deal.turn) == ("K", "4 5", 1)


def test_drawing_takes_the_top_of_the_stock_and_ends_the_turn():
    deal = position(["K", "9"], stock="7 8").play(DRAW)
    assert (ranks(deal.hands[0]), ranks(deal.stock), deal.turn) == ("7 K", "8", 1)


def test_a_player_may_draw_although_they_could_play():
    assert ranks(position(["4 5", "9"], stock="7").play(DRAW).hands[0]) == "4 5 7"


def test_nobody_passes_while_the_stock_has_cards():
    assert refused(position(["K", "9"]), PASS) is Refused.MUST_DRAW


def test_only_cards_in_the_hand_are_played_and_each_only_once():
    deal = position(["4 5", "9"])
    assert refused(deal, Play(read_cards("4C 5S"))) is Common.NOT_HELD
    assert refused(deal, Play(read_cards("4C 4C"))) is Common.REPEATED
