"""Stored jobs: run when due, by one process, and again after a failure or a kill."""

import asyncio

import pytest
from msgspec.structs import replace

from bot import scheduler as module
from bot.removals import Removals
from bot.scheduler import Scheduler
from bot.tables.outages import Outages
from db import jobs, servers
from db.database import StorageError
from db.jobs import Job
from db.postings import Shards
from tests.db.club import DAY, ELSEWHERE, HOME


@pytest.fixture
async def new_scheduler(club):
    made = []

    def make(handler=None, shards=None):
        made.append(Scheduler(club.database, shards or Shards(), lambda: club.now))
        if handler:
            made[-1].register("job", handler, at_once=1)
        return made[-1]

    for server in (HOME, ELSEWHERE):
        await club.do(servers.ensure, server)
    yield make
    for scheduler in made:
        await scheduler.stop()


async def run(*schedulers):
    for scheduler in schedulers:
        scheduler.start()
    for scheduler in schedulers:
        assert await scheduler._tasks.finish(60)


def noting(ran):
    async def handler(job):
        ran.append(job)

    return handler


async def test_a_job_runs_once_when_it_is_due_in_the_process_of_its_server(club, new_scheduler):
    ran = [], []
    both = [new_scheduler(noting(ran[id]), Shards(2, (id,))) for id in (0, 1)]
    soon = Job(server_id=HOME, name="job", subject="a", due_at=club.now + DAY, data="x")
    later = replace(soon, server_id=ELSEWHERE, due_at=club.now + 2 * DAY)
    for job in (soon, later):
        await club.do(both[0].schedule, job)
    await run(*both)
    assert ran == ([], [])
    club.now += DAY
    await run(*both)
    assert ran == ([soon], [])
    club.now += DAY
    await run(*both)
    assert ran == ([soon], [later])
    assert await club.sql("SELECT * FROM jobs") == []


async def test_a_job_that_is_cut_short_runs_after_the_next_start(club, new_scheduler):
    async def stuck(job):
        begun.set()
        await asyncio.Event().wait()

    begun, ran, job = asyncio.Event(), [], Job(server_id=HOME, name="job", due_at=0)
    first = new_scheduler(stuck)
    first.start()
    await club.do(first.schedule, job)
    await begun.wait()
    await first.stop()
    await run(new_scheduler(noting(ran)))
    assert ran == [job]


async def test_a_failing_job_is_tried_again_and_holds_up_no_other(club, new_scheduler, monkeypatch):
    async def handler(job):
        tried.append(job.subject)
        if tried == ["bad"]:
            raise StorageError("not now")

    monkeypatch.setattr(module, "RETRY_SECONDS", DAY)
    tried, scheduler = [], new_scheduler(handler)
    bad = Job(server_id=HOME, name="job", subject="bad", due_at=0)
    for job in (bad, replace(bad, subject="good", due_at=1)):
        await club.do(scheduler.schedule, job)
    await run(scheduler)
    assert tried == ["bad", "good"]
    scheduler._retry(bad)
    await run(scheduler)
    assert tried == ["bad", "good", "bad"]


async def test_a_job_is_finished_only_once_and_not_if_it_was_moved(club, new_scheduler):
    job = Job(server_id=HOME, name="job", due_at=0.1)
    moved = replace(job, due_at=0.2)
    for each in (job, moved):
        await club.do(jobs.save, each)
    assert [await club.do(jobs.finish, each) for each in (job, moved, moved)] == [
        False,
        True,
        False,
    ]


async def test_a_removed_server_is_deleted_in_small_commits(club, new_scheduler, monkeypatch):
    async def delete_some(session, server_id):
        left.append(len(await session.run("SELECT id FROM matches")))
        session.after_commit(lambda: left.append("commit"))
        return await real(session, server_id)

    real, left = servers.delete_some, []
    monkeypatch.setattr(servers, "delete_some", delete_some)
    monkeypatch.setattr(servers, "DELETED_AT_ONCE", 2)
    ana, bo = await club.people("Ana Bo")
    for _ in range(5):
        await club.score({ana: (1, 1), bo: (2, -1)})
    scheduler, outages = new_scheduler(), Outages(Shards(), lambda: club.now)
    removals = Removals(club.database, scheduler, Shards(), outages, lambda: club.now)
    outages.came_up(0)
    await removals.removed(HOME)
    club.now += 30 * DAY
    await run(scheduler)
    assert left == [], "until the shard has listed its servers, the bot may have been invited back"
    await removals.compare(0, {ELSEWHERE})
    await run(scheduler)
    assert left[:7] == [5, "commit", 3, "commit", 1, "commit", 0]
    assert await club.sql("SELECT id FROM servers") == [(ELSEWHERE,)]
