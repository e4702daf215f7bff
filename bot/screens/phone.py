"""How tall a message is on a phone 360 pixels wide, so that a screen can keep to its room.

These are estimates, from the demo's font and spacing. The browser tests measure the real thing.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.pictures.layouts import HEIGHT
from bot.pictures.picture import WIDTH as PICTURE_WIDTH
from bot.screens import widths
from bot.screens.look import preferences
from bot.screens.parts import Component, ComponentType, Part, Shown
from bot.screens.text import small

WIDTH, FRAMED_WIDTH = widths.PHONE, 235
_FRAME, _GAP, _ROW, _BUTTON_EDGES = 42, 8, 40, 24
_COUNTDOWN = re.compile(r"<t:\d+:R>")
_HEADING = re.compile("^-?#+ ")
_UNSEEN = re.compile(r"\*\*|\\")
_LINE_SPACING = 1.375
_EM = 17.8
"""What `widths.width`, which errs on the wide side, gives for one em of usual text."""


def height(parts: Iterable[Part], width: int = WIDTH) -> float:
    """In pixels, without the lines that Discord puts above a message."""
    total = 0.0
    for part in filter(None, parts):
        if isinstance(part, str):
            total += _text_height(part, width)
        elif isinstance(part, dict):
            total += _component_height(part, width)
        elif isinstance(part, Shown) and not preferences().text_only:
            total += _picture_height(width)
    return total


def framed_height(parts: Iterable[Part]) -> float:
    return _FRAME + height(parts, FRAMED_WIDTH)


def pictured_if_room(parts: list[Part], room: int) -> list[Part]:
    """The parts of a frame, without their pictures if it would be too tall with them."""
    if framed_height(parts) <= room:
        return parts
    return [part for part in parts if not isinstance(part, Shown)]


@lru_cache(maxsize=4096)
def lines(line: str, width: int = WIDTH) -> int:
    """How many lines one line of text wraps onto."""
    words = _COUNTDOWN.sub("in 50 seconds", _HEADING.sub("", line)).split(" ")
    return _wrapped(map(_width, words), _width(" "), width / _size(line))


def recap(kept: list[str], events: list[str], room: float, width: int = WIDTH) -> list[str]:
    """Things that happened, oldest first and in small print, in the room that there is.

    Each has a line if they fit. If not they run together, and then the oldest events go.
    """
    told = [small(line) for line in kept + events]
    for dropped in range(max(len(events) - 1, 1)):
        if not told or height(told, width) <= room:
            break
        told = [small(" › ".join(kept + ["…"] * bool(dropped) + events[dropped:]))]
    return told


def button_lines(buttons: Iterable[Component], width: int = WIDTH) -> int:
    sizes = [_BUTTON_EDGES + _width(each["label"]) * 14.2 for each in buttons]
    return _wrapped(sizes, _GAP, width)


def _component_height(part: Component, width: int) -> float:
    match part["type"]:
        case ComponentType.ROW if part["components"][0]["type"] == ComponentType.BUTTON:
            return _ROW * button_lines(part["components"], width)
        case ComponentType.ROW:
            return _ROW + _GAP
        case ComponentType.CONTAINER:
            return framed_height(part["components"])
        case ComponentType.TEXT:
            return _text_height(part["content"], width)
        case ComponentType.GALLERY:
            return _picture_height(width)
    return 2 * _GAP


def _picture_height(width: int) -> float:
    return width * HEIGHT / PICTURE_WIDTH + _GAP


@lru_cache(maxsize=4096)
def _text_height(text: str, width: int) -> float:
    return sum([lines(line, width) * _size(line) for line in text.split("\n")]) * _LINE_SPACING


def _size(line: str) -> int:
    return 14 if line.startswith("-# ") else 21 if line.startswith("## ") else 16


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    """In ems."""
    return widths.width(_UNSEEN.sub("", text)) / _EM


def _wrapped(sizes: Iterable[float], gap: float, room: float) -> int:
    """How many lines things of these widths take."""
    taken, left = 0, 0.0
    for width in sizes:
        if width > left:
            taken, left = taken + 1, room
        left -= width + gap
    return taken
