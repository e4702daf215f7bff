"""What the bot's own messages say: the table that each is about, and the moves on offer."""

import re
from typing import NamedTuple

from tests.loopback.components import walk

_TABLE_ID = re.compile(r":(\d{17,})")
_MOMENT = re.compile(r"<t:\d+")


class Offer(NamedTuple):
    table_id: int
    number: int
    move: str
    custom_id: str

    def take(self, person, message):
        if self.custom_id in message.selects:
            return person.select(message, self.custom_id, [self.move])
        return person.click(message, self.custom_id)


def offers(message):
    found = []
    for control in message.controls:
        verb, *arguments = control["custom_id"].split(":")
        if verb == "move":
            table_id, number, move, _ = arguments
            moves = [move] if move else [option["value"] for option in control["options"]]
            found += [Offer(int(table_id), int(number), m, control["custom_id"]) for m in moves]
    return found


def table_of(message):
    """The id of the table that its controls name, if they name one."""
    found = _TABLE_ID.search(" ".join(control["custom_id"] for control in message.controls))
    return found and int(found[1])


def control(message, *verbs):
    """The id of its first button with one of these verbs, or None. Labels change more often."""
    return next((id for id in message.buttons.values() if id.partition(":")[0] in verbs), None)


def hand_of(person, channel):
    return next((m for m in reversed(person.sees(channel)) if control(m, "refresh")), None)


def shows(message, screen):
    """Whether it has the screen's text, controls and pictures.

    A warning may stand above the text, and a restart moves deadlines.
    """
    has, wanted = substance(message.parts), substance(walk(screen.components))
    pictures = {picture.filename for picture in screen.attached}
    same_words = has[1:] == wanted[1:] and "".join(has[:1]).endswith(wanted[0])
    return same_words and pictures == set(message.files)


def substance(parts):
    """The texts and the ids of controls, without their countdowns."""
    words = (part.get("content") or part.get("custom_id") for part in parts)
    return [_MOMENT.sub("", each) for each in words if each]
