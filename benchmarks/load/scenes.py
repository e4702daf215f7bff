"""What is measured. Each scene starts a bot of its own, and prints its figures."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.load.crowd import Crowd, Tally, a_crowd
from benchmarks.load.floor import Script
from benchmarks.load.party import Party
from bot.tables.view import DAY
from tests.loopback.faults import LATENCY

TABLES, RATE, SECONDS = 500, 50, 60
TURNS = 30
BUSY_TABLES, BUSY_MINUTES = 1000, 10
THINKING_SECONDS = (3, 40)
LONG_SECONDS = 30 * 60
IDLE_TABLES, HARD_TABLES, LATE_TABLES = 4500, 10, 40


async def floor() -> None:
    """CPU for a move beside the bare bot's, answer times and memory, at 500 tables."""
    async with a_crowd() as first, a_crowd() as crowd:
        parties = await _warmed_up(first)
        script = Script(first)
        noted = await _steady(first, parties, f"{TABLES} tables")
        _traffic(first, noted)
        parties = await _warmed_up(crowd)
        async with script.bare_bot() as bare:
            cpu = bare.cpu_seconds
            # The machine's speed drifts, so the two take turns.
            async with crowd.measuring() as tally:
                for turn in range(TURNS):
                    start = turn * RATE * SECONDS // TURNS % TABLES
                    await crowd.play(parties[start:] + parties[:start], RATE, SECONDS / TURNS)
                    await script.replay(turn, TURNS)
            floor_ms = 1000 * (bare.cpu_seconds - cpu) / noted.made
        _report(crowd, "in turns with the floor", tally)
        _traffic(crowd, tally)
        print(f"  floor: {floor_ms:.2f} ms of CPU a move;", end=" ")
        print(f"the bot takes {tally.cpu_ms / floor_ms:.2f} times that")


async def busy() -> None:
    """A thousand tables that each move every ten seconds, with Discord's latency and limits."""
    async with a_crowd() as crowd:
        parties, server = await crowd.seat(BUSY_TABLES), crowd.server
        server.faults.latency, server.limits.enforced = LATENCY, True
        for minute in range(1, BUSY_MINUTES + 1):
            async with crowd.measuring() as tally:
                await crowd.play(parties, BUSY_TABLES / 10, 60)
            _report(crowd, f"minute {minute}", tally)
            print(f"    answers of 429: {server.traffic.statuses[429]}")


async def hard() -> None:
    """The same tables, before and while hard computers think at other tables."""
    async with a_crowd() as crowd:
        parties = await _warmed_up(crowd)
        await _steady(crowd, parties, "no search")
        others = Crowd(crowd.server, crowd.bot)
        lone = await others.seat(HARD_TABLES, people=1, computers=2, level="hard")
        thinking = asyncio.create_task(others.play(lone, 5, SECONDS))
        await _steady(crowd, parties, f"beside {HARD_TABLES} tables of hard computers")
        await thinking
        ((made,),) = crowd.rows("SELECT COUNT(*) FROM moves WHERE maker = 'computer'")
        print(f"  the computers made {made} of those moves")


async def idle() -> None:
    """Ten times the tables, and how long the bot takes to start with them."""
    async with a_crowd() as crowd:
        await _restart(crowd, 0)
        parties = await _warmed_up(crowd)
        await _restart(crowd, TABLES)
        await crowd.play(parties, 2 * RATE, 20)
        few = await _steady(crowd, parties, f"{TABLES} tables")
        seating = asyncio.create_task(crowd.seat(IDLE_TABLES, clock=DAY))
        while not seating.done():
            await crowd.play(parties, RATE, 2)
        await crowd.quiet()
        await _restart(crowd, TABLES + IDLE_TABLES)
        await crowd.play(parties, 2 * RATE, 20)
        many = await _steady(crowd, parties, f"{TABLES + IDLE_TABLES} tables")
        print(f"  CPU for a move changes by {many.cpu_ms / few.cpu_ms - 1:+.0%}")


async def late() -> None:
    """The first and the last deals of matches of twenty, in turns, at the same pace."""
    async with a_crowd() as crowd:
        old = await crowd.seat(LATE_TABLES, clock=DAY)
        await crowd.rush(old, lambda party: party.deal >= 17)
        new = await crowd.seat(LATE_TABLES, clock=DAY)
        tallies: dict[str, list[Tally]] = {"early": [], "late": []}
        for _ in range(4):
            for name, parties in (("early", new), ("late", old)):
                async with crowd.measuring() as tally:
                    await crowd.play(parties, RATE, 10)
                tallies[name].append(tally)
        for (name, found), parties in zip(tallies.items(), (new, old), strict=True):
            cpu, made = sum(t.cpu_seconds for t in found), sum(t.made for t in found)
            reached = sum(party.deal for party in parties) / len(parties)
            print(f"  {name}, up to deal {reached:.0f}: {1000 * cpu / made:.2f} ms of CPU a move")


