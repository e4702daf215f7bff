"""Where a person would find a control: on the latest message that they can see with it."""

import re
from typing import NamedTuple

from tests.loopback.interaction import Interaction
from tests.loopback.message import Message
from tests.loopback.people import Person
from tests.loopback.server import Loopback

_SUBJECT = re.compile(r"([\w-]+):(?:\w+:)??(\d{17,})")
"""A control's verb, and the id of the table or the night that it is about."""


class Sight(NamedTuple):
    message: Message
    custom_id: str

    def click(self, person: Person) -> Interaction:
        return person.click(self.message, self.custom_id)


class Sights:
    def __init__(self, server: Loopback) -> None:
        self._server = server
        self._latest: dict[tuple[int | None, str, int], int] = {}

    def saw(self, message: Message) -> None:
        for verb, subject in () if message.deleted else _controls(message):
            key = message.viewer_id, verb, subject
            known = self._server.chat.get(self._latest.get(key))
            if not (known and known.id > message.id and (verb, subject) in _controls(known)):
                self._latest[key] = message.id

    def find(self, person: Person, verb: str, subject: int) -> Sight | None:
        for viewer_id in (person.id, None):
            message = self._server.chat.get(self._latest.get((viewer_id, verb, subject)))
            if message and (custom_id := _controls(message).get((verb, subject))):
                return Sight(message, custom_id)
        return None


def _controls(message: Message) -> dict[tuple[str, int], str]:
    found = (_SUBJECT.match(control["custom_id"]) for control in message.controls)
    return {(each[1], int(each[2])): each.string for each in found if each}
