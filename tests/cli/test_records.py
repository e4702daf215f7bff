import json
from itertools import chain, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli.records import records
from engine import BadRecord, read_record, replay
from engine.record import write_record
from engine.strict_json import MOST_CHARACTERS
from tests.engine.helpers import random_match

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
FIELDS = json.loads(write_record(random_match("tonk", seed=3)[1])) | {"players": ["Zoë", 'B"{o']}
LINE = json.dumps(FIELDS, ensure_ascii=False)
INDENTED = json.dumps(FIELDS, ensure_ascii=False, indent=2)
WRAPPED = LINE.replace(' "deals": [', '\n "deals": [\n').replace(' "shuffle"', '\n"shuffle"')
RECORD = read_record(LINE)
either_way = pytest.mark.parametrize("live", [False, True], ids=["file", "pipe"])


def read(text, live=False):
    """Each record, with the cause in place of a bad one."""
    found = records([text.encode()], live=live)
    return [str(each) if isinstance(each, BadRecord) else each for each in found]


def good(text, live=False):
    return [each == RECORD for each in read(text, live)]


@either_way
@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
@pytest.mark.parametrize("between", ["\n", "\n \n\n", "\n\ufeff"])
def test_records_come_one_a_line_or_indented(indent, between, live):
    assert read(between.join([json.dumps(FIELDS, indent=indent)] * 3), live) == [RECORD] * 3


@either_way
@pytest.mark.parametrize("text", [LINE, INDENTED], ids=["line", "indented"])
@pytest.mark.parametrize(
    "fenced",
    ["```\n@\n```", "```json\r\n@\r\n``` ", "~~~ JSON\n@\n~~~", "```json\n@```", "```@```", "`@`"],
)
def test_a_record_pasted_with_its_code_fence_is_read_as_the_clean_one(text, fenced, live):
    pasted = fenced.replace("@", text)
    assert read(f"{pasted}\n{pasted}", live) == [RECORD] * 2


def test_indented_files_may_be_joined_end_to_end():
    assert read(INDENTED * 2) == [RECORD] * 2


def test_a_record_in_a_file_may_be_wrapped_by_hand():
    assert read(f"{WRAPPED}\n{WRAPPED}") == [RECORD] * 2


def test_a_wrapped_record_in_a_pipe_is_told_what_a_pipe_needs():
    assert "in a pipe a record is one line" in read(WRAPPED, live=True)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending_is_read_even_a_byte_at_a_time(encoding, newline):
    data = f"{INDENTED}\n{LINE}\n".replace("\n", newline).encode(encoding)
    assert list(records(bytes([byte]) for byte in data)) == [RECORD] * 2


@either_way
def test_a_line_cut_off_anywhere_is_one_bad_record_and_spoils_no_other(live):
    for length in range(1, len(LINE)):
        assert good(f"{LINE}\n{LINE[:length]}\n{LINE}", live) == [True, False, True], length


@either_way
def test_an_indented_record_that_lost_any_bracket_is_one_bad_record(live):
    for at in range(1, len(INDENTED)):
        if INDENTED[at] in "[]{}":
            broken = INDENTED[:at] + INDENTED[at + 1 :]
            assert good(f"{broken}\n{INDENTED}", live) == [False, True], at


def test_each_of_several_broken_lines_gets_its_own_answer():
    assert good(f"{LINE[:50]}\n{LINE[:5]}\nhello\n[]\n{LINE}") == [False] * 4 + [True]


def test_a_fault_is_placed_by_its_line_in_the_file():
    broken = INDENTED.replace('"tonk"', "tonk")
    assert read(f"{LINE}\n\n{broken}")[1].startswith("line 5, column 11: this is not JSON")


def test_an_empty_input_is_not_taken_for_a_good_one():
    assert read("\n") == ["the input is empty"]


@pytest.mark.parametrize("text", [LINE, LINE[:14], LINE[:99], "hello", INDENTED], ids=range(5))
def test_a_pipe_gets_its_answer_before_anything_more_is_read(text):
    pieces = iter([f"{text}\n".encode(), b"unread"])
    next(records(pieces, live=True))
    assert list(pieces) == [b"unread"]


@either_way
def test_a_line_past_the_limit_is_refused_and_the_next_is_read(live):
    first, second = read(f'{{"note": "{"x" * MOST_CHARACTERS}"}}\n{LINE}', live)
    assert "at most 4,000,000 characters" in first
    assert second == RECORD


@pytest.mark.parametrize(
    ("start", "again"), [(b"", b"["), (b"", b"\n"), (b"{\n", b' "' + b"x" * 99 + b'",\n')], ids=str
)
def test_an_endless_input_gets_one_refusal_and_is_left(start, again):
    (refusal,) = records(chain([start], repeat(again * 10_000)), live=True)
    assert "200,000 lines" in str(refusal)


@seeded
@given(st.sampled_from([LINE, INDENTED, WRAPPED]), st.booleans(), st.data())
def test_any_damage_gives_replays_or_refusals_and_the_next_record_is_read(text, live, data):
    damaged = bytearray(text.encode())
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(4, len(damaged)))
        patch = st.binary(max_size=3) | st.text('{}[]",:\\\n ', max_size=3).map(str.encode)
        damaged[at : at + data.draw(st.integers(0, 9))] = data.draw(patch)
    *before, last = records([bytes(damaged), f"\n{LINE}".encode()], live=live)
    assert last == RECORD
    for each in before:
        try:
            assert isinstance(each, BadRecord) or list(replay(each))
        except BadRecord as refusal:
            each = refusal
        assert str(each).isprintable()
