import json
import subprocess
import sys

import pytest

from bot.cli import main
from engine.cards import DECK, names
from engine.games import GAMES
from engine.record import write_record
from tests.engine.helpers import random_match

# The deck is in card order.
MOVES = ["take", "spread AH 2H 3H", "discard 3C", "knock"]


def tonk(*moves, players=("Ana", "Bo")):
    deals = [{"dealer": 0, "deck": names(DECK), "moves": moves}]
    return json.dumps({"format": 1, "game": "tonk", "players": players, "deals": deals})


@pytest.fixture
def replay(tmp_path, capsys):
    def replay(*records, options=()):
        (tmp_path / "match.json").write_text("\n".join(records), encoding="utf-8")
        status = main(["replay", str(tmp_path / "match.json"), *options])
        return status, capsys.readouterr().out.splitlines()

    return replay


def test_a_match_is_told_move_by_move_with_its_scores_and_totals(replay):
    assert replay(tonk(*MOVES)) == (
        0,
        [
            "Record 1: Tonk, played by Ana, Bo",
            "",
            "Deal 1, dealt by Ana",
            "    Ana  A♦ A♠ 2♦ 2♠ 3♦",
            "    Bo   A♣ A♥ 2♣ 2♥ 3♣",
            "  Turned up: 3♥",
            "    1. Bo: take  (Bo gets 3♥)",
            "    2. Bo: spread A♥ 2♥ 3♥",
            "    3. Bo: discard 3♣",
            "    4. Ana: knock",
            "  Ending: caught. Won by Bo. Scores and cards left:",
            "    Ana    -2  A♦ A♠ 2♦ 2♠ 3♦",
            "    Bo      2  A♣ 2♣",
            "",
            "Totals after deal 1",
            "    Ana    -2  place 2",
            "    Bo      2  place 1",
            "Shuffle not checked: the record holds no proof of it.",
            "",
        ],
    )


def test_totals_add_up_the_deals_and_a_proved_shuffle_is_said_to_be_checked(replay):
    positions, record = random_match("tunge", deals=3)
    _, lines = replay(write_record(record).decode())
    at = lines.index("Totals after deal 3")
    assert tuple(int(line.split()[1]) for line in lines[at + 1 : at + 3]) == positions[-1].totals
    assert lines[at + 3].startswith("Shuffle checked")
    assert "10♥" in "".join(lines)
    assert "TH" not in "".join(lines)


def test_an_unfinished_deal_says_whose_turn_it_is(replay):
    assert "  The deal is unfinished, with Bo to move." in replay(tonk("draw"))[1]


def test_names_cannot_command_the_terminal_or_forge_a_line(replay):
    _, lines = replay(tonk(players=["\x1b[2J\nBo\u202e\ud800", "TH" * 500]))
    assert lines[0].endswith(r"played by \x1b[2J\nBo\u202e\ud800, " + "TH" * 19 + "T…")
    assert all(line.isprintable() for line in lines)


def test_players_of_one_name_are_told_apart_by_seat(replay):
    assert replay(tonk(players=["Bo", "Bo"]))[1][0].endswith("Bo (seat 0), Bo (seat 1)")


def test_a_bad_record_gets_one_line_and_the_next_is_still_read(replay):
    status, lines = replay(tonk("draw", "knock"), tonk())
    assert status == 1
    assert lines[0] == "record 1: deal 1, move 2 ('knock'): a knock comes before drawing"
    assert lines[1].startswith("Record 2")


def test_a_trace_has_a_line_for_the_deal_and_one_for_each_move(replay):
    status, lines = replay(tonk(*MOVES), options=["--trace"])
    assert (status, len(lines)) == (0, 5)
    assert json.loads(lines[2]) == {
        "record": 1,
        "turn": 1,
        "hands": [["AD", "AS", "2D", "2S", "3D"], ["AC", "2C", "3C"]],
        "stock": names(DECK[11:]),
        "pile": [],
        "spreads": [["AH", "2H", "3H"]],
        "legal": ["discard 2C", "discard 3C", "discard AC", "spread AC 2C 3C"],
        "ending": None,
        "scores": None,
    }
    last = json.loads(lines[-1])
    assert [last[key] for key in ("turn", "legal", "ending")] == [None, [], "caught"]
    assert last["scores"] == [-2, 2]


def test_in_a_trace_the_error_follows_the_positions_that_were_good(replay):
    status, lines = replay(tonk("draw", "knock"), "{oops", tonk(), options=["--trace"])
    shape = [(line["record"], "error" in line) for line in map(json.loads, lines)]
    assert (status, shape) == (1, [(1, False), (1, False), (1, True), (2, True), (3, False)])


def test_a_missing_file_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["replay", "lost.json"]) == 1
    assert capsys.readouterr() == ("", "Cannot read 'lost.json': No such file or directory.\n")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("command", ["replay", "hint"])
def test_reading_records_imports_nothing_of_discord(command, game):
    record = json.loads(write_record(random_match(game)[1]))
    record["deals"][0]["moves"] = []
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bot", command, "-"],
        input=json.dumps(record).encode(),
        capture_output=True,
        check=True,
    )
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert "engine.record" in imported
    assert not imported & {"discord", "aiohttp", "simcord"}
