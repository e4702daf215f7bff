"""Seeded trouble, all off until a test turns it on."""

import asyncio
import random
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.loopback.traffic import CHANNEL_KINDS, INTERACTION_KINDS, WEBHOOK_KINDS

LATENCY = (0.1, 0.4)
SILENCE = "silence"

# Where each code can be met, for a rule that names no kind of request.
KINDS_OF_CODE = {
    50027: WEBHOOK_KINDS,
    10015: WEBHOOK_KINDS,
    10008: {"channel_edit", "channel_delete", "token_edit", "token_delete"},
    10003: CHANNEL_KINDS,
    30046: {"channel_edit"},
    50083: {"channel_edit", "token_edit"},
    160005: {"channel_create"},
    50001: CHANNEL_KINDS,
    50013: {"channel_create", "channel_edit"},
}


class Plan(NamedTuple):
    """What befalls one request."""

    delay: float = 0
    code: int | None = None
    before: int | None = None  # a status, given instead of applying the request
    after: int | None = None  # a status, given although the request was applied


@dataclass(eq=False)
class Rule:
    code: int
    kinds: set
    channel_id: int | None
    times: int | None
    hits: int = 0

    def lift(self):
        self.times = self.hits


@dataclass
class Faults:
    """Each chance is for one request of `kinds`, and may be changed at any time."""

    seed: int = 0
    latency: tuple | None = None  # of every round trip, in seconds; `calm` leaves it
    rate_limit: float = 0
    fail_before: float = 0
    fail_after: float = 0
    delay: float = 0
    delay_seconds: tuple = (0, 0.5)
    retry_after: float = 0.05
    statuses: tuple = (500, 502, 503)
    kinds: frozenset = CHANNEL_KINDS | INTERACTION_KINDS
    rules: list = field(default_factory=list)

    def __post_init__(self):
        self._random = random.Random(self.seed)
        self._distance = random.Random(f"latency {self.seed}")
        self.outage = None
        self.recovered = asyncio.Event()

    def down(self, answer=503):
        """Every request gets this status until `up`, or with SILENCE gets no answer at all."""
        self.outage = answer
        self.recovered.clear()

    def up(self):
        self.outage = None
        self.recovered.set()

    def round_trip(self):
        return self._distance.uniform(*self.latency) if self.latency else 0

    def refuse(self, code, *, kind=None, channel=None, times=1):
        """Answers with an error code and changes nothing; `times=None` stands until lifted."""
        rule = Rule(code, {kind} if kind else KINDS_OF_CODE[code], channel and channel.id, times)
        self.rules.append(rule)
        return rule

    def calm(self):
        self.rate_limit = self.fail_before = self.fail_after = self.delay = 0
        self.rules.clear()
        self.up()

    def plan(self, request):
        if self.outage:
            return Plan(before=self.outage)
        self.rules = [rule for rule in self.rules if rule.hits != rule.times]
        for rule in self.rules:
            if request.kind in rule.kinds and rule.channel_id in (None, request.channel_id):
                rule.hits += 1
                return Plan(code=rule.code)
        if request.kind not in self.kinds:
            return Plan()
        delay = self._random.uniform(*self.delay_seconds) if self._happens(self.delay) else 0
        if self._happens(self.rate_limit):
            return Plan(delay, before=429)
        if self._happens(self.fail_before):
            return Plan(delay, before=self._random.choice(self.statuses))
        if self._happens(self.fail_after):
            return Plan(delay, after=self._random.choice(self.statuses))
        return Plan(delay)

    def _happens(self, chance):
        return chance > 0 and self._random.random() < chance
