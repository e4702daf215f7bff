"""What all of a bot's live messages share, and the loop that each of them runs."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable

from bot.delivery.wire import Undelivered, Wire
from bot.tasks import Tasks

EDITS_AT_ONCE = 200
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1, 60

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, wire: Wire, now: Callable[[], float]) -> None:
        self.wire = wire
        self.now = now
        self.tasks = Tasks()
        self.room = asyncio.Semaphore(EDITS_AT_ONCE)


class Errand(ABC):
    """Something in Discord that must catch up with a table.

    One task at most works on it, always towards the latest position. So edits never overtake
    each other, and a burst of changes becomes one edit.
    """

    def __init__(
        self, courier: Courier, where: dict[str, object], rested: Callable[[], None]
    ) -> None:
        self.courier = courier
        self.where = where
        self.behind = False
        self._rested = rested
        self._working = False
        self._answers = 0
        self._pause = FIRST_PAUSE_SECONDS
        self._backing_off: asyncio.Task[object] | None = None

    @property
    def at_rest(self) -> bool:
        return not (self.behind or self._working or self._answers)

    def touch(self) -> None:
        self.behind = True
        self._resume()

    @abstractmethod
    async def _catch_up(self) -> None:
        """Try once. Set `behind` to try again at once, or raise `Undelivered`."""

    def _resume(self) -> None:
        if self.behind and not (self._working or self._answers or self._backing_off):
            self._working = True
            self.courier.tasks.start(self._work())
        elif self.at_rest:
            self._rested()

    def _got_through(self) -> None:
        """Discord answers again, so there is nothing more to wait for."""
        self._pause = FIRST_PAUSE_SECONDS
        if self._backing_off:
            self._backing_off.cancel()
            self._backing_off = None

    async def _work(self) -> None:
        try:
            # An interaction's answer is carrying the change; whoever gives it resumes the work.
            while self.behind and not self._answers:
                async with self.courier.room:
                    self.behind = False
                    await self._catch_up()
                self._got_through()
        except Undelivered as error:
            if error.passing:
                log.info("trying a message again in %d s: %s", self._pause, error, extra=self.where)
                self.behind = True
                self._backing_off = self.courier.tasks.start(self._back_off())
            else:
                log.error("Discord refused a message: %s", error, extra=self.where)
        except asyncio.CancelledError:
            self.behind = True
            raise
        except Exception:
            log.exception("a message could not be made", extra=self.where)
        finally:
            self._working = False
        self._resume()

    async def _back_off(self) -> None:
        await asyncio.sleep(self._pause)
        self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
        self._backing_off = None
        self._resume()
