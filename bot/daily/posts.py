"""The one post a day that a server can ask for: yesterday's podium, its streak, and Play."""

from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.daily.days import day_at, streak
from bot.daily.screens.boards import post_screen
from bot.delivery.delivery import Delivery
from bot.delivery.pacer import Priority
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from db import daily_boards, jobs, servers
from db.daily_boards import Day, DayBoard
from db.database import Database, Session, as_json
from db.jobs import Job
from engine.games import GAMES

JOB = "daily post"
AT_ONCE = 16
QUIET_DAYS = 3
"""After this many posts with nobody playing, there are no more until someone does."""
PODIUM = 3
SAFE_TO_REPEAT_SECONDS = 120
"""Discord drops a repeated message only if it has seen its nonce in the last few minutes."""


class _Progress(Struct, frozen=True):
    """The data of a post's job."""

    wanted_on: int
    """The last day on which someone played, or asked for the post."""
    tried_at: float | None = None


def next_post(server_id: int, today: Day, wanted_on: int | None = None) -> Job:
    """The job of the post that opens tomorrow. Each day's has its own key."""
    progress = _Progress(today.number if wanted_on is None else wanted_on)
    return Job(
        server_id=server_id,
        name=JOB,
        subject=str(today.number + 1),
        due_at=today.ends_at,
        data=as_json(progress),
    )


class DailyPosts:
    """Makes each server's post when its day turns, and stores the job of the next."""

    def __init__(self, database: Database, delivery: Delivery, now: Callable[[], float]) -> None:
        self._database = database
        self._delivery = delivery
        self._now = now

    async def post(self, job: Job) -> None:
        server_id, now = job.server_id, self._now()
        progress = msgspec.json.decode(job.data, type=_Progress)
        async with self._database.reading() as session:
            settings = await servers.settings(session, server_id)
            latest = await daily_boards.latest_day(session, server_id)
            today, channel_id = day_at(now, settings.daily.hour, latest), settings.daily.channel_id
            wanted_on = max(progress.wanted_on, latest.number if latest else 0)
            if channel_id is None or today.number - wanted_on > QUIET_DAYS:
                return
            with looking(Look(settings.language or settings.daily.language)):
                shown = await _read_post(session, server_id, today)

        # A try that was cut short may have got through, so it is repeated only while Discord
        # would drop the duplicate. A missing post is better than two.
        tried_at = progress.tried_at or now
        due = job.subject == str(today.number) and now - tried_at < SAFE_TO_REPEAT_SECONDS
        async with self._database.transaction() as session:
            if due:
                tried = replace(job, data=as_json(replace(progress, tried_at=tried_at)))
                await jobs.save(session, tried)
            await jobs.save(session, next_post(server_id, today, wanted_on))
        if due:
            await self._delivery.notify(
                f"{JOB} {server_id} {today.number}",
                server_id,
                channel_id,
                lambda: shown if self._now() < today.ends_at else None,
                Priority.BULK,
            )


async def _read_post(session: Session, server_id: int, today: Day) -> Screen:
    yesterday, podiums = today.number - 1, {}
    for game in GAMES:
        page = await daily_boards.page(
            session, DayBoard(server_id, game, yesterday), 0, size=PODIUM
        )
        podiums[game] = [line for line in page.lines if line.scores]
    days = await daily_boards.days_finished_by_anyone(session, server_id)
    return post_screen(today, podiums, streak(days, yesterday))