async def overload() -> None:
    """Twice the moves that it can carry, and then the usual load again."""
    async with a_crowd() as crowd:
        parties = await crowd.seat(4 * TABLES)
        end = time.monotonic() + 20
        async with crowd.measuring() as flat_out:
            await crowd.rush(parties[::25], lambda party: time.monotonic() > end)
        most = flat_out.made / flat_out.cpu_seconds
        print(f"  it can carry {most:.0f} moves a second of CPU; {_memory(crowd)}")
        async with crowd.measuring() as tally:
            await crowd.play(parties, 2 * most, 30)
        answered = [move for move in tally.moves if move.interaction.answered]
        stored = set(crowd.rows("SELECT match_id, number FROM moves"))
        shown = [m.offer for m in answered if m.hand_id in m.interaction.messages]
        lost = sum((offer.table_id, offer.number) not in stored for offer in shown)
        offered, made = (count / tally.seconds for count in (len(tally.moves), tally.made))
        print(f"  offered {offered:.0f} a second for 30 s, and {made:.0f} made;", end=" ")
        print(f"{len(answered) / len(tally.moves):.1%} answered within 3 s")
        _report(crowd, "overloaded", tally)
        print(f"  acknowledged and not stored: {lost}; peak {_peak_mb(crowd):.0f} MB")
        await _steady(crowd, parties[:TABLES], "straight afterwards", seconds=20)


async def long() -> None:
    """Half an hour at people's pace, so that tokens expire."""
    async with a_crowd() as crowd:
        parties, rng = await crowd.seat(TABLES, clock=90), random.Random(0)
        end = time.monotonic() + LONG_SECONDS

        async def think(party: Party) -> None:
            while (pause := rng.uniform(*THINKING_SECONDS)) < end - time.monotonic():
                await asyncio.sleep(pause)
                crowd.act(party)

        async with crowd.measuring() as tally:
            thinking = asyncio.gather(*map(think, parties))
            while not thinking.done():
                await asyncio.wait([thinking], timeout=LONG_SECONDS / 10)
                print(f"  after {len(tally.moves)} moves: {_memory(crowd)}")
        _report(crowd, "half an hour", tally)


SCENES: dict[str, Callable[[], Awaitable[None]]] = {
    scene.__name__: scene for scene in (floor, busy, hard, idle, late, overload, long)
}


async def _warmed_up(crowd: Crowd) -> list[Party]:
    parties = await crowd.seat(TABLES)
    await crowd.play(parties, 2 * RATE, 20)
    await crowd.quiet()
    return parties


async def _steady(crowd: Crowd, parties: list[Party], name: str, seconds: int = SECONDS) -> Tally:
    async with crowd.measuring() as tally:
        await crowd.play(parties, RATE, seconds)
    _report(crowd, name, tally)
    return tally


async def _restart(crowd: Crowd, tables: int) -> None:
    await crowd.bot.stop()
    crowd.server.traffic.reset()
    began = time.monotonic()
    await crowd.bot.start()
    took = time.monotonic() - began
    await asyncio.sleep(5)
    traffic = crowd.server.traffic.kinds
    edits = sum(count for kind, count in traffic.items() if kind.startswith(("token", "channel")))
    print(f"  start with {tables} tables: {took:.1f} s, and {edits} edits in the next 5 s")


def _report(crowd: Crowd, name: str, tally: Tally) -> None:
    print(f"  {name}: {tally.made} moves, {tally.cpu_ms:.2f} ms of CPU each, {_memory(crowd)}")
    for what, within in (("answered", tally.answered_ms), ("others' screens", tally.seen_ms)):
        print(f"    {what}: median {within(0.5):.0f} ms, 99% {within(0.99):.0f} ms")
    print(f"    against the global limit: {tally.limited / tally.made:.3f} requests a move")


def _traffic(crowd: Crowd, tally: Tally) -> None:
    traffic = crowd.server.traffic
    print(f"    a move sends {traffic.kinds.total() / tally.made:.2f} requests,", end=" ")
    print(f"{traffic.uploads / tally.made:.2f} pictures")


def _memory(crowd: Crowd) -> str:
    return f"{crowd.bot.rss_bytes / 1e6:.0f} MB"


def _peak_mb(crowd: Crowd) -> float:
    status = Path(f"/proc/{crowd.bot.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
