"""The front door: posted once when the bot joins a server, and shown by `/cards help`."""

from collections.abc import Callable, Sequence

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.delivery.delivery import Delivery
from bot.delivery.pacer import Priority
from bot.language import ENGLISH
from bot.scheduler import Scheduler
from bot.screens.controls import Request
from bot.screens.front_door import front_door
from bot.screens.look import Look, looking
from db import servers
from db.database import Database
from db.jobs import Job

JOB = "greet"


class ShowHelp(Request, frozen=True):
    """The command `/cards help`."""


class FrontDoor:
    """Shows newcomers the way in."""

    def __init__(
        self, database: Database, scheduler: Scheduler, delivery: Delivery, now: Callable[[], float]
    ) -> None:
        self._database = database
        self._scheduler = scheduler
        self._delivery = delivery
        self._now = now
        scheduler.register(JOB, self._run)

    @handles(ShowHelp)
    async def help(self, caller: Caller, request: ShowHelp) -> None:
        await caller.send(front_door())

    async def greet(self, server_id: int, channels: Sequence[int], language: str | None) -> None:
        """Post the card in the first of these channels where games may start.

        A server that already had the bot gets none, however often Discord announces it.
        """
        async with self._database.transaction() as session:
            settings = await servers.settings(session, server_id)
            allowed = [id for id in channels if id in (settings.channels or channels)]
            if allowed and await servers.arrive(session, server_id):
                language = settings.language or language or ENGLISH
                job = Job(
                    server_id=server_id,
                    name=JOB,
                    subject=str(allowed[0]),
                    due_at=self._now(),
                    data=language,
                )
                await self._scheduler.schedule(session, job)

    async def post(self, server_id: int, channel_id: int, language: str, key: str) -> None:
        with looking(Look(language)):
            card = front_door()
        await self._delivery.notify(key, server_id, channel_id, lambda: card, Priority.POST)

    async def _run(self, job: Job) -> None:
        await self.post(
            job.server_id, int(job.subject), job.data, f"{JOB}:{job.subject}:{job.due_at}"
        )
