"""The only way to change a night. Each change commits with the jobs that carry the night on."""

import logging
from collections.abc import Callable
from functools import partial

from msgspec import DecodeError

from bot import chance
from bot.logs import about
from bot.night import progress, reading
from bot.night.progress import NightReason, NightRefusal
from bot.scheduler import Scheduler
from bot.tables.kinds import NIGHT
from bot.tables.service import Tables, check_not_barred
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from db import jobs, moderation, nights
from db.database import Database, Session
from db.jobs import Job
from db.nights import Night, NightStage
from db.postings import Shards
from db.values import Player, Seat

STEP_JOB = "night step"
"""Due at the end of a sign-up or a break. It seats the next round."""
ANNOUNCE_JOB = "night announcement"
"""Due whenever a night has reached a new stage. It tells the channel."""

log = logging.getLogger(__name__)


class Nights:
    """Opens and changes nights, and seats their rounds. The database holds all their state."""

    def __init__(
        self, database: Database, tables: Tables, scheduler: Scheduler, shards: Shards
    ) -> None:
        self.listeners: list[Callable[[Night], None]] = []
        """Each is told of a night's new state, once that is committed."""
        self._database = database
        self._tables = tables
        self._scheduler = scheduler
        self._shards = shards
        tables.follow_ups[NIGHT] = self._table_ended
        scheduler.register(STEP_JOB, self._step)

    async def load(self) -> None:
        """Tell the listeners of this process's nights, when it starts. A damaged one is skipped."""
        live = []
        async with self._database.reading() as session:
            for id in await nights.live(session, self._shards):
                try:
                    live.append(await nights.read(session, id))
                except (ValueError, DecodeError) as error:
                    log.error(
                        "night %d is set aside: its stored rows cannot be read (%s)", id, error
                    )
        for night in filter(None, live):
            self._publish(night)

    async def catch_up(self, server_id: int, night_id: int) -> Night:
        """Read a night and its tables again, in case the answer to a commit was lost."""
        night = await self.find(server_id, night_id)
        await self._tables.take_up(reading.in_play(night))
        self._publish(night)
        return night

    async def find(self, server_id: int, night_id: int | None) -> Night:
        """One of the server's nights, even one that is over."""
        async with self._database.reading() as session:
            night = await nights.read(session, night_id or 0)
        if night is None or night.server_id != server_id:
            raise NightRefusal(NightReason.OVER)
        return night

    async def of_table(self, server_id: int, table_id: int) -> Night:
        async with self._database.reading() as session:
            night_id = await nights.of_match(session, table_id)
        return await self.find(server_id, night_id)

    async def open(self, night: Night) -> Night:
        """Store a new night. If its channel has one already, that one comes back instead."""
        async with self._tables.opening(night.channel_id) as session:
            organiser = reading.organiser(night).user_id or 0
            await check_not_barred(session, night.server_id, {organiser})
            if other := await nights.in_channel(session, night.channel_id):
                return await _locked(session, other)
            await nights.insert(session, night)
            await self._scheduler.schedule(session, _job(night, STEP_JOB, night.due_at))
            session.after_commit(partial(self._publish, night))
        log.info("opened a %s night", night.game, extra=about(night.server_id))
        return night

    async def apply(self, night_id: int, transition: Callable[[Night], Night]) -> Night:
        """Raises the transition's refusal, or `StorageError`. Then nothing has changed."""
        async with self._database.transaction() as session:
            before = await _locked(session, night_id)
            return await self._commit(session, before, transition(before))

    async def check_not_barred(self, night: Night, user_id: int) -> None:
        """A member who is barred from the server's games neither joins a night nor runs one."""
        async with self._database.reading() as session:
            await check_not_barred(session, night.server_id, {user_id})

    async def join(self, night: Night, player: Player) -> Night:
        await self.check_not_barred(night, player.user_id or 0)
        return await self.apply(night.id, partial(progress.join, player=player))

    async def start(self, night: Night, user_id: int, moderates: bool) -> Night:
        """Seat the first round now. A second click changes nothing."""
        async with self._tables.opening(night.channel_id) as session:
            before = await _locked(session, night.id)
            progress.check_live(before)
            if before.stage is not NightStage.SIGN_UP:
                return before
            await check_not_barred(session, before.server_id, {user_id})
            progress.check_may_start(before, self._tables.now(), user_id, moderates)
            await jobs.finish(session, _job(before, STEP_JOB, before.due_at))
            return await self._commit(session, before, await self._seat(session, before))

    def seated_elsewhere(self, night: Night) -> list[Player]:
        """Those who attend, but sit at a table in the channel that is not the night's."""
        own, found = reading.in_play(night), []
        for player in reading.attending(night):
            table = self._tables.seating(night.channel_id, player.user_id or 0)
            if table and table.id not in own:
                found.append(player)
        return found

    async def note_message(self, night_id: int, message_id: int | None) -> None:
        async with self._database.transaction() as session:
            await nights.note_message(session, night_id, message_id)

    async def forget_the_erased(self) -> None:
        """Take erased people out of their nights, whichever process erased them."""
        async with self._database.reading() as session:
            found = await nights.with_the_erased(session, self._shards)
        for night_id in found:
            await self.apply(night_id, progress.without_the_erased)

    async def _step(self, job: Job) -> None:
        """Seat the next round. The same transaction finishes the job, so this happens once."""
        async with self._database.reading() as session:
            night = await nights.read(session, int(job.subject))
        if night is None or night.over:
            return
        async with self._tables.opening(night.channel_id) as session:
            before = await _locked(session, night.id)
            if await jobs.finish(session, job) and not before.over:
                after = progress.time_is_up(before)
                after = after if after.over else await self._seat(session, after)
                await self._commit(session, before, after)

    async def _seat(self, session: Session, night: Night) -> Night:
        """Open the next round's tables, for those who sit at no other table in the channel."""
        attending = [player.user_id or 0 for player in reading.attending(night)]
        for user_id in await moderation.barred(session, night.server_id, attending):
            night = progress.leave(night, user_id)
        busy = self.seated_elsewhere(night)
        free = [player for player in reading.attending(night) if player not in busy]
        if len(free) < 2:
            return progress.nobody_to_seat(night, self._tables.now())
        opened = []
        for players in progress.next_tables(night, free, chance.seed()):
            spec = TableSpec(
                kind=NIGHT,
                game_name=night.game,
                server_id=night.server_id,
                channel_id=night.channel_id,
                options=night.options,
                language=night.language,
                seats=tuple(map(Seat, players)),
                salt=str(night.id),
            )
            opened.append((await self._tables.open_in(session, spec)).view())
        return progress.seated(night, self._tables.now(), opened)

    async def _table_ended(self, session: Session, table: Table) -> None:
        """Give a table's result to its night, in the transaction that closes the table."""
        # One that ends as it is dealt is not yet the night's, and `progress.seated` counts it.
        if night_id := await nights.of_match(session, table.id):
            before = await _locked(session, night_id)
            after = progress.table_ended(before, self._tables.now(), table.view())
            await self._commit(session, before, after)

    async def _commit(self, session: Session, before: Night, after: Night) -> Night:
        """Write a change, and the jobs that follow from it."""
        await nights.update(session, before, after)
        if after.stage is NightStage.BREAK:
            await self._scheduler.schedule(session, _job(after, STEP_JOB, after.due_at))
        if stage_key(after) != stage_key(before):
            announcement = _job(after, ANNOUNCE_JOB, self._tables.now(), stage_key(after))
            await self._scheduler.schedule(session, announcement)
        session.after_commit(partial(self._publish, after))
        return after

    def _publish(self, night: Night) -> None:
        for listener in self.listeners:
            listener(night)


def stage_key(night: Night) -> str:
    """Names a stage of a night, each of which is announced once."""
    return f"{night.round} {night.stage}{' waiting' if night.waits and not night.over else ''}"


def _job(night: Night, name: str, due_at: float, about_what: str = "") -> Job:
    subject = f"{night.id} {about_what}".strip()
    return Job(server_id=night.server_id, name=name, subject=subject, due_at=due_at)


async def _locked(session: Session, night_id: int) -> Night:
    if night := await nights.lock(session, night_id):
        return night
    raise NightRefusal(NightReason.OVER)
