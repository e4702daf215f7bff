import sys

import pytest

from bot.cli import main
from engine.arena import contest, estimate
from engine.house_rules import complete
from tests.computers.positions import TONK, TUNGE


def results(game, levels, decks, seed=0):
    rules = complete(game.house_rules, next(iter(game.presets.values())))
    return list(contest(game, rules, levels, decks, seed))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_equal_players_come_out_exactly_level_because_each_gets_every_seat(players):
    played = results(TUNGE, ["easy"] * players, decks=3)
    assert len(played) == 3 * players
    assert len({sum(each.scores[entrant] for each in played) for entrant in range(players)}) == 1
    assert all(sum(each.shares) == pytest.approx(1) for each in played)


def test_the_seed_picks_the_decks():
    first = results(TUNGE, ["easy", "normal"], decks=3)
    assert first == results(TUNGE, ["easy", "normal"], decks=3)
    assert first != results(TUNGE, ["easy", "normal"], decks=3, seed=1)


def test_an_interval_counts_decks_rather_than_deals():
    assert estimate([1, 0, 0, 1, 1, 0], players=2).margin == 0
    both_or_neither = estimate([1, 1, 0, 0], players=2)
    assert both_or_neither.mean == 0.5
    assert both_or_neither.margin == pytest.approx(0.98, abs=0.001)
    assert estimate([1, 0], players=2).margin is None


@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_normal_wins_two_deals_in_three_against_easy(game):
    played = results(game, ["easy", "normal"], decks=250)
    assert estimate([each.shares[1] for each in played], players=2).mean > 2 / 3


def test_the_table_goes_to_standard_output_and_the_progress_bar_does_not(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["arena", "tonk", "normal", "easy", "easy", "--deals", "10"]) == 0
    printed = capsys.readouterr()
    title, _, *rows, _ = printed.out.splitlines()
    assert title.startswith("tonk, tonkbit rules, seed 0: 12 deals")
    assert [row.split()[0] for row in rows] == ["normal", "easy", "easy"]
    assert sum(float(row.split()[1]) for row in rows) == pytest.approx(100, abs=0.2)
    assert "0/12" in printed.err


def test_no_progress_bar_is_written_to_a_file_or_a_pipe(capsys):
    assert main(["arena", "tonk", "easy", "easy", "--deals", "2"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tunge easy", "seats 2 to 4 players, so name that many levels, not 1"),
        ("tonk easy easy easy easy", "tonkbit rules seats 2 to 3 players"),
        ("tonk easy easy --deals 0", "--deals must be at least 1, not 0"),
        ("tunge easy easy --preset classic", "no preset 'classic'; it has standard"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, cause, capsys):
    assert main(["arena", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out
