"""Three people at one table. They choose from what their screens offer."""

import asyncio
import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from tests.loopback.interaction import Interaction
from tests.loopback.message import Message
from tests.loopback.people import Person
from tests.loopback.places import Channel
from tests.loopback.reading import Offer, control, offers
from tests.loopback.server import Loopback, until

SET_UP_SECONDS = 120
_LOW_COUNT = re.compile(r"Knock \((\d|10)\)")

Click = Callable[[], Interaction]


@dataclass
class Move:
    interaction: Interaction
    offer: Offer
    hand_id: int
    unseen: set[int | None]
    """The screens that have yet to show it: other people's hands, and None for the table."""
    seen_after: float = math.inf


@dataclass(eq=False)
class Party:
    game: str
    channel: Channel
    people: list[Person]
    options: dict[str, object]
    screens: dict[int | None, Message] = field(default_factory=dict)
    last: Move | None = None
    seating: asyncio.Task[None] | None = None

    @classmethod
    def arriving(
        cls, server: Loopback, game: str, channel: Channel, people: int, **options: object
    ) -> "Party":
        named = [server.person(name) for name in ("Ana", "Bo", "Cira")[:people]]
        return cls(game, channel, named, {"deals": 20, "clock": 300} | options)

    @property
    def deal(self) -> int:
        found = re.search(r"deal (\d+)/", self.screens[None].text, re.IGNORECASE)
        return int(found[1]) if found else 0

    @property
    def over(self) -> bool:
        return control(self.screens[None], "rematch") is not None

    async def sit_down(self) -> None:
        host, *guests = self.people
        opened = host.slash(self.channel, f"{self.game} start", **self.options)
        lobby = await opened.reply(SET_UP_SECONDS)
        for person, verb in (*((guest, "join") for guest in guests), (host, "start")):
            await person.click(lobby, control(lobby, verb))
        await until(lambda: all(map(self._is_dealt, self.people)), SET_UP_SECONDS)

    def see(self, message: Message) -> None:
        if message.deleted or message.mentions or not message.attachments:
            return
        self.screens[message.viewer_id] = message
        if self.last and message.viewer_id in self.last.unseen:
            self.last.unseen.remove(message.viewer_id)
            if not self.last.unseen:
                self.last.seen_after = time.monotonic() - self.last.interaction.sent_at

    def next_move(self) -> tuple[Person, Offer, Click] | None:
        for person in self.people:
            hand = self.screens[person.id]
            if b'"move:' in hand.layout and (offered := offers(hand)):
                offer = _sensible(offered, hand)
                return person, offer, partial(offer.take, person, hand)
        return None

    def next_deal(self) -> list[Click]:
        hands = [(person, self.screens[person.id]) for person in self.people]
        return [
            partial(person.click, hand, id)
            for person, hand in hands
            if (id := control(hand, "next"))
        ]

    def _is_dealt(self, person: Person) -> bool:
        return person.id in self.screens and bool(control(self.screens[person.id], "refresh"))


def _sensible(offered: list[Offer], hand: Message) -> Offer:
    """The first play, spread or hit; a low knock; else a draw, a pass or the highest discard."""
    if offered[0].move.startswith("discard") or _LOW_COUNT.search(" ".join(hand.buttons)):
        return offered[-1]
    return offered[0]
