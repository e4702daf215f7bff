"""What a server's managers can do about the games: void a match, bar a member, start afresh.

Each decision is a stored fact that can be taken back. What follows from it is a job that commits
with it, so a kill loses neither.
"""

import logging
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import _
from bot.logs import about
from bot.scheduler import Scheduler
from bot.screens import moderation as screens
from bot.screens.parts import MOST_OPTIONS
from bot.tables import seats
from bot.tables.recount import Recount, Unreplayable
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from db import jobs, moderation, servers
from db.database import Database, Session
from db.jobs import Job
from db.moderation import ScoredMatch

RECOUNT_JOB, UNSEAT_JOB = "recount", "unseat the barred"
UNSEAT_AGAIN_SECONDS = 10
"""A bar unseats at once and again after this long, to catch a seat that was just being taken."""
DAMAGED_RETRY_SECONDS = 24 * 3600

log = logging.getLogger(__name__)


class Moderation:
    """The controls behind Moderation in `/cards settings`, and the jobs that they leave."""

    def __init__(self, database: Database, tables: Tables, scheduler: Scheduler) -> None:
        self._database = database
        self._tables = tables
        self._scheduler = scheduler
        scheduler.register(RECOUNT_JOB, self._recount, at_once=2)
        scheduler.register(UNSEAT_JOB, self._unseat)

    @handles(screens.Moderate)
    async def show(self, caller: Caller, control: screens.Moderate) -> None:
        caller.check_manages_server()
        await self._show(caller)

    @handles(screens.AskVoid)
    async def ask_void(self, caller: Caller, control: screens.AskVoid) -> None:
        caller.check_manages_server()
        await caller.turn_to(screens.void_question(await self._match(caller, control.match_id)))

    @handles(screens.SetVoid)
    async def set_void(self, caller: Caller, control: screens.SetVoid) -> None:
        caller.check_manages_server()
        match = await self._match(caller, control.match_id)
        async with self._database.transaction() as session:
            await self._recount_soon(session, caller.server_id)
            await moderation.set_void(session, match.id, control.voided)
        news = _("The match is void.") if control.voided else _("The match counts again.")
        await self._show(caller, news)

    @handles(screens.AskBar)
    async def ask_bar(self, caller: Caller, control: screens.AskBar) -> None:
        caller.check_manages_server()
        async with self._database.reading() as session:
            barred = await moderation.barred(session, caller.server_id, [control.user_id])
        await caller.turn_to(screens.bar_question(control.user_id, bool(barred)))

    @handles(screens.SetBar)
    async def set_bar(self, caller: Caller, control: screens.SetBar) -> None:
        caller.check_manages_server()
        server_id, now = caller.server_id, self._tables.now()
        if not control.barred:
            async with self._database.transaction() as session:
                await moderation.lift_bar(session, server_id, control.user_id)
            await self._show(caller, _("The bar is lifted."))
            return
        job = Job(server_id=server_id, name=UNSEAT_JOB, due_at=now + UNSEAT_AGAIN_SECONDS)
        async with self._database.transaction() as session:
            await moderation.bar(session, server_id, control.user_id, now)
            await self._scheduler.schedule(session, job)
        await self._unseat(job)
        await self._show(caller, _("The member is barred."))

    @handles(screens.AskFreshStart)
    async def ask_fresh_start(self, caller: Caller, control: screens.AskFreshStart) -> None:
        caller.check_manages_server()
        async with self._database.reading() as session:
            in_force = await moderation.fresh_start(session, caller.server_id)
        if control.undo and not in_force:
            await self._show(caller)
        else:
            await caller.turn_to(screens.fresh_start_question(in_force if control.undo else None))

    @handles(screens.StartAfresh)
    async def start_afresh(self, caller: Caller, control: screens.StartAfresh) -> None:
        caller.check_manages_server()
        async with self._database.transaction() as session:
            await self._recount_soon(session, caller.server_id)
            await moderation.start_afresh(session, caller.server_id, self._tables.now())
        await self._show(caller)

    @handles(screens.UndoFreshStart)
    async def undo_fresh_start(self, caller: Caller, control: screens.UndoFreshStart) -> None:
        caller.check_manages_server()
        async with self._database.transaction() as session:
            await self._recount_soon(session, caller.server_id)
            await moderation.undo_fresh_start(session, caller.server_id, control.ordinal)
        await self._show(caller, _("The fresh start is undone."))

    async def _show(self, caller: Caller, news: str = "") -> None:
        server_id = caller.server_id
        async with self._database.reading() as session:
            latest = partial(moderation.latest_matches, session, server_id, MOST_OPTIONS)
            decided = screens.Decisions(
                counted=await latest(voided=False),
                voided=await latest(voided=True),
                barred=await moderation.all_barred(session, server_id),
                fresh_start=await moderation.fresh_start(session, server_id),
                recounting=bool(await jobs.find(session, server_id, RECOUNT_JOB)),
            )
        await caller.turn_to(screens.moderation_screen(decided, news))

    async def _match(self, caller: Caller, match_id: int) -> ScoredMatch:
        async with self._database.reading() as session:
            match = await moderation.scored_match(session, caller.server_id, match_id)
        if match is None:
            raise Refusal(No.NO_SUCH_MATCH)
        return match

    async def _recount_soon(self, session: Session, server_id: int) -> None:
        await servers.ensure(session, server_id)
        due_at, stored = self._tables.now(), await jobs.find(session, server_id, RECOUNT_JOB)
        # A running recount ends by deleting the job with its `due_at`, so ours must differ.
        if stored and stored.due_at < due_at + 1:
            due_at = max(due_at, stored.due_at + 0.001)
        job = Job(server_id=server_id, name=RECOUNT_JOB, due_at=due_at)
        await self._scheduler.schedule(session, job)

    async def _recount(self, job: Job) -> None:
        try:
            await Recount(self._database, job.server_id, gently=True).run()
        except Unreplayable as damaged:
            where = about(job.server_id, damaged.args[0])
            log.error("the boards wait for their recount: this match is damaged", extra=where)
            async with self._database.transaction() as session:
                if await jobs.finish(session, job):
                    later = replace(job, due_at=self._tables.now() + DAMAGED_RETRY_SECONDS)
                    await self._scheduler.schedule(session, later)

    async def _unseat(self, job: Job) -> None:
        """Make every barred person leave the server's tables."""
        for table in self._tables:
            if table.server_id == job.server_id:
                async with self._database.reading() as session:
                    barred = await moderation.barred(session, job.server_id, table.sitting)
                for user_id in barred:
                    with suppress(Refusal):
                        await self._tables.apply(table.id, partial(seats.unseat, user_id=user_id))
