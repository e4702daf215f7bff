"""People who play at random, double-click, click stale buttons, leave and walk off."""

import asyncio
import random
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.storm.ledger import Glance, Ledger
from benchmarks.storm.moves import Receipts
from bot.tables.lobby import default_options
from db.values import ServerSettings
from engine.games import GAMES
from tests.loopback.interaction import Interaction
from tests.loopback.message import Message
from tests.loopback.people import Person
from tests.loopback.places import Channel
from tests.loopback.reading import control, offers, table_of

THINKING_SECONDS = (0.02, 0.1)
PATIENCE_SECONDS = 2
WALK_SECONDS = (3, 60)


@dataclass
class Crowd:
    """What all the players share."""

    ledger: Ledger
    receipts: Receipts
    most_deals: int
    playing: bool = False
    finishing: bool = False
    """Whether they only play out the matches that are open."""
    deeds: Counter[str] = field(default_factory=Counter)


@dataclass
class Party:
    """People who play one match after another in a channel of their own."""

    game: str
    channel: Channel
    size: int

    @property
    def free_seats(self) -> int:
        game = GAMES[self.game]
        return game.players(default_options(game, ServerSettings()).rules)[-1] - self.size


class Player:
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

    async def play(self, *, opens: bool) -> None:
        while True:
            await asyncio.sleep(self._random.uniform(*THINKING_SECONDS))
            if self._crowd.playing and (act := self._act(opens)):
                self._acted_at = time.monotonic()
                with suppress(TimeoutError):
                    await act.reply(PATIENCE_SECONDS)

    def _act(self, opens: bool) -> Interaction | None:
        table = self._crowd.ledger.newest(self.party.channel.id)
        if table is None or table.over:
            self._back_at = 0
            return self._open(table) if opens and not self._crowd.finishing else None
        if self.walked_off:
            return None
        seats = self._crowd.ledger.seats(table.id)
        if not table.number:
            return self._in_lobby(table, list(seats))
        if self.person.id not in seats:
            return None
        if seats[self.person.id] == "gone":
            return self._slash("join") if self._crowd.finishing or self._chance(0.05) else None
        return self._in_match(table)

    def _open(self, last: Glance | None) -> Interaction:
        if last and (result := self._find(last, "rematch")) and self._chance(0.3):
            return self._click(result, "rematch")
        return self._slash(
            "start",
            deals=self._random.randint(1, self._crowd.most_deals),
            computers=self._random.randint(int(self.party.size == 1), self.party.free_seats),
            level=self._random.choice(["easy", "normal"]),
            clock=30,
        )

    def _in_lobby(self, table: Glance, seated: list[int]) -> Interaction | None:
        if self.person.id not in seated:
            return self._press(table, "join", or_else="join")
        if seated[0] == self.person.id and len(seated) == self.party.size:
            return self._press(table, "start", or_else="table")
        return None

    def _in_match(self, table: Glance) -> Interaction | None:
        hand = self._find(table, "refresh")
        if hand is None:
            return self._press(table, "hand", or_else="hand")
        if offers(hand):
            self._old_hands.append(hand)
            return self._mischief(table, hand) or self._move(hand)
        if control(hand, "next"):
            return self._click(hand, "next")
        if time.monotonic() - self._acted_at > PATIENCE_SECONDS and self._chance(0.05):
            return self._click(hand, "refresh")
        return None

    def _mischief(self, table: Glance, hand: Message) -> Interaction | None:
        """Some of it comes on top of the move, and races with it."""
        if self._crowd.finishing:
            return None
        if self._does("double clicks", 0.1):
            self._move(hand)
        if self._does("stale clicks", 0.05):
            old = self._random.choice(self._old_hands)
            if old.channel is self.party.channel:
                self._move(old)
        if self._does("hands asked for", 0.03):
            self._press(table, "hand", or_else="hand")
        if self._does("tables posted again", 0.02):
            self._slash("table")
        if self._does("leavings", 0.005):
            return self._slash("leave")
        if self._does("walks", 0.003):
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

    def _press(self, table: Glance, verb: str, or_else: str) -> Interaction:
        message = self._find(table, verb)
        return self._click(message, verb) if message else self._slash(or_else)

    def _click(self, message: Message, verb: str) -> Interaction:
        return self.person.click(message, control(message, verb))

    def _find(self, table: Glance, verb: str) -> Message | None:
        recent = reversed(self.person.sees(self.party.channel)[-8:])
        about_it = (each for each in recent if b"%d" % table.id in each.layout)
        return next((m for m in about_it if control(m, verb) and table_of(m) == table.id), None)

    def _slash(self, command: str, **options: object) -> Interaction:
        return self.person.slash(self.party.channel, f"{self.party.game} {command}", **options)

    def _does(self, deed: str, chance: float) -> bool:
        done = self._chance(chance)
        self._crowd.deeds[deed] += done
        return done

    def _chance(self, chance: float) -> bool:
        return self._random.random() < chance
