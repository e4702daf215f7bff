import doctest
import re
from pathlib import Path

import pytest

import engine
from engine.cards import DECK, names

PAGE = Path(__file__).parents[2] / "docs" / "engine.md"


def test_the_examples_in_the_manual_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_every_public_name_is_in_the_manual():
    documented = re.findall(r"`(\w+)", PAGE.read_text(encoding="utf-8"))
    assert set(engine.__all__) <= set(documented) & set(vars(engine))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "snap"}, "unknown game"),
        ({"deck": ["AC"]}, "not 52"),
        ({"players": 5}, "2 to 4 players"),
        ({"dealer": 2}, "a seat from 0 to 1"),
        ({"rules": {"jokers": True}}, "unknown house rule"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(options, cause):
    with pytest.raises(engine.BadRecord, match=cause):
        engine.start_deal(**{"game": "tunge", "deck": names(DECK)} | options)


@pytest.mark.parametrize(
    ("game", "text"), [("tunge", "knock"), ("tunge", "play 1C"), ("tonk", "hit 7H"), ("snap", "")]
)
def test_text_that_is_no_move_of_the_game_is_unreadable(game, text):
    with pytest.raises(engine.Unreadable):
        engine.read_move(game, text)
