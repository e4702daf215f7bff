from engine.games import GAMES
from engine.tunge.moves import DRAW, PASS
from tests.engine.tunge.table import endgame, position, ranks


def easy(deal):
    return GAMES["tunge"].easy(deal.view(deal.turn))


def test_the_easy_computer_plays_the_most_cards():
    assert ranks(sorted(easy(position(["4 5 6 K K", "9"])).cards)) == "4 5 6"


def test_among_equally_many_cards_it_plays_the_most_points():
    assert ranks(easy(position(["4 5 K K", "9"])).cards) == "K K"


def test_it_draws_only_when_it_cannot_play():
    assert easy(position(["4 K", "9"])) == DRAW


def test_it_passes_when_its_only_combination_is_forbidden():
    assert easy(endgame(["4 5", "9"], previous="4 5 6")) == PASS
