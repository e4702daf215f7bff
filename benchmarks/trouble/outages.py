"""Something is down for longer than a turn, while people try to play on the 30-second clock."""

import asyncio
import os
import signal
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiohttp

from benchmarks.load.crowd import Crowd, a_crowd
from benchmarks.load.party import Party
from db.connect import connect
from tests.loopback.faults import LATENCY, SILENCE
from tests.loopback.process import free_port
from tests.loopback.reading import control, substance
from tests.postgres import Cluster

TABLES, CLOCK_SECONDS = 6, 30
CURRENT_WITHIN_SECONDS = 15
TRIES_EVERY_SECONDS = 20


async def rest(root: Path) -> bool:
    """REST answers 503 for two minutes, while the gateway stays up."""
    async with _playing(root) as (crowd, parties):
        return await _endure(crowd, parties, 120, _rest_down(crowd, 503))


async def silence(root: Path) -> bool:
    """REST answers nothing for two minutes."""
    async with _playing(root) as (crowd, parties):
        return await _endure(crowd, parties, 120, _rest_down(crowd, SILENCE))


async def locked(root: Path) -> bool:
    """Another program holds SQLite's write lock for 35 seconds."""
    async with _playing(root) as (crowd, parties):
        return await _endure(crowd, parties, 35, _locked(crowd.bot.database))


async def paused(root: Path) -> bool:
    """Every process of PostgreSQL is suspended for 50 seconds."""
    with Cluster() as cluster:
        async with _playing(root, TUNGE_DATABASE=cluster.new_database()) as (crowd, parties):
            return await _endure(crowd, parties, 50, _suspended(cluster.processes))


async def suspended(root: Path) -> bool:
    """The bot's process is suspended for two minutes."""
    async with _playing(root) as (crowd, parties):
        return await _endure(crowd, parties, 120, crowd.bot.suspended())


SCENES = (rest, silence, locked, paused, suspended)


@contextmanager
def _rest_down(crowd: Crowd, answer: int | str) -> Iterator[None]:
    crowd.server.faults.down(answer)
    yield
    crowd.server.faults.up()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def _suspended(processes: Callable[[], Sequence[int]]) -> Iterator[None]:
    stopped = processes()
    try:
        for pid in stopped:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in stopped:
            os.kill(pid, signal.SIGCONT)


@asynccontextmanager
async def _playing(root: Path, **settings: object) -> AsyncIterator[tuple[Crowd, list[Party]]]:
    async with a_crowd(PYTHONPATH=root, TUNGE_METRICS_PORT=free_port(), **settings) as crowd:
        parties = await crowd.seat(TABLES, people=2, clock=CLOCK_SECONDS)
        await crowd.quiet()
        crowd.server.faults.latency, crowd.server.limits.enforced = LATENCY, True
        yield crowd, parties


async def _endure(
    crowd: Crowd, parties: list[Party], seconds: float, trouble: AbstractContextManager[None]
) -> bool:
    """Half the tables keep trying to move. The others wait for the trouble to pass."""
    await _everyone_moves(crowd, parties)
    healthy = []
    with trouble:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            for party in parties[: TABLES // 2]:
                crowd.act(party)
            pause = min(left, TRIES_EVERY_SECONDS)
            healthy.append((await asyncio.gather(_healthy(crowd, pause), asyncio.sleep(pause)))[0])
    await asyncio.sleep(CURRENT_WITHIN_SECONDS)
    by_clock, closed = await _damage(crowd)
    recovered = await _healthy(crowd, 0)
    current = sum(await asyncio.gather(*map(_is_current, parties)))
    # The clock must also start again: a clock that never runs would pass all the rest.
    await asyncio.sleep(CLOCK_SECONDS + 10)
    afterwards = (await _damage(crowd))[0] - by_clock
    print(f"  {by_clock} moves by the clock, and {closed} of {TABLES} matches closed")
    print(f"  {current} of {TABLES} tables current {CURRENT_WITHIN_SECONDS} s later")
    print(f"  /healthz failed {healthy.count(False)} of {len(healthy)} times,", end=" ")
    print(f"and is {'ok' if recovered else 'failing'} afterwards")
    print(f"  {afterwards} moves by the clock once the players have walked off")
    whole = not (by_clock or closed) and current == TABLES
    return whole and not any(healthy) and recovered and afterwards > 0


async def _everyone_moves(crowd: Crowd, parties: list[Party]) -> None:
    for _ in range(2):
        for party in parties:
            crowd.act(party)
        await asyncio.sleep(1)


async def _healthy(crowd: Crowd, within: float) -> bool:
    """As asked towards the end of so many seconds. No answer is a failure."""
    await asyncio.sleep(within - 4)
    try:
        async with asyncio.timeout(4):
            return (await crowd.bot.health())[0] == 200
    except (TimeoutError, aiohttp.ClientError):
        return False


async def _damage(crowd: Crowd) -> tuple[int, int]:
    """The moves made by the clock, and the matches that are over."""
    database = await connect(str(crowd.bot.database), peek=True)
    try:
        async with database.reading() as session:
            ((by_clock, closed),) = await session.run(
                "SELECT (SELECT count(*) FROM moves WHERE maker = 'clock'), "
                "(SELECT count(*) FROM matches WHERE ending IS NOT NULL)"
            )
    finally:
        await database.close()
    return by_clock, closed


async def _is_current(party: Party) -> bool:
    """Whether the table and the hands say what the bot says when it is asked afresh."""
    before = dict(party.screens)
    if not all(control(before[person.id], "refresh") for person in party.people):
        return False
    for person in party.people:
        await person.slash(party.channel, f"{party.game} hand")
    await party.people[0].slash(party.channel, f"{party.game} table")
    await asyncio.sleep(2)
    return all(
        fresh.id != before[viewer].id and substance(fresh.parts) == substance(before[viewer].parts)
        for viewer, fresh in party.screens.items()
    )
