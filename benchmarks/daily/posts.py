"""The daily posts of thousands of servers, due at one instant, and live tables beside them."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing

import msgspec
from msgspec.structs import astuple

from benchmarks.load.crowd import Crowd, a_crowd, quantile_ms
from benchmarks.load.party import Party
from benchmarks.trouble.clocks import play_slowly
from bot.daily.posts import next_post
from db.daily_boards import Day
from db.values import DailySchedule, ServerSettings
from tests.loopback.faults import LATENCY
from tests.loopback.message import Message

LIVE_TABLES, PLAYERS = 6, 3
START_SECONDS, SECONDS = 30, 45
FOLLOWS_WITHIN_MS, MOST_429S = 1000, 20
HOUR = 3600
_TABLE = (
    "INSERT INTO matches (id, server_id, channel_id, game, secret, opened_at, options, language, "
    "dealt, revision, deadline, host_deadline, stage, ending, ended_at, kind) "
    "VALUES (?, ?, 0, 'tunge', '', 0, '{}', 'en', 0, 1, 0, 0, 'waiting', 'played_out', 0, 'daily')"
)


async def posts(servers: int) -> bool:
    """Every server's day turns at one instant. Part of the way through, the bot is killed."""
    async with a_crowd() as crowd:
        server, made = crowd.server, Counter[int]()
        live = await crowd.seat(LIVE_TABLES, people=2, clock=86_400)
        await crowd.quiet()
        await crowd.bot.stop()
        channels = {
            channel.id: channel.guild.id for channel in (server.channel() for _ in range(servers))
        }

        def count(message: Message) -> None:
            if message.channel.id in channels:
                made[message.channel.id] += 1

        server.on_message.append(count)
        server.faults.latency, server.limits.enforced = LATENCY, True
        due = time.time() + START_SECONDS + SECONDS
        _fill(crowd, channels, Day(20_000, due))
        await crowd.bot.start()
        await asyncio.sleep(due - SECONDS - time.time())
        server.traffic.reset()
        await _play(crowd, live, "before", due - time.time())
        lag = await _play(crowd, live, "meanwhile", SECONDS)
        print(f"  killed after {len(made):,} posts", flush=True)
        await crowd.bot.kill()
        await crowd.bot.start()
        waiting = f"SELECT COUNT(*) FROM jobs WHERE name = 'daily post' AND due_at <= {due}"
        while crowd.rows(waiting)[0][0] and time.time() < due + HOUR:
            await asyncio.sleep(2)
        seconds, refused = time.time() - due, server.traffic.statuses[429]
        print(f"  {made.total():,} posts in {len(made):,} channels, in {seconds:.0f} s")
        print(f"  {refused} answers of 429, {len(crowd.bot.errors)} errors logged")
        for error in crowd.bot.errors:
            print(f"  {error}")
        once = made.total() == len(made) == servers
        flawless = once and not (server.violations or crowd.bot.errors)
        return flawless and refused < MOST_429S and lag <= FOLLOWS_WITHIN_MS


async def _play(crowd: Crowd, live: list[Party], when: str, seconds: float) -> float:
    end = time.monotonic() + seconds
    played = await asyncio.gather(*(play_slowly(crowd, party, end) for party in live))
    lags = [lag for each in played for lag in each]
    median, slowest = quantile_ms(lags, 0.5), quantile_ms(lags, 0.99)
    print(
        f"  the other hand {when}, {len(lags)} moves: median {median:.0f} ms, 99% {slowest:.0f} ms"
    )
    return slowest


def _fill(crowd: Crowd, channels: dict[int, int], day: Day) -> None:
    """Give each server a podium for its day. The attempts' tables are bare rows."""
    with closing(sqlite3.connect(crowd.bot.database)) as database, database:
        for channel_id, id in channels.items():
            settings = msgspec.json.encode(ServerSettings(daily=DailySchedule(0, channel_id)))
            database.execute(
                "INSERT INTO servers (id, settings) VALUES (?, ?)", (id, settings.decode())
            )
            database.execute("INSERT INTO days VALUES (?, ?, ?, '{}')", (id, *astuple(day)))
            database.execute("INSERT INTO jobs VALUES (?, ?, ?, ?, ?)", astuple(next_post(id, day)))
            for player in range(id, id + PLAYERS):
                database.execute(
                    "INSERT INTO players VALUES (?1, ?2, ?1, 'Ana', '{}')", (player, id)
                )
                database.execute(_TABLE, (player, id))
                database.execute(
                    "INSERT INTO attempts VALUES (?1, ?2, 'tunge', ?3, ?3, '[4, 0, 9]', -13)",
                    (id, day.number, player),
                )
