import pytest

from engine.cards import DECK
from engine.tunge.moves import DRAW, PASS, Refused
from tests.engine.helpers import dealt, refused
from tests.engine.tunge.table import endgame, position


def test_under_must_play_a_player_with_a_legal_play_may_not_pass():
    deal = endgame(["4 5 K", "9"], must_play=True)
    assert refused(deal, PASS) is Refused.MUST_PLAY
    assert PASS not in deal.legal()


def test_under_must_play_a_player_whose_only_combination_is_barred_passes():
    deal = endgame(["5 6 K", "9"], previous="5 6 7", must_play=True)
    assert deal.legal() == [PASS]
    assert deal.play(PASS).play(PASS).outcome.ending == "blocked"


def test_under_must_play_a_player_may_still_draw_by_choice():
    assert position(["4 5", "9"], must_play=True).play(DRAW).turn == 1


@pytest.mark.parametrize("players", [2, 3])
def test_a_short_stock_keeps_its_top_four_cards(players):
    short, whole = dealt("tunge", players, short_stock=True), dealt("tunge", players)
    assert (short.hands, short.stock) == (whole.hands, whole.stock[:4])


def test_the_endgame_begins_when_a_short_stock_runs_out():
    deal = dealt("tunge", short_stock=True)
    for _ in range(4):
        deal = deal.play(DRAW)
    assert refused(deal, DRAW) is Refused.NO_STOCK
    assert deal.pile == ()


def test_a_short_stock_changes_nothing_with_four_players():
    assert dealt("tunge", 4, short_stock=True).stock == dealt("tunge", 4).stock == DECK[-4:]
