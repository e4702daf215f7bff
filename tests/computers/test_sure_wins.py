"""No level above easy passes up a certain win, and what is called certain is."""

from functools import cache

import pytest
from msgspec.structs import replace

from engine.cards import read_cards, without
from engine.computer import choose
from engine.games import GAMES
from tests.computers.positions import TONK, TUNGE, advised, after, tonk, tunge

levels = pytest.mark.parametrize("level", ["normal", "hard"])


def played_on(game, deal, level, totals=None):
    """The deal once the level has made all its moves in a row."""
    seat = deal.turn
    while deal.turn == seat:
        deal = deal.play(choose(game, deal.view(seat), level, totals=totals))
    return deal


def won(deal, seat=0):
    return deal.outcome is not None and deal.outcome.winners == (seat,)


def can_go_out(deal, seat):
    """By the rules alone: whether the seat can go out with no unseen card, before anyone moves."""
    if deal.turn != seat:
        return not deal.hands[seat]
    return any(can_go_out(deal.play(m), seat) for m in deal.legal() if str(m) != "draw")


@cache
def tempted(name):
    """Small hands. In Tonk they seldom meet the card that they need, so each is put on the pile."""
    small = [(deal, totals) for deal, totals, _ in advised(name) if len(deal.hands[deal.turn]) <= 6]
    if name == "tunge":
        return small
    return [
        (replace(deal, stock=without(deal.stock, (card,)), pile=(*deal.pile, card)), totals)
        for deal, totals in small
        if len(deal.hands[deal.turn]) <= 3 and not deal.drawn
        for card in deal.stock[1:]
    ] + small


@levels
@pytest.mark.parametrize("name", GAMES)
def test_whoever_can_go_out_wins(name, level):
    chances = [(deal, totals) for deal, totals in tempted(name) if can_go_out(deal, deal.turn)]
    assert len(chances) > 40
    for deal, totals in chances:
        assert won(played_on(GAMES[name], deal, level, totals), deal.turn)


@pytest.mark.parametrize("name", GAMES)
def test_a_win_that_is_called_certain_comes_about(name):
    certain = [(deal, totals) for deal, totals, line in advised(name) if line.sure]
    assert len(certain) > 20
    for deal, totals in certain:
        assert won(played_on(GAMES[name], deal, "hard", totals), deal.turn)


@levels
def test_two_kings_take_the_third_and_go_out(level):
    deal = played_on(TONK, tonk("KC KS", top="KH"), level)
    assert (deal.outcome.ending, deal.outcome.winners) == ("out", (0,))


@levels
def test_of_two_certain_wins_the_double_is_taken(level):
    deal = tonk("AC AD", top="AH", tonk_out_double=True)
    assert played_on(TONK, deal, level).outcome.scores == (2, -2)


@levels
def test_a_count_that_nobody_can_match_knocks(level):
    deal = played_on(TONK, tonk("AC 2D 3H"), level)
    assert (deal.outcome.ending, deal.outcome.winners) == ("knock", (0,))


@levels
def test_the_bottom_of_the_pile_is_drawn_when_it_goes_out(level):
    deal, king = tonk("KC KD", top="5S", rival="2C"), read_cards("KH")
    deal = replace(deal, stock=(), pile=king + without(deal.stock, king) + deal.pile)
    assert played_on(TONK, deal, level).outcome.ending == "out"


@levels
def test_the_last_pass_is_made_when_nobody_can_hold_fewer_points(level):
    deal = replace(tunge("2C 2D 4H", "JD QD", previous="JC QC", endgame=True), passes=1)
    assert played_on(TUNGE, deal, level).outcome.ending == "blocked"


@levels
def test_a_rival_is_kept_picking_up_until_the_hand_is_out(level):
    deal = tunge("AC 3C 4C KD", "9D 9H", previous="3D 3H", pickup_ends_turn=True)
    assert won(played_on(TUNGE, deal, level))
    assert not won(after(TUNGE, deal, "play AC KD"))
