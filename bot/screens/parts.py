"""A message in Discord's Components V2, built from small parts."""

import dataclasses
import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any

from msgspec import Struct

from bot.pictures import Picture
from bot.screens.controls import Control
from bot.screens.look import preferences
from bot.screens.text import shortened

MOST_OPTIONS = 25
MOST_IN_A_ROW = 5

Component = dict[str, Any]


class ComponentType(IntEnum):
    """Discord's numbers for the types of component."""

    ROW = 1
    BUTTON = 2
    SELECT = 3
    MEMBER_SELECT = 5
    CHANNEL_SELECT = 8
    SECTION = 9
    TEXT = 10
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17


class Style(IntEnum):
    """Discord's numbers for a button's colour."""

    MAIN = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


class Colour(IntEnum):
    """The colour of the stripe beside a message."""

    CALM = 0x5865F2
    FELT = 0x1F8B4C
    YOUR_TURN = 0xF1C40F
    OVER = 0x95A5A6


class File(Struct, frozen=True):
    """A file to download, attached to a message."""

    filename: str
    content: bytes


class Screen(Struct, frozen=True):
    """A whole message, ready to send."""

    components: list[Component]
    attached: tuple[Picture | File, ...] = ()
    content: str = ""
    """Plain text, for a message that has only rows of buttons besides."""
    mentions: tuple[int, ...] = ()
    """The people whom it may notify."""


class Shown(Struct, frozen=True):
    """A picture in a message, with its text for those who cannot see it."""

    picture: Picture
    alt: str


Part = str | Component | Shown | File | None
"""Strings in a row become the lines of one text. None and "" are left out."""
DIVIDER: Component = {"type": ComponentType.SEPARATOR}

AS_TEXT = "\ufe0e"
"""Without it, many fonts draw ♠ and ♣ as emoji, which vanish on a dark theme."""

_IN_A_BLOCK = re.compile(r"> |- |\d+\. ")


def screen(
    *parts: Part,
    colour: Colour | None = Colour.CALM,
    below: Sequence[Component] = (),
) -> Screen:
    """The parts in a frame with a coloured edge, and some rows below it.

    The frame costs a seventh of a phone's width. With no colour, it is left out.
    """
    inside: list[Component] = []
    attached: list[Picture | File] = []
    for part in _with_lines_joined(parts):
        if isinstance(part, str):
            inside.append({"type": ComponentType.TEXT, "content": _legible(part)})
        elif isinstance(part, Shown):
            attached.append(_in_chosen_colours(part.picture))
            item = {"media": _url(attached[-1]), "description": shortened(part.alt, 1024)}
            inside.append({"type": ComponentType.GALLERY, "items": [item]})
        elif isinstance(part, File):
            attached.append(part)
            inside.append({"type": ComponentType.FILE, "file": _url(part)})
        else:
            inside.append(part)
    container = {"type": ComponentType.CONTAINER, "accent_color": colour, "components": inside}
    return Screen([*([container] if colour else inside), *below], tuple(attached))


def mention(text: str, user_ids: Iterable[int], *buttons: Component | None) -> Screen:
    """A plain message, whose text names each of these people as `<@id>` and so notifies them.

    It cannot be a `screen`, since the push notification of such a message is blank.
    """
    return Screen(rows(*buttons), content=_legible(text), mentions=tuple(user_ids))


def button(
    label: str, id: Control, style: Style = Style.PLAIN, *, enabled: bool = True
) -> Component:
    made = {
        "type": ComponentType.BUTTON,
        "style": style,
        "label": _label(label, 80),
        "custom_id": str(id),
    }
    return made if enabled else made | {"disabled": True}


def rows(*buttons: Component | None, most: int = MOST_IN_A_ROW) -> list[Component]:
    return [_row(*some) for some in chunks(list(filter(None, buttons)), most)]


def beside(text: str, accessory: Component) -> Component:
    """Text with a button at its side."""
    content = {"type": ComponentType.TEXT, "content": _legible(text)}
    return {"type": ComponentType.SECTION, "components": [content], "accessory": accessory}


def option(label: str, value: object, detail: str = "", *, chosen: bool = False) -> Component:
    made: Component = {"label": _label(label, 100), "value": str(value)}
    if detail:
        made["description"] = _label(detail, 100)
    if chosen:
        made["default"] = True
    return made


def select(
    prompt: str, id: Control, options: Iterable[Component], *, many: bool = False
) -> Component:
    listed = list(options)
    prompt = _legible(prompt)
    made = {
        "type": ComponentType.SELECT,
        "custom_id": str(id),
        "placeholder": prompt,
        "options": listed,
    }
    return _row(made | {"min_values": 0, "max_values": len(listed)} if many else made)


def member_select(prompt: str, id: Control) -> Component:
    return _row({"type": ComponentType.MEMBER_SELECT, "custom_id": str(id), "placeholder": prompt})


def channel_select(
    prompt: str, id: Control, chosen: Sequence[int], *, to_post_in: bool = False
) -> Component:
    """Any channels in which games can be played, or else at most one that takes a message."""
    text, voice, announcements, forum = 0, 2, 5, 15
    return _row(
        {
            "type": ComponentType.CHANNEL_SELECT,
            "custom_id": str(id),
            "placeholder": prompt,
            "channel_types": [text, voice, announcements, *([] if to_post_in else [forum])],
            "min_values": 0,
            "max_values": 1 if to_post_in else MOST_OPTIONS,
            "default_values": [{"id": str(channel), "type": "channel"} for channel in chosen],
        }
    )


def chunks(items: Sequence[Any], most: int) -> list[Sequence[Any]]:
    """As few chunks as will do, of even size."""
    if not items:
        return []
    size = -(-len(items) // -(-len(items) // most))
    return [items[first : first + size] for first in range(0, len(items), size)]


def _with_lines_joined(parts: Iterable[Part]) -> list[str | Component | Shown | File]:
    """Markdown would take a plain line after a quote or a list for a part of it, so that splits."""
    joined: list[str | Component | Shown | File] = []
    was_in_a_block = None
    for part in filter(None, parts):
        if isinstance(part, str):
            in_a_block = _IN_A_BLOCK.match(part)
            if joined and isinstance(joined[-1], str) and (in_a_block or not was_in_a_block):
                part = f"{joined.pop()}\n{part}"
            was_in_a_block = in_a_block
        elif isinstance(part, Shown) and preferences().text_only:
            continue
        joined.append(part)
    return joined


def _legible(text: str) -> str:
    return text.replace("♠", "♠" + AS_TEXT).replace("♣", "♣" + AS_TEXT)


@lru_cache(maxsize=1024)
def _label(text: str, most: int) -> str:
    return shortened(_legible(text), most)


def _row(*components: Component) -> Component:
    return {"type": ComponentType.ROW, "components": list(components)}


def _url(attached: Picture | File) -> dict[str, str]:
    return {"url": f"attachment://{attached.filename}"}


def _in_chosen_colours(picture: Any) -> Picture:
    if preferences().four_colour and hasattr(picture, "four_colour"):
        picture = dataclasses.replace(picture, four_colour=True)
    coloured: Picture = picture
    return coloured
