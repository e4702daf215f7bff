"""The loop that brings one thing in Discord to what it should be, a request at a time."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from msgspec import Struct

from bot.delivery.errors import Undelivered
from bot.delivery.pacer import Priority, Ticket
from bot.delivery.reply import note_lost_answer
from bot.delivery.requests import Route
from bot.delivery.sender import Sender

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1, 8

log = logging.getLogger(__name__)


class State(Enum):
    """Where a reconciler is in its work."""

    CURRENT = auto()
    """Nothing is left to do."""
    CHANGED = auto()
    """What is wanted has changed, and is about to be compared with what Discord has."""
    QUEUED = auto()
    """A request waits for its turn under the rate limits."""
    SENDING = auto()
    BACKING_OFF = auto()
    """Discord failed, and is tried again after a pause."""
    ANSWERING = auto()
    """The answer to a click carries the change. A click takes over from any other state."""
    REFUSED = auto()
    """Discord will not have it. Trying again before something changes could get the bot banned."""


class PlannedRequest(Struct, frozen=True):
    """The next request: where it queues, and the function that makes it."""

    route: Route
    priority: Priority
    run: Callable[[], Awaitable[None]]


class Reconciler(ABC):
    """Takes the steps that a subclass names until there are none.

    Each step is worked out afresh when its turn comes. So a burst of changes becomes one request,
    and nothing is sent that is no longer wanted.
    """

    def __init__(
        self, sender: Sender, where: dict[str, object], on_idle: Callable[[], None] = lambda: None
    ) -> None:
        self.sender = sender
        self.where = where
        """The server and the table, for the log."""
        self.state = State.CURRENT
        self._on_idle = on_idle
        self._ticket: Ticket | None = None
        """Of the step in hand, from QUEUED to BACKING_OFF. Dropping it disowns that step."""
        self._answers = 0
        self._pause = FIRST_PAUSE_SECONDS

    @abstractmethod
    def next_step(self) -> PlannedRequest | State:
        """The request to make now, or else CURRENT or REFUSED. It changes nothing."""

    @property
    def idle(self) -> bool:
        return self.state in (State.CURRENT, State.REFUSED)

    def touch(self) -> None:
        """Say that what is wanted may have changed. A busy state looks again when it ends."""
        if self.idle or self.state is State.QUEUED:
            self.state = State.CHANGED
            self.sender.pacer.soon(self._look)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Hold back all steps while an interaction is answered. A lost answer is made up for."""
        self._disown()
        self.state = State.ANSWERING
        self._answers += 1
        try:
            yield
            self._pause = FIRST_PAUSE_SECONDS
        except Undelivered as error:
            note_lost_answer(error, self.where)
        finally:
            self._answers -= 1
            if not self._answers:
                self._plan()

    def _look(self) -> None:
        if self.state is State.CHANGED:
            self._plan()

    def _plan(self) -> None:
        step, held = self._step(), self._ticket
        if isinstance(step, State):
            self._rest(step)
            return
        self.state = State.QUEUED
        # A ticket that still fits keeps its place, or a table that keeps moving would never show.
        if not (held and held.work and held.route == step.route and held.priority <= step.priority):
            self._disown()
            self._ticket = self.sender.pacer.queue(step.route, step.priority, self._take_turn)

    async def _take_turn(self, ticket: Ticket) -> None:
        if self._ticket is not ticket:
            return
        step = self._step()
        if isinstance(step, State) or step.route != ticket.route:
            self._plan()
            return
        self.state = State.SENDING
        outcome = await self._run(step)
        if self._ticket is not ticket:
            self.touch()
        elif outcome is State.BACKING_OFF:
            self.state = outcome
            self.sender.tasks.start(self._back_off(ticket))
        elif outcome is State.REFUSED:
            self._rest(outcome)
        else:
            self._plan()

    async def _run(self, step: PlannedRequest) -> State:
        try:
            await step.run()
        except Undelivered as error:
            if error.in_doubt:
                log.info("trying a message again in %d s: %s", self._pause, error, extra=self.where)
                return State.BACKING_OFF
            if not error.rate_limited:
                log.error("Discord refused a message: %s", error, extra=self.where)
                return State.REFUSED
        except Exception:
            log.exception("a message could not be sent", extra=self.where)
            return State.REFUSED
        self._pause = FIRST_PAUSE_SECONDS
        return State.CHANGED

    async def _back_off(self, ticket: Ticket) -> None:
        pause, self._pause = self._pause, min(2 * self._pause, LONGEST_PAUSE_SECONDS)
        await asyncio.sleep(pause)
        while self._ticket is ticket and not self.sender.may_retry():
            await asyncio.sleep(FIRST_PAUSE_SECONDS)
        if self._ticket is ticket:
            self._plan()

    def _step(self) -> PlannedRequest | State:
        try:
            return self.next_step()
        except Exception:
            log.exception("a message could not be made", extra=self.where)
            return State.REFUSED

    def _rest(self, state: State) -> None:
        self._disown()
        self.state = state
        self._on_idle()

    def _disown(self) -> None:
        if self._ticket:
            self.sender.pacer.withdraw(self._ticket)
            self._ticket = None
