import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import BadRecord, read_record, replay
from engine.games import GAMES
from engine.record import write_record
from engine.strict_json import MOST_CHARACTERS, MOST_NESTING
from tests.engine.helpers import random_match

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
TEXTS = {game: write_record(random_match(game, seed=3, deals=2)[1]).decode() for game in GAMES}
TEXT = TEXTS["tonk"]
GONE = object()


def changed(path, value, text=TEXT, proof=True):
    record = inner = json.loads(text)
    if not proof:
        del record["shuffle"]
    *outer, last = path
    for key in outer:
        inner = inner[key]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    return json.dumps(record)


def positions(text):
    return [step.deal for step in replay(read_record(text))]


def fault(text):
    with pytest.raises(BadRecord) as refusal:
        positions(text)
    return str(refusal.value)


def paths(value, path=()):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


@pytest.mark.parametrize("game", GAMES)
def test_cards_may_be_in_lower_case_and_a_ten_may_be_10(game):
    text = TEXTS[game].replace("TH", "10H").lower()
    assert positions(text) == positions(TEXTS[game])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_bytes_may_be_in_any_encoding_of_unicode(encoding):
    assert read_record(TEXT.encode(encoding)) == read_record(TEXT)


@pytest.mark.parametrize("field", ["rules", "shuffle"])
def test_the_rules_and_the_shuffle_may_be_left_out(field):
    assert positions(changed([field], GONE)) == positions(TEXT)


def test_an_added_field_is_let_be():
    assert read_record(changed(["note"], {"by": ["Ana"]})) == read_record(TEXT)


def test_the_last_deal_may_be_unfinished():
    assert positions(changed(["deals", 1, "moves"], []))[-1].outcome is None


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], 2, "format 2 is unknown"),
        (["format"], True, "format: expected a whole number, not true or false"),
        (["game"], "snap", "unknown game 'snap'"),
        (["players"], GONE, "the field 'players' is missing"),
        (["players"], ["Ana"], "2 to 3 players, not 1"),
        (["players"], list("abcd"), "2 to 3 players, not 4"),
        (["players", 1], 7, "player 2: expected text"),
        (["rules", "pickup_ends_turn"], True, "unknown house rule 'pickup_ends_turn'"),
        (["rules", "wait_turns"], 4, "'wait_turns' must be a number from 0 to 3, not 4"),
        (["rules", "wait_turns"], True, "'wait_turns' must be a number"),
        (["rules", "instant_win"], 1, "'instant_win' must be true or false"),
        (["Rules"], {}, "'Rules' must be written 'rules'"),
        (["deals"], [], "at least one deal"),
        (["deals", 0, "dealer"], -1, "deal 1: the dealer must be a seat from 0 to 1"),
        (["deals", 0, "deck", 5], GONE, "deal 1: the deck has 51 cards"),
        (["deals", 1, "deck", 5], "1X", "deal 2, deck: '1X' is not a card"),
        (["deals", 1, "deck"], ["AC"] * 52, "deal 2: the deck repeats a card and lacks AD"),
        (["deals", 0, "moves"], [], "deal 1: it is unfinished, yet another deal follows"),
        (["deals", 1, "moves"], ["draw", 5], "deal 2, move 2: expected text"),
        (["deals", 1, "moves"], ["draw", "fold"], "deal 2, move 2 ('fold'): a move of Tonk is"),
        (["deals", 1, "moves"], ["draw", "knock"], "move 2 ('knock'): a knock comes before"),
        (["deals", 1, "moves"], ["knock", "draw"], "move 2 ('draw'): the deal is over"),
        (["shuffle", "salt"], GONE, "shuffle: the field 'salt' is missing"),
        (["shuffle", "salt"], "pepper", "the salt must be a decimal number"),
        (["shuffle", "salt"], "1" * 101, "up to 100 digits"),
        (["shuffle", "secret"], "AB" * 32, "32 bytes in lower-case hex"),
        (["shuffle", "secret"], "ab" * 32, "the commitment is not the SHA-256 of the secret"),
    ],
)
def test_a_bad_record_is_refused_with_its_place_and_cause(path, value, cause):
    assert cause in fault(changed(path, value))


def test_the_dealer_must_move_one_seat_left():
    first = json.loads(TEXT)["deals"][0]["dealer"]
    text = changed(["deals", 1, "dealer"], first, proof=False)
    assert fault(text) == f"deal 2: the dealer must be seat {1 - first}, not {first}"


def test_the_first_dealer_must_be_the_shuffles():
    first = json.loads(TEXT)["deals"][0]["dealer"]
    assert "deal 1: the dealer must be" in fault(changed(["deals", 0, "dealer"], 1 - first))


def test_a_stacked_deck_is_found_out():
    deck = json.loads(TEXT)["deals"][1]["deck"]
    text = changed(["deals", 1, "deck"], [*deck[:50], deck[51], deck[50]])
    assert fault(text) == "deal 2: the deck is not the one that the shuffle gives"


def test_a_key_given_twice_is_refused_with_its_place():
    text = TEXT.replace('"moves"', '"moves":[],"moves"')
    assert fault(text) == "deal 1: 'moves' is given twice; keep one"


def test_a_misspelt_field_does_not_silently_drop_the_proof():
    assert "'shufle'; is it meant for 'shuffle'?" in fault(TEXT.replace("shuffle", "shufle"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1,\n "game": tonk}', "line 2, column 10: this is not JSON"),
        (TEXT[:200], "the JSON breaks off"),
        (TEXT + TEXT, "line 2, column 1: more follows"),
        ("[]", "expected an object, not a list"),
        ('{"format": NaN}', "NaN is not a JSON value"),
        ('{"format": ' + "9" * 5000 + "}", "at most 100 digits"),
        (b'{"game": "\xff"}', "not valid Unicode"),
    ],
    ids=range(7),
)
def test_text_that_is_no_record_is_refused_with_its_cause(text, cause):
    assert cause in fault(text)


def test_the_limit_on_nesting_is_exact_and_ignores_brackets_in_text():
    def nested(depth):
        return changed(["note"], json.loads("[" * (depth - 1) + '"[[\\"["' + "]" * (depth - 1)))

    assert read_record(nested(MOST_NESTING)) == read_record(TEXT)
    assert fault(nested(MOST_NESTING + 1)) == fault("[" * 100_000)


def test_the_limit_on_size_is_exact():
    assert read_record(TEXT.ljust(MOST_CHARACTERS)) == read_record(TEXT)
    assert "at most 4,000,000 characters" in fault(TEXT.ljust(MOST_CHARACTERS + 1))


words = st.text(st.characters(exclude_categories=()), max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=4,
)


@seeded
@given(st.sampled_from([(t, p) for t in TEXTS.values() for p in paths(json.loads(t))]), values)
def test_any_value_in_any_place_gives_a_replay_or_one_short_line(place, value):
    text, path = place
    try:
        assert positions(changed(path, value, text))
    except BadRecord as refusal:
        assert str(refusal).isprintable()
        assert 0 < len(str(refusal)) < 300


@pytest.mark.parametrize(
    ("game", "rule"), [("tunge", "short_stock"), ("tunge", "must_play"), ("tonk", "low_hand_wins")]
)
def test_a_rule_that_the_first_release_does_not_know_is_written_only_when_it_is_on(game, rule):
    assert rule not in random_match(game)[1].rules
    assert random_match(game, **{rule: True})[1].rules[rule] is True
