"""What a record says of a match beyond its moves."""

import json

import pytest
from msgspec.structs import replace

from bot.cli import main
from db.values import Ending
from engine import BadRecord, read_record, replay
from engine.record import MatchEnd, write_record
from tests.engine.helpers import random_match

POSITIONS, RECORD = random_match("tunge", seed=3, deals=2)
TOTALS = POSITIONS[-1].totals
LEADER = TOTALS.index(min(TOTALS))


@pytest.fixture
def told(tmp_path, capsys):
    def tell(end):
        path = tmp_path / "match.json"
        path.write_bytes(write_record(replace(RECORD, match_end=end)))
        assert main(["replay", str(path)]) == 0
        lines = capsys.readouterr().out.splitlines()
        at = lines.index("Totals after deal 2")
        return lines[at - 1], [" ".join(line.split()[2:]) for line in lines[at + 1 : at + 3]]

    return tell


def test_a_leader_who_left_is_not_named_the_winner(told):
    assert told(None)[1][LEADER] == "place 1"
    places = [2, 1] if LEADER == 0 else [1, 2]
    how, seats = told(MatchEnd("win_taken", places, left=[LEADER]))
    assert how == "The last player at the table took the win."
    assert (seats[LEADER], seats[1 - LEADER]) == ("place 2, left", "place 1")


def test_a_match_with_no_result_says_so_and_gives_no_places(told):
    assert told(MatchEnd("agreed", away=[1])) == (
        "The players agreed to end the match, with no result.",
        ["", "away"],
    )


@pytest.mark.parametrize("ending", sorted(set(Ending) - {Ending.CANCELLED, Ending.IDLE}))
def test_each_way_in_which_a_begun_match_can_end_is_told_in_words(told, ending):
    assert not told(MatchEnd(ending.value))[0].startswith("The match ended (")


def test_an_unknown_ending_is_shown_as_text(told):
    assert told(MatchEnd("\x1b[2J", [1, None])) == (
        "The match ended ('\\x1b[2J').",
        ["place 1", ""],
    )


def test_the_fields_are_written_only_when_given_and_are_read_back():
    assert not {"planned_deals", "match_end"} & set(json.loads(write_record(RECORD)))
    record = replace(RECORD, planned_deals=3, match_end=MatchEnd("abandoned", [2, 2], [0], [1]))
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"planned_deals": 1}, "at least the 2 recorded"),
        ({"match_end": MatchEnd("agreed", left=[2])}, "a seat from 0 to 1"),
        ({"match_end": MatchEnd("played_out", [1])}, "a place from 1 to 2"),
        ({"match_end": MatchEnd("played_out", [1, 3])}, "a place from 1 to 2"),
    ],
)
def test_an_end_that_cannot_be_is_refused(fields, cause):
    with pytest.raises(BadRecord, match=cause):
        list(replay(replace(RECORD, **fields)))
