"""People at a table, who play at random, double-click, click stale buttons, leave and walk off."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.storm.ledger import Ledger, OpenTable
from benchmarks.storm.moves import Receipts
from benchmarks.storm.sights import Sights
from tests.loopback.interaction import Interaction
from tests.loopback.message import Message
from tests.loopback.people import Person
from tests.loopback.places import Channel
from tests.loopback.reading import offers

THINKING_SECONDS = (0.03, 0.15)
PATIENCE_SECONDS = 2
WALK_SECONDS = (3, 90)


@dataclass
class Crowd:
    """What all the players share."""

    ledger: Ledger
    receipts: Receipts
    sights: Sights
    most_deals: int
    most_rounds: int
    daily: bool
    playing: bool = False
    finishing: bool = False
    """Whether they only play out what has been begun."""
    deeds: Counter[str] = field(default_factory=Counter)


@dataclass
class Party:
    """People who play one match after another in a channel of their own. The first leads."""

    game: str
    channel: Channel
    people: list[Person]


class Player(ABC):
    """How a person plays a match. A subclass says how they get to one."""

    def __init__(self, crowd: Crowd, party: Party, person: Person, seed: float) -> None:
        self.party = party
        self.person = person
        self._crowd = crowd
        self._random = random.Random(seed)
        self._old_hands: deque[Message] = deque(maxlen=20)
        self._back_at = 0.0
        self._acted_at = 0.0

    @property
    def walked_off(self) -> bool:
        return time.monotonic() < self._back_at and not self._crowd.finishing

    @property
    def leads(self) -> bool:
        return self.person is self.party.people[0]

    async def play(self) -> None:
        while True:
            await asyncio.sleep(self._random.uniform(*THINKING_SECONDS))
            if self._crowd.playing and (act := self._act()):
                self._acted_at = time.monotonic()
                with suppress(TimeoutError):
                    await act.reply(PATIENCE_SECONDS)

    @abstractmethod
    def _act(self) -> Interaction | None: ...

    def _in_channel(self) -> list[OpenTable]:
        tables = self._crowd.ledger.lately().tables
        return [each for each in tables if each.public and each.channel_id == self.party.channel.id]

    def _in_match(self, table: OpenTable) -> Interaction | None:
        if self.walked_off:
            return None
        if table.seats[self.person.id] == "gone":
            comes_back = self._crowd.finishing or self._chance(0.05)
            return self._press(table.id, "join") or self._slash("join") if comes_back else None
        if (sight := self._crowd.sights.find(self.person, "refresh", table.id)) is None:
            return self._ask_for_hand(table)
        hand = sight.message
        if offers(hand):
            self._old_hands.append(hand)
            return self._mischief(table, hand) or self._move(hand)
        if self._chance(0.5) and (answer := self._press(table.id, "resign")):
            return answer
        if any(id.startswith("next:") for id in hand.buttons.values()):
            return self._press(table.id, "next")
        if time.monotonic() - self._acted_at > PATIENCE_SECONDS and self._chance(0.1):
            return sight.click(self.person)
        return None

    def _ask_for_hand(self, table: OpenTable) -> Interaction:
        if not table.public:
            return self._slash(table.kind)
        return self._press(table.id, "hand") or self._slash("hand")

    def _mischief(self, table: OpenTable, hand: Message) -> Interaction | None:
        """Some of it comes on top of the move, and races with it."""
        if self._crowd.finishing:
            return None
        if self._does("double clicks", 0.1):
            self._move(hand)
        if self._does("stale clicks", 0.05):
            old = self._random.choice(self._old_hands)
            if old.channel.id in self.person.server.chat.channels:
                self._move(old)
        if self._does("hands asked for", 0.03):
            self._ask_for_hand(table)
        if table.public and self._does("tables posted again", 0.02):
            self._slash("table")
        if self._does("remarks in the chat", 0.05):
            self.person.chat(self.party.channel)
        if self._does("leavings", 0.005):
            return self._slash("leave")
        if self._does("walks", 0.008):
            self._back_at = time.monotonic() + self._random.uniform(*WALK_SECONDS)
        return None

    def _move(self, hand: Message) -> Interaction:
        offered = offers(hand)
        # Drawing at every chance would make a match of Tunge endless.
        plays = [offer for offer in offered if offer.move.startswith(("play", "spread", "hit"))]
        offer = self._random.choice(plays if plays and self._chance(0.9) else offered)
        click = offer.take(self.person, hand)
        self._crowd.receipts.clicked(offer, hand.id, click)
        return click

    def _press(self, subject: int, verb: str) -> Interaction | None:
        sight = self._crowd.sights.find(self.person, verb, subject)
        return sight and sight.click(self.person)

    def _slash(self, command: str, **options: object) -> Interaction:
        return self.person.slash(self.party.channel, f"{self.party.game} {command}", **options)

    def _does(self, deed: str, chance: float) -> bool:
        done = self._chance(chance)
        self._crowd.deeds[deed] += done
        return done

    def _chance(self, chance: float) -> bool:
        return self._random.random() < chance
