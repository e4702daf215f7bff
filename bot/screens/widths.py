"""Estimates how wide text is on a phone, so that a list can keep to one line for each person."""

import re
import unicodedata

PHONE = 272
"""The pixels that a message without a frame has, on a screen 360 wide."""

_THIN = frozenset("ijl.,:;'!· ")
_NARROW = frozenset("rtfI()-")
_BROAD = frozenset("mwMWæÆœŒ@%&…—шщжюмыфШЩЖЮМЫФљњЉЊ")
_NUMBERED = re.compile(r" \(\d+\)$")


def width(text: str) -> float:
    """In pixels, erring on the wide side."""
    return sum(map(_letter, text))


def fitted(name: str, room: float) -> str:
    """The name, cut short if it is wider than this. The "(2)" of a namesake stays."""
    if width(name) <= room:
        return name
    suffix = numbered[0] if (numbered := _NUMBERED.search(name)) else ""
    name, end = name.removesuffix(suffix), "…" + suffix
    while len(name) > 1 and width(name + end) > room:
        name = name[:-1]
    return name.rstrip(" \u200d") + end


def _letter(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if letter in _THIN:
        return 4.7
    if letter in _NARROW:
        return 7
    if letter in _BROAD:
        return 17
    if letter > "\u052f" and letter != "−":  # Past the Latin, Greek and Cyrillic letters.
        # A ligature can be as wide as the words that it stands for.
        return 22 * len(unicodedata.normalize("NFKC", letter))
    return 12.5 if letter.isupper() else 10
