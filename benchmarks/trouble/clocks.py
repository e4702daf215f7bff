"""Thousands of clocks that run out together, and live tables beside them."""

import asyncio
import math
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from benchmarks.load.crowd import Crowd, a_crowd, quantile_ms
from benchmarks.load.party import Party
from tests.loopback.faults import LATENCY
from tests.loopback.message import Message

TABLES, LIVE_TABLES = 2000, 6
CLOCK_SECONDS, SECONDS = 30, 120
THINKING_SECONDS = 1
MOST_429S, FOLLOWS_WITHIN_MS = 20, 1000


async def clocks(root: Path) -> bool:
    """2,000 tables on the 30-second clock are deserted at one instant, for two minutes."""
    async with a_crowd(PYTHONPATH=root) as crowd:
        server = crowd.server
        live = await crowd.seat(LIVE_TABLES, people=2, clock=86_400)
        await crowd.seat(TABLES, people=2, clock=300)
        await crowd.quiet()
        await crowd.bot.stop()
        _start_every_turn_together(crowd)
        server.faults.latency, server.limits.enforced = LATENCY, True
        await crowd.bot.start()
        server.traffic.reset()
        cpu, end = crowd.bot.cpu_seconds, time.monotonic() + SECONDS
        played = await asyncio.gather(*(play_slowly(crowd, party, end) for party in live))
        lags, traffic = [lag for each in played for lag in each], server.traffic
        ((by_clock,),) = crowd.rows("SELECT count(*) FROM moves WHERE maker = 'clock'")
        median, slowest = quantile_ms(lags, 0.5), quantile_ms(lags, 0.99)
        print(f"  {traffic.statuses[429]} answers of 429 {dict(traffic.limits)}")
        print(f"  {traffic.limited} requests as the bot, and {traffic.exempt} by token")
        print(f"  {by_clock} moves by the clock, in {crowd.bot.cpu_seconds - cpu:.0f} s of CPU")
        print(f"  the other hand, {len(lags)} moves: median {median:.0f} ms, 99% {slowest:.0f} ms")
        print(f"  {len(server.violations)} violations, {len(crowd.bot.errors)} errors logged")
        flawless = not (server.violations or crowd.bot.errors) and by_clock >= TABLES
        return flawless and traffic.statuses[429] < MOST_429S and slowest <= FOLLOWS_WITHIN_MS


def _start_every_turn_together(crowd: Crowd) -> None:
    """The bot is down, and will give every table the time since it was last alive."""
    with closing(sqlite3.connect(crowd.bot.database)) as database, database:
        database.execute(
            "UPDATE matches SET options = json_set(options, '$.clock', ?1), "
            "deadline = (SELECT max(alive_at) FROM runs) + ?1 "
            "WHERE json_extract(options, '$.clock') = 300",
            (CLOCK_SECONDS,),
        )


async def play_slowly(crowd: Crowd, party: Party, end: float) -> list[float]:
    """Gives the seconds from each click until the other player's hand changed."""
    lags: list[float] = []
    changed = {person.id: asyncio.Event() for person in party.people}

    def saw(message: Message) -> None:
        if message.viewer_id in changed:
            changed[message.viewer_id].set()

    crowd.server.on_message.append(saw)
    while time.monotonic() < end:
        await asyncio.sleep(THINKING_SECONDS)
        if not (crowd.act(party) and party.last):
            continue
        click = party.last.interaction
        (other,) = (event for id, event in changed.items() if id != click.person.id)
        other.clear()
        try:
            await asyncio.wait_for(other.wait(), SECONDS / 2)
            lags.append(time.monotonic() - click.sent_at)
        except TimeoutError:
            lags.append(math.inf)
    return lags
