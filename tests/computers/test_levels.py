import os
import pickle
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from engine.arena import play_deal
from engine.computer import LEVELS, choose
from engine.games import GAMES
from engine.tunge.reading import Reading
from tests.computers.positions import TONK, TUNGE, after, dealt, every_table, tonk, tunge, wandering


def move(game, deal, level="normal"):
    return str(choose(game, deal.view(deal.turn), level))


def with_hidden_cards_moved(deal, rng):
    """The other hands and the stock, dealt afresh. Good while none of those cards has been seen."""
    rivals = [seat for seat in range(len(deal.hands)) if seat != deal.turn]
    hidden = [*deal.stock, *[card for seat in rivals for card in deal.hands[seat]]]
    rng.shuffle(hidden)
    hands = list(deal.hands)
    for seat in rivals:
        hands[seat] = tuple(sorted(hidden.pop() for _ in hands[seat]))
    return replace(deal, hands=tuple(hands), stock=tuple(hidden))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_positions_that_differ_only_in_hidden_cards_give_the_same_move(game, level):
    for seed in range(3):
        deal = dealt(game, {"wait_turns": 2} if game is TONK else {}, 2 + seed % 2, seed)
        for _ in range(4 + seed):
            deal = deal.play(game.easy(deal.view(deal.turn)))
        other = with_hidden_cards_moved(deal, Random(seed))
        assert other.hands != deal.hands
        assert move(game, other, level) == move(game, deal, level)


@pytest.mark.parametrize("name", GAMES)
def test_a_pickled_view_gives_the_same_move_in_another_process(name):
    views = [deal.view(deal.turn) for deal in wandering(name)[2:10:2]]
    program = (
        "import pickle, sys; from engine.computer import choose; from engine.games import GAMES\n"
        "for view in pickle.load(sys.stdin.buffer):\n"
        f"    print(choose(GAMES[{name!r}], view, 'hard'))"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps(views),
        env=os.environ | {"PYTHONHASHSEED": "77"},
        capture_output=True,
        check=True,
    )
    here = [str(choose(GAMES[name], view, "hard")) for view in views]
    assert elsewhere.stdout.decode().splitlines() == here


@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_computers_finish_a_deal_with_legal_moves_under_every_house_rule(game):
    for seed, (rules, players) in enumerate(every_table(game)):
        levels = ["normal", "easy" if seed % 4 else "hard", "normal", "easy"]
        outcome = play_deal(game, dealt(game, rules, players, seed), levels)
        assert len(outcome.scores) == players


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", GAMES)
def test_a_level_has_a_legal_move_in_the_odd_positions_of_erratic_play(name, level):
    for deal in wandering(name)[::7]:
        assert choose(GAMES[name], deal.view(deal.turn), level) in deal.legal()


@pytest.mark.parametrize("level", LEVELS)
def test_under_must_play_a_level_breaks_its_plan_rather_than_pass(level):
    deal = tunge("5C 6C 6D 7C", "KD", previous="5H 6H 7H", endgame=True, must_play=True)
    assert move(TUNGE, deal, level) == "play 6C 6D"


def test_the_cards_set_aside_by_a_short_stock_are_not_taken_for_the_rivals():
    deal = after(TUNGE, dealt(TUNGE, {"short_stock": True}, 2, seed=0), *["draw"] * 4)
    reading = Reading.of(deal.view(0))
    assert (reading.known[1], len(reading.unseen)) == ((), 52 - 14)
    whole = tunge("2C 2D", "JD QD", endgame=True)
    assert Reading.of(whole.view(0)).known[1] == whole.hands[1]


def test_an_unknown_level_or_a_seat_out_of_turn_is_refused():
    deal = tunge("5C 6C", "9D 9H")
    with pytest.raises(ValueError, match="unknown level 'expert'"):
        choose(TUNGE, deal.view(0), "expert")
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose(TUNGE, deal.view(1), "normal")


def test_normal_keeps_its_ace_for_a_stranded_card():
    deal = tunge("AC 4C 5C 6C QD", "2D 2H 8S 8D 8H")
    assert move(TUNGE, deal, "easy") == "play AC 4C 5C 6C"
    assert move(TUNGE, deal) in ("play AC QD", "play 4C 5C 6C")


def test_normal_splits_a_run_rather_than_strand_a_card():
    assert move(TUNGE, tunge("4C 5C 5D 6C", "2D 2H")) in ("play 4C 5C", "play 5C 6C")


def test_normal_plays_the_part_of_its_plan_that_forces_a_pick_up():
    hand, rival = "3C 4C 9C TC", "2D 2H 7S"
    assert move(TUNGE, tunge(hand, rival, previous="3D 4D")) == "play 3C 4C"
    assert move(TUNGE, tunge(hand, rival, previous="9D TD")) == "play 9C TC"


def test_normal_lays_a_run_so_that_the_card_picked_up_is_no_help():
    def laid_against(rival):
        return move(TUNGE, tunge("5C 6C 7C KD", rival, previous="6D 6H", endgame=True))

    assert laid_against("8D") == "play 7C 6C 5C"
    assert laid_against("4D") == "play 5C 6C 7C"


def test_normal_takes_a_card_that_makes_a_spread_or_is_low():
    hand = "4C 8D 9D QH KC"
    assert move(TONK, tonk(hand, top="TD")) == "take"
    assert move(TONK, tonk(hand, top="2S")) == "take"
    assert move(TONK, tonk(hand, top="TS")) == "draw"


def test_normal_keeps_connected_cards():
    assert move(TONK, tonk("2H 3S 5C 8D 9S 9C", drawn=True)) == "discard 8D"


def test_normal_lays_its_cards_in_the_order_that_goes_out():
    deal = tonk("4H 5H 6H 7H 7C 7D", drawn=True)
    while deal.turn == 0:
        deal = after(TONK, deal, move(TONK, deal))
    assert (deal.outcome.ending, deal.outcome.winners) == ("out", (0,))


def test_normal_knocks_on_a_count_that_the_rivals_discards_make_safe():
    def answer_to(discard):
        deal = replace(tonk("AD 2H 3S 4D 7C", rival="2C 3D 4H 5S KD"), turn=1)
        return move(TONK, after(TONK, deal, "draw", f"discard {discard}"))

    assert answer_to("KD") == "knock"
    assert answer_to("5S") != "knock"


def test_normal_prefers_a_showdown_to_a_knock():
    deal = tonk("AD AH 2H 3S 4D", stock_out_ends=True)
    assert move(TONK, deal) == "knock"
    assert move(TONK, replace(deal, stock=(), pile=deal.stock + deal.pile)) == "draw"
