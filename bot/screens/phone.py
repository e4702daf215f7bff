"""How tall a message is on a phone 360 pixels wide, so that a screen can keep to its room.

These are estimates, from the demo's font and spacing. The browser tests measure the real thing.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.pictures.layouts import HEIGHT
from bot.pictures.picture import WIDTH as PICTURE_WIDTH
from bot.screens import widths
from bot.screens.parts import Component, ComponentType, Part, Screen, Shown, screen
from bot.screens.text import small

WIDTH, FRAMED_WIDTH = widths.PHONE, 235
_FRAME, _GAP, _ROW, _BUTTON_EDGES = 42, 8, 40, 24
_COUNTDOWN = re.compile(r"<t:\d+:R>")
_UNSEEN = re.compile(r"\*\*|\\")
_LINE_SPACING = 1.375
_EM = 17.8
"""What `widths.width`, which errs on the wide side, gives for one em of usual text."""


def height(shown: Screen) -> float:
    """In pixels, without the lines that Discord puts above a message."""
    return _height(shown.components, WIDTH)


def pictured_if_room(parts: list[Part], room: int) -> list[Part]:
    """The parts of a frame, without their pictures if it would be too tall with them."""
    if height(screen(*parts)) <= room:
        return parts
    return [part for part in parts if not isinstance(part, Shown)]


def text_height(text: Iterable[str], width: int = WIDTH) -> float:
    return sum([_line_height(line, width) for line in text])


@lru_cache(maxsize=4096)
def lines(line: str, width: int = WIDTH) -> int:
    """How many lines one line of text wraps onto."""
    size, text = _size(line), _COUNTDOWN.sub("in 50 seconds", re.sub("^-?#+ ", "", line))
    return _wrapped((_width(word) * size for word in text.split(" ")), _width(" ") * size, width)


def recap(kept: list[str], events: list[str], room: float, width: int = WIDTH) -> list[str]:
    """Things that happened, oldest first and in small print, in the room that there is.

    Each has a line if they fit. If not they run together, and then the oldest events go.
    """
    told = [small(line) for line in kept + events]
    for dropped in range(max(len(events) - 1, 1)):
        if text_height(told, width) > room and told:
            told = [small(" › ".join(kept + ["…"] * bool(dropped) + events[dropped:]))]
    return told


def button_lines(buttons: Iterable[Component], width: int = WIDTH) -> int:
    sizes = (_BUTTON_EDGES + _width(each["label"]) * 14.2 for each in buttons)
    return _wrapped(sizes, _GAP, width)


def _height(components: Sequence[Component], width: int) -> float:
    total = 0.0
    for each in components:
        match each["type"]:
            case ComponentType.CONTAINER:
                total += _FRAME + _height(each["components"], FRAMED_WIDTH)
            case ComponentType.TEXT:
                total += text_height(each["content"].split("\n"), width)
            case ComponentType.GALLERY:
                total += width * HEIGHT / PICTURE_WIDTH + _GAP
            case ComponentType.ROW if each["components"][0]["type"] == ComponentType.BUTTON:
                total += _ROW * button_lines(each["components"], width)
            case ComponentType.ROW:
                total += _ROW + _GAP
            case _:
                total += 2 * _GAP
    return total


@lru_cache(maxsize=4096)
def _line_height(line: str, width: int) -> float:
    return lines(line, width) * _size(line) * _LINE_SPACING


def _size(line: str) -> int:
    return 14 if line.startswith("-# ") else 21 if line.startswith("## ") else 16


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    """In ems."""
    return widths.width(_UNSEEN.sub("", text)) / _EM


def _wrapped(sizes: Iterable[float], gap: float, room: int) -> int:
    """How many lines things of these widths take."""
    taken, left = 0, 0.0
    for width in sizes:
        if width > left:
            taken, left = taken + 1, room
        left -= width + gap
    return taken
