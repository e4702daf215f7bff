import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.cli import LEVELS, main
from engine.cards import DECK, names
from engine.games import GAMES
from engine.record import write_record
from tests.engine.helpers import dealt, random_match


def just_dealt(game, deck=DECK):
    deals = [{"dealer": 0, "deck": names(deck), "moves": []}]
    return json.dumps({"format": 1, "game": game, "players": ["Ana", "Bo"], "deals": deals}) + "\n"


@pytest.fixture
def hint(tmp_path, capsys):
    def hint(text, *options):
        (tmp_path / "match.json").write_text(text)
        status = main(["hint", str(tmp_path / "match.json"), *options])
        return status, capsys.readouterr().out.splitlines()

    return hint


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_the_same_seed_and_view_give_the_same_legal_move_whatever_is_hidden(hint, game, level):
    other_stock = DECK[:30] + DECK[:29:-1]
    text = just_dealt(game) + just_dealt(game, other_stock)
    status, (first, second) = hint(text, "--level", level, "--seed", "5")
    assert (status, first) == (0, second)
    assert first in map(str, dealt(game).legal())


def test_a_finished_record_gets_one_line_and_the_next_is_still_read(hint):
    record = random_match("tonk")[1]
    status, lines = hint(write_record(record).decode() + just_dealt("tonk"), "--level", "easy")
    place = f"record 1: deal 1, move {len(record.deals[0].moves) + 1}"
    assert status == 1
    assert lines == [f"{place}: the deal is over, so there is no move to hint", "knock"]


def test_on_standard_input_each_line_is_answered_before_the_next_is_sent(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [sys.executable, "-m", "bot", "hint", "-", "--level", "easy"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ThreadPoolExecutor(1) as reader, subprocess.Popen(command, **pipes) as process:

        def ask(line):
            process.stdin.write(line)
            process.stdin.flush()
            return reader.submit(process.stdout.readline).result(timeout=60)

        try:
            assert ask(just_dealt("tonk")) == "knock\n"
            assert ask('{"format": 1,\n').startswith("record 2: line 2")
            assert ask(just_dealt("tonk")) == "knock\n"
        finally:
            process.stdin.close()
    assert process.returncode == 1
