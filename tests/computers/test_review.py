import pytest
from msgspec.structs import replace

from engine.cards import write_cards
from engine.games import GAMES
from engine.match import Match
from engine.review import review_deal, second_guess
from engine.shuffle import Shuffle
from tests.computers.positions import TONK, TUNGE, advised, after, compared, lines, tonk, tunge
from tests.computers.test_judge import played, start


def match_at(game, deal):
    return Match(game, deal.rules, Shuffle(bytes(32), "1"), 3, 1, 0, deal)


def judged(game, deal, made):
    return second_guess(match_at(game, deal), game.read_move(made), 0)


def test_a_missed_win_is_always_faulted():
    moment = judged(TUNGE, tunge("5C 6C", "9D 9H", previous="2C 2D", endgame=True), "pass")
    assert str(moment.better.moves[0]) == "play 5C 6C"
    assert moment.better.win == 1
    assert moment.cost > 10


def test_a_hopeless_knock_is_found_out():
    moment = judged(TONK, tonk("8C 9S TD JH KD"), "knock")
    assert str(moment.better.moves[0]) in ("draw", "take")
    assert 0.5 < moment.cost <= 3


@pytest.mark.parametrize("name", GAMES)
def test_a_hinted_move_is_judged_and_found_good(name):
    for deal, totals, line in advised(name)[::5]:
        if totals is None:
            assert judged(GAMES[name], deal, str(line.moves[0])) is None


@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_following_every_hint_gives_a_clean_review_of_every_choice_and_easy_play_does_not(game):
    def review(level):
        choices = faults = 0
        for seed in range(6):
            dealt = start(game, seed, deals=1)
            *positions, (_, (moves,)) = [(dealt, None), *played(dealt, [level, "normal"])]
            found = review_deal(dealt, 0, [(move, True) for move in moves])
            real = [m for m, _ in positions if m.deal.turn == 0 and len(m.deal.legal()) > 1]
            assert found.choices == len(real)
            choices, faults = choices + found.choices, faults + len(found.moments)
        return choices, faults

    choices, faults = review("hard")
    assert choices > 12
    assert faults == 0
    assert review("easy")[1] > 0


@pytest.mark.parametrize("name", GAMES)
def test_why_a_move_was_better_is_never_what_the_hint_would_say_of_the_other(name):
    explained = [(deal, other, why) for deal, _, other, why in compared(name) if why]
    assert len(explained) > 0.8 * len(compared(name)), "the rest have nothing to tell them apart"
    for deal, other, why in explained:
        assert why != GAMES[name].why(deal.view(deal.turn), other)


def test_of_two_discards_of_ten_points_the_reason_is_the_pair_that_one_keeps():
    deal = tonk("3D 5C 7S TC TS QH", drawn=True)
    queen, ten = lines(TONK, deal, map(TONK.read_move, ["discard QH", "discard TS"]))
    why = TONK.why_better(deal.view(0), queen, ten)
    assert (why.kind.name, write_cards(why.cards)) == ("KEEPS_PAIR", "TC TS")


def test_a_smaller_pick_up_is_no_reason_to_prefer_a_play():
    deal = tunge("4C 5C 5D 6C 9D KD", "2D 2H", previous="4H 5H")
    one, two = lines(TUNGE, deal, map(TUNGE.read_move, ["play 5C 6C", "play 4C 5C 6C"]))
    assert TUNGE.why(deal.view(0), one).kind.name == "FORCES"
    assert TUNGE.why_better(deal.view(0), one, two).kind.name != "FORCES"


def test_a_forced_move_or_one_that_the_clock_made_is_no_choice():
    forced = match_at(TUNGE, tunge("3C 7D QS", "9D 9H"))
    assert review_deal(forced, 0, [("draw", True)]).choices == 0
    hopeless = match_at(TONK, tonk("8C 9S TD JH KD"))
    assert review_deal(hopeless, 0, [("knock", False)]).choices == 0
    assert review_deal(hopeless, 0, [("knock", True)]).choices == 1


def test_a_bad_move_that_won_all_the_same_says_so():
    def worked_out(rival):
        match = match_at(TONK, tonk("8C 9S 9D JH KD", rival=rival))
        (moment,) = review_deal(match, 0, [("knock", True)]).moments
        return moment.worked_out

    assert worked_out("TC TH JC QD QH")
    assert not worked_out("2C 6D 9H JC QD")


def test_the_same_play_in_other_suits_is_not_faulted():
    deal = tunge("4C 5C 5D 6C", "2D 2H")
    better = str(judged(TUNGE, deal, "play 5C 5D").better.moves[0])
    assert "5C" in better
    assert judged(TUNGE, deal, better.replace("5C", "5D")) is None


def test_a_hit_of_several_cards_is_judged_like_its_parts():
    deal = after(TONK, tonk("4H 5H 6H 7H 8H KD", drawn=True), "spread 4H 5H 6H")
    assert judged(TONK, deal, "hit 1 8H 7H") is None
    assert judged(TONK, deal, "discard KD").better.sure


def test_a_difference_within_the_noise_is_not_shown():
    deal = tonk("AC 2D 3H 5S KC KD", top="KH KS", drawn=True)
    assert [judged(TONK, deal, f"discard K{suit}") for suit in "CD"] == [None, None]


def test_a_move_is_judged_without_the_hidden_cards():
    deal = tonk("8C 9S TD JH KD")
    other = replace(deal, stock=deal.stock[::-1])
    assert judged(TONK, deal, "knock") == judged(TONK, other, "knock") is not None
