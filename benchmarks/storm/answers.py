"""Every interaction is answered once and in time, unless a kill or an outage prevents it."""

import time
from collections.abc import Iterator, Sequence

from benchmarks.storm.outages import Outage
from tests.loopback.server import Loopback
from tests.loopback.traffic import Request

CHANNEL_GONE = 10003


class Answers:
    def __init__(self, server: Loopback, outages: Sequence[Outage]) -> None:
        self.missed: list[str] = []
        self._server = server
        self._outages = outages
        self._struck: set[int] = set()
        self._kills: list[float] = []

    def heard(self, request: Request) -> None:
        if request.kind == "callback" and (request.status >= 429 or request.code == CHANNEL_GONE):
            self._struck.add(int(request.params["interaction"]))

    def killed(self) -> None:
        self._kills.append(time.monotonic())
        self._note_missed()

    def faults(self) -> Iterator[str]:
        self._note_missed()
        yield from self._server.violations
        yield from self.missed

    def _note_missed(self) -> None:
        tokens = self._server.tokens
        while tokens.unanswered:
            act = tokens.unanswered.popleft()
            killed = any(0 <= kill - act.sent_at < tokens.answer_within for kill in self._kills)
            stopped = any(
                each.kind in ("banned", "suspended")
                and each.began - tokens.answer_within < act.sent_at < each.ended
                for each in self._outages
            )
            if not (killed or stopped or act.id in self._struck):
                self.missed.append(f"no answer to {act.data}")
