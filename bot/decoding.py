"""Text in whichever encoding an editor saved it: UTF-8, UTF-16, UTF-32 or cp1252."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

_TELLING_BYTES = 4
# The UTF-32 marks come first, since one of them begins with a UTF-16 mark.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A byte that is not UTF-8 arrives as a lone surrogate, and is then read as cp1252.
_CP1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def decode(data: bytes) -> str:
    return "".join(decode_pieces([data]))


def decode_pieces(pieces: Iterable[bytes]) -> Iterator[str]:
    """The text of each piece as it arrives. A character may be split between two pieces."""
    pieces = iter(pieces)
    head = b""
    for piece in pieces:
        head += piece
        if len(head) >= _TELLING_BYTES or head.endswith(b"\n"):
            break
    encoding = _encoding(head)
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for piece in chain([head], pieces):
        yield _mended(decoder.decode(piece))
    yield _mended(decoder.decode(b"", final=True))


def _mended(text: str) -> str:
    return text.translate(_CP1252) if not text.isascii() and _NOT_UTF8.search(text) else text


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # Records and settings begin with ASCII, so UTF-16 without a mark shows by its zero bytes.
    zeros = [byte == 0 for byte in head[:2]]
    if zeros == [False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False] else "utf-8-sig"
