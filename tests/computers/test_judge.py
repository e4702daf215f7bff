from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.cli import main
from engine.arena import contest, estimate
from engine.computer import choose, par
from engine.games import GAMES
from engine.house_rules import complete
from engine.judge import best_line
from engine.match import Match
from engine.record import assemble, write_record
from engine.shuffle import Shuffle
from tests.computers.positions import TONK, TUNGE, advised, every_table


def start(game, seed, players=2, deals=2):
    rules = complete(game.house_rules, next(iter(game.presets.values())))
    return Match.start(game, rules, players, deals, Shuffle(bytes(32), str(seed)))


def played(match, levels):
    """Each position of a match between these levels, with the moves of each deal so far."""
    moves = [[]]
    while not match.over:
        if (seat := match.deal.turn) is None:
            match, moves = match.next_deal(), [*moves, []]
        else:
            view, totals = match.deal.view(seat), match.deciding_totals
            move = choose(match.game, view, levels[seat], totals=totals)
            match, moves = match.play(move), [*moves[:-1], [*moves[-1], str(move)]]
        yield match, moves


@pytest.mark.parametrize("name", GAMES)
def test_the_advised_positions_have_every_house_rule_and_every_size_of_table(name):
    def settings(rules, players):
        return {*rules.items(), ("players", players)}

    met = set().union(*(settings(deal.rules, len(deal.hands)) for deal, _, _ in advised(name)))
    assert met == set().union(*(settings(*table) for table in every_table(GAMES[name])))


def test_the_hints_that_follow_in_a_turn_are_the_line_that_the_first_one_had_in_mind():
    followed = 0
    for (deal, _, line), (later, _, next_line) in pairwise(advised("tonk")):
        if len(line.moves) > 1 and later == deal.play(line.moves[0]):
            assert next_line.moves == line.moves[1:]
            followed += 1
    assert followed > 300


@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_hard_wins_three_deals_in_five_against_easy(game):
    rules = complete(game.house_rules, next(iter(game.presets.values())))
    results = list(contest(game, rules, ["hard", "easy"], decks=50, seed=0))
    assert estimate([each.shares[0] for each in results], players=2).mean > 0.6


def test_in_the_last_deal_a_knock_is_risked_more_readily_when_being_caught_costs_no_more():
    views = [deal.view(deal.turn) for deal, _, _ in advised("tonk") if len(deal.hands) == 2]
    views = [view for view in views if TONK.read_move("knock") in view.legal()]

    def knocks(lead):
        totals = [(lead, 0) if view.seat == 0 else (0, lead) for view in views]
        moves = [choose(TONK, v, "hard", totals=t) for v, t in zip(views, totals, strict=True)]
        return list(map(str, moves)).count("knock")

    # Four ahead, only being caught can cost the match. Level, any loss does.
    assert knocks(4) < 0.8 * knocks(0)


def test_tunge_hint_weighs_the_totals_only_if_the_record_says_that_the_deal_is_the_last(
    tmp_path, capsys
):
    def differs(match):
        view = match.deal.view(match.deal.turn)
        return best_line(TONK, view).moves[0] != best_line(TONK, view, match.totals).moves[0]

    positions = (each for seed in range(50) for each in played(start(TONK, seed), ["normal"] * 2))
    match, moves = next((m, s) for m, s in positions if m.dealt == 2 and not m.over and differs(m))
    record = assemble(TONK, match.rules, ["Ana", "Bo"], match.shuffle, moves)
    records = [replace(record, planned_deals=planned) for planned in (None, 3, 2)]
    (tmp_path / "all").write_bytes(b"".join(map(write_record, records)))
    assert main(["hint", str(tmp_path / "all"), "--level", "hard"]) == 0
    unknown, earlier, last = capsys.readouterr().out.splitlines()
    view = match.deal.view(match.deal.turn)
    assert unknown == earlier != last == str(choose(TONK, view, "hard", totals=match.totals))


@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_par_is_what_hard_scores_from_the_seat_against_normal(game):
    match = start(game, 1, players=3)
    *_, (over, _) = played(match, ["normal", "hard", "normal"])
    assert par(match, 1) == tuple(deal.outcome.scores[1] for deal in over.finished)
