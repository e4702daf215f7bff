"""A club that holds game nights, whose jobs the test runs and whose bot it can kill."""

from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import pytest

from bot.night import progress, reading
from bot.night.progress import NightRefusal
from bot.night.service import STEP_JOB, Nights
from bot.scheduler import Scheduler
from bot.tables import deadlines, ending, play
from bot.tables.kinds import OPEN
from bot.tables.refusals import Refusal
from bot.tables.spec import TableSpec
from db import jobs, nights
from db.database import StorageError
from db.nights import Entry, Night
from db.postings import Shards
from db.values import Seat
from tests.db.club import HOME

CHANNEL = 77
FOUR, FIVE = "Ana Bo Cira Dan", "Ana Bo Cira Dan Eva"


class NightClub:
    def __init__(self, club):
        self.club = club
        self.people = {}
        self.id = None
        self._plug_in()

    def _plug_in(self):
        self.scheduler = Scheduler(self.club.database, Shards(), lambda: self.club.now)
        self.nights = Nights(self.club.database, self.club.tables, self.scheduler, Shards())

    async def restart(self):
        self.club.tables = await self.club.another_bot()
        self._plug_in()

    async def read(self):
        return await self.club.ask(nights.read, self.id)

    def a_night(
        self, organiser, game="tunge", *, rounds=2, scheduled=False, server=HOME, **options
    ):
        table = self.club.table(game, [], **options)
        return Night(
            id=table.id,
            server_id=server,
            channel_id=CHANNEL if server == HOME else CHANNEL + 1,
            game=game,
            options=table.options,
            language="en",
            opened_at=self.club.now,
            scheduled=scheduled,
            rounds=rounds,
            due_at=self.club.now + 600,
            entries=(Entry(organiser),),
        )

    async def sign_up(self, names, game="tunge", **choices):
        """The first of them organises."""
        first, *others = names.split()
        self.people[first] = await self.club.person(first)
        self.id = (await self.nights.open(self.a_night(self.people[first], game, **choices))).id
        for name in others:
            await self.join(name)

    async def begin(self, names, game="tunge", **choices):
        await self.sign_up(names, game, **choices)
        await self.start()

    async def start(self, by=None):
        night = await self.read()
        starter = self.people[by] if by else reading.organiser(night)
        return await self.nights.start(night, starter.user_id, moderates=False)

    async def join(self, name):
        self.people[name] = await self.club.person(name)
        return await self.nights.join(await self.read(), self.people[name])

    async def leave(self, name):
        await self.apply(partial(progress.leave, user_id=self.people[name].user_id))

    async def apply(self, transition):
        return await self.nights.apply(self.id, transition)

    def table_of(self, name):
        return self.club.tables.seating(CHANNEL, self.people[name].user_id)

    @property
    def tables(self):
        return self.club.tables.in_channel(CHANNEL)

    @property
    def seated(self):
        return sorted(seat.player.name for table in self.tables for seat in table.seats)

    async def play_round(self):
        for table in self.tables:
            await self.club.finish(table)

    async def close(self, table, how):
        await self.club.tables.apply(table.id, partial(ending.close, ending=how))

    async def sit_elsewhere(self, *names):
        """Open an ordinary table for them, in the night's channel."""
        spec = TableSpec(
            kind=OPEN,
            game_name="tonk",
            server_id=HOME,
            channel_id=CHANNEL,
            options=self.club.table("tonk", []).options,
            language="en",
            seats=tuple(Seat(self.people[name]) for name in names),
        )
        return await self.club.tables.open(spec)

    async def due_step(self):
        """Let the time pass until the night's next step, and give its job."""
        (job,) = await self.club.ask(jobs.soonest, STEP_JOB, Shards(), 9)
        self.club.now = max(self.club.now, job.due_at)
        return job

    async def run(self, job):
        handler, _ = self.scheduler._handlers[job.name]
        await handler(job)

    async def step(self):
        await self.run(await self.due_step())

    async def play_on(self, table, silent):
        """Play a table out, with the clock moving for those who are silent. Gives the seconds."""
        began = self.club.now
        while table.id in self.club.tables:
            on_turn = table.turn is not None and table.seats[table.turn].player.name
            if (on_turn in silent or not on_turn) and not play.computers_turn(table):
                self.club.now = table.deadline
                table = await self.club.tables.apply(table.id, deadlines.tick)
            else:
                table = await self.club.move(table)
        return self.club.now - began

    async def points(self):
        night = await self.read()
        names = {entry.player.id: entry.player.name for entry in night.entries}
        return {names[line.player_id]: line.points for line in reading.standings(night)}

    async def champions(self):
        return [entry.player.name for entry in (await self.read()).entries if entry.place == 1]


async def refused(why, action):
    with pytest.raises((NightRefusal, Refusal)) as caught:
        await action
    assert caught.value.args[0] is why


@asynccontextmanager
async def failing(database, *, at_statement=None):
    """The first transaction dies at that statement, or at its commit if it has no more.

    With no statement it commits, but the bot never hears of that.
    """
    transaction, outcome = database.transaction, {"at the commit": False}

    class Counting:
        def __init__(self, session):
            self.session, self.count = session, 0

        def after_commit(self, callback):
            pass

        def __getattr__(self, name):
            self.count += 1
            if self.count == at_statement:
                raise StorageError("killed")
            return getattr(self.session, name)

    @asynccontextmanager
    async def dying():
        async with transaction() as session:
            yield Counting(session)
            outcome["at the commit"] = True
            if at_statement:
                raise StorageError("killed")
        raise StorageError("the connection failed")

    with patch.object(database, "transaction", dying):
        yield outcome
