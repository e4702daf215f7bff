"""The records in a file or on standard input, each answered in turn."""

import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from bot.decoding import decode_pieces
from engine.errors import BadRecord
from engine.record import Record, read_record
from engine.strict_json import MOST_CHARACTERS, nesting_steps

MOST_LINES = 200_000
MOST_SKIPPED = 16 * MOST_CHARACTERS
_PIECE = 65_536

_TOO_BIG = f"a record has at most {MOST_CHARACTERS:,} characters and {MOST_LINES:,} lines"
_IN_A_PIPE = "; in a pipe a record is one line, or begins with { on a line of its own"
_OPENING_FENCE = re.compile(r"^\s*(`+|~{3,}) ?\w*\s*(?=\{|$)")
_INSIDE_A_RECORD = re.compile(r'["}\],:]|\{\s*"(dealer|deck|moves|commitment|secret|salt)"')


def in_words(number: int, error: BadRecord) -> str:
    return f"record {number}: {error}"


def answer_each(
    name: str,
    answer: Callable[[int, Record], Iterable[str]],
    refuse: Callable[[int, BadRecord], str] = in_words,
) -> int:
    """Print the lines that answer or refuse each record, and return the exit status."""
    try:
        file = _open(name)
    except OSError as error:
        print(f"Cannot read {name!r}: {error.strerror}.", file=sys.stderr)
        return 1
    status = 0
    with file:
        live = not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        pieces = iter(partial(file.read, _PIECE), b"")
        for number, record in enumerate(records(pieces, live=live), 1):
            try:
                if isinstance(record, BadRecord):
                    raise record
                for line in answer(number, record):
                    print(line)
            except BadRecord as error:
                print(refuse(number, error))
                status = 1
            sys.stdout.flush()
    return status


def _open(name: str) -> io.FileIO:
    """Unbuffered, so that a read gives what has arrived and does not wait for more."""
    return io.FileIO(0, closefd=False) if name == "-" else Path(name).open("rb", buffering=0)


def records(pieces: Iterable[bytes], *, live: bool = False) -> Iterator[Record | BadRecord]:
    """Each record or what is wrong with it. A `live` input may be endless, or await its answer."""
    draft = None
    last_used = 0
    for number, line in _numbered(_lines(pieces)):
        if draft and line and not draft.goes_on_with(line):
            yield from draft.read()
            draft = None
        if draft is None and not line:
            if number - last_used > MOST_LINES:
                yield BadRecord(f"over {MOST_LINES:,} lines are blank; the rest is not read")
                return
            continue
        draft, last_used = draft or _Draft(number, line), number
        was_too_big = draft.too_big
        draft.add(line)
        if draft.too_big and not was_too_big:
            if live and draft.is_indented:
                yield BadRecord(f"{_TOO_BIG}; the rest is not read")
                return
            yield BadRecord(_TOO_BIG)
        # Waiting to see whether the next line goes on would leave a broken line unanswered.
        if draft.is_whole or (live and not draft.is_indented):
            yield from draft.read("" if draft.is_whole else _IN_A_PIPE)
            draft = None
    if draft:
        yield from draft.read()
    if not last_used:
        yield BadRecord("the input is empty")


@dataclass
class _Draft:
    """The lines of one record. Layout marks where a broken one ends, since its brackets cannot."""

    first_number: int
    first: str
    lines: list[str] = field(default_factory=list)
    size: int = 0
    depth: int = 0
    too_big: bool = False
    is_whole: bool = False
    is_flush: bool = True
    """No line so far is deeper than the first."""

    def __post_init__(self) -> None:
        self.margin = _margin(self.first)
        self.is_indented = self.first.strip() == "{"

    def goes_on_with(self, line: str) -> bool:
        text = line.lstrip()
        if _margin(line) > self.margin or _INSIDE_A_RECORD.match(text):
            return True
        starts_a_record = text.startswith("{") and '"format"' in text
        return self.is_indented and self.is_flush and not starts_a_record

    def add(self, line: str) -> None:
        self.size += len(line) + bool(self.lines)
        self.too_big = self.size > MOST_CHARACTERS or len(self.lines) >= MOST_LINES
        if not self.too_big:
            self.lines.append(line)
        if line:
            deeper = _margin(line) > self.margin
            self.depth += sum(nesting_steps(line))
            self.is_flush &= not deeper
            self.is_whole = self.depth <= 0 and not (self.is_indented and deeper)

    def read(self, advice: str = "") -> Iterator[Record | BadRecord]:
        """The record or its fault. One that is too big gives nothing: it was refused earlier."""
        if not self.too_big:
            try:
                yield read_record("\n".join(self.lines).rstrip(), first_line=self.first_number)
            except BadRecord as error:
                yield BadRecord(f"{error}{advice}")


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Blank lines and code fences come empty, and files that were joined end to end come apart."""
    for number, line in enumerate(lines, 1):
        if len(line) <= MOST_CHARACTERS:
            line = _OPENING_FENCE.sub("", line.lstrip("\ufeff")).rstrip().rstrip("`").rstrip()
        if line in ("}{", "}\ufeff{"):
            yield from ((number, "}"), (number, "{"))
        else:
            yield number, line


def _lines(pieces: Iterable[bytes]) -> Iterator[str]:
    """A line past the limit is given at once, cut short. One past `MOST_SKIPPED` ends the input."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    parts: list[str] = []
    size = 0
    for text in decode_pieces(pieces):
        for part in io.StringIO(newlines.decode(text)):
            ends = part.endswith("\n")
            if size <= MOST_CHARACTERS:
                parts.append(part.removesuffix("\n"))
            size += len(part) - ends
            if parts and (ends or size > MOST_CHARACTERS):
                yield "".join(parts)
                parts = []
            if ends:
                size = 0
        if size > MOST_SKIPPED:
            return
    yield "".join(parts)
