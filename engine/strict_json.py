"""JSON that can mean only one thing, within limits, with errors that name their place."""

import json
import re
from collections import Counter
from itertools import accumulate
from typing import Any, NoReturn

from engine.errors import BadRecord

MOST_CHARACTERS = 4_000_000
MOST_NESTING = 20
MOST_DIGITS = 100

# A string ends with its line at the latest, so one missing quote does not turn all else around.
_STRING = re.compile(r'"[^"\n]*"?')
_BRACKET = re.compile(r"[\[\]{}]")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_KINDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "object | null": "an object",
    "null": "null",
}


class _Repeating(dict[str, Any]):
    """An object in which `key` stands more than once."""

    key: str


def load(text: str, first_line: int = 1) -> object:
    if len(text) > MOST_CHARACTERS:
        raise BadRecord(f"a record has at most {MOST_CHARACTERS:,} characters")
    if max(accumulate(nesting_steps(text)), default=0) > MOST_NESTING:
        raise BadRecord(f"a record is nested at most {MOST_NESTING} deep")
    repeats = False

    def make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        if len(plain := dict(pairs)) == len(pairs):
            return plain
        repeats, repeating = True, _Repeating(plain)
        repeating.key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        return repeating

    try:
        value = json.loads(
            text, object_pairs_hook=make_object, parse_int=_whole, parse_constant=_no_number
        )
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise BadRecord(f"line {line}, column {error.colno}: {_cause(error)}") from None
    if repeats:
        _refuse_repeat(value, "")
    return value


def nesting_steps(text: str) -> list[int]:
    """1 for each bracket that opens and -1 for each that closes, outside strings."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    return [_STEPS[bracket] for bracket in _BRACKET.findall(_STRING.sub("", unescaped))]


def reworded(complaint: str) -> str:
    """A complaint of msgspec's about the shape of a record, in a player's words."""
    cause, _, path = complaint.partition(" - at `$")
    if wrong := re.fullmatch(r"Expected `(.*)`, got `(.*)`", cause):
        expected, found = (_KINDS.get(kind, kind) for kind in wrong.groups())
        cause = f"expected {expected}, not {found}"
    elif missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        cause = f"the field {missing[1]!r} is missing"
    return _at(path.rstrip("`"), cause)


def _at(path: str, cause: str) -> str:
    """`.deals[0].moves[2]` becomes `deal 1, move 3`."""
    parts = re.findall(r"\.(\w{1,40})(?:\[(\d+)\])?", path, re.ASCII)
    place = ", ".join(
        f"{'card' if name == 'deck' else name.removesuffix('s')} {int(index) + 1}"
        if index
        else name
        for name, index in parts
    )
    return f"{place}: {cause}" if place else cause


def _refuse_repeat(value: object, path: str) -> None:
    if isinstance(value, _Repeating):
        raise BadRecord(_at(path, f"{value.key[:40]!r} is given twice; keep one"))
    if isinstance(value, dict):
        for key, inner in value.items():
            _refuse_repeat(inner, f"{path}.{key[:40]}")
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            _refuse_repeat(inner, f"{path}[{index}]")


def _cause(error: json.JSONDecodeError) -> str:
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return "the JSON breaks off before the record ends"
    if error.msg == "Extra data":
        return "more follows the JSON value; a record is one object, and each begins a new line"
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return f"this is not JSON ({cause}, at {error.doc[error.pos]!r})"


def _whole(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise BadRecord(f"a number has at most {MOST_DIGITS} digits")
    return int(digits)


def _no_number(name: str) -> NoReturn:
    raise BadRecord(f"{name} is not a JSON value")
