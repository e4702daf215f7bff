from engine.games import GAMES
from tests.engine.tonk.table import after_drawing, play, position


def easy_turn(deal):
    moves = []
    while deal.turn == 0:
        moves.append(str(GAMES["tonk"].easy(deal.view(0))))
        deal = play(deal, moves[-1])
    return moves


def test_the_easy_computer_knocks_at_a_count_of_ten():
    assert easy_turn(position(["4C 6D", "2C"])) == ["knock"]


def test_at_eleven_it_draws_from_the_stock_however_good_the_pile():
    assert easy_turn(position(["5C 6C", "2C"], pile="7C")) == ["draw", "discard KS"]


def test_it_draws_when_it_may_not_knock_yet():
    assert easy_turn(position(["AC", "2C"], wait_turns=1))[0] == "draw"


def test_it_lays_all_that_it_can_and_discards_its_highest_card():
    deal = after_drawing("2C 2D 2H 8H 3S 9C", ["5H 6H 7H"])
    assert easy_turn(deal) == ["spread 2C 2D 2H", "hit 1 8H", "discard 9C"]
