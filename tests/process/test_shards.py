"""Two processes on one PostgreSQL."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from engine.games import GAMES
from tests.loopback.process import BotProcess, free_port
from tests.loopback.reading import table_of
from tests.loopback.server import Loopback
from tests.process.sitting import PATIENCE, Sitting


@pytest.fixture
async def processes():
    """Starts at once a process for each shard named."""
    async with AsyncExitStack() as stack:

        async def start(server, url, count, *shards):
            env = {"TUNGE_DATABASE": url, "TUNGE_SHARD_COUNT": count}
            bots = [
                BotProcess(
                    server, env=env | {"TUNGE_SHARD_IDS": id, "TUNGE_METRICS_PORT": free_port()}
                )
                for id in shards
            ]
            return await asyncio.gather(*map(stack.enter_async_context, bots))

        yield start


async def holdings(bot):
    gauges = await bot.gauges()
    return gauges["tunge_tables"], gauges["tunge_timers"]


async def goes_on(sitting):
    before = await sitting.moves()
    made = await sitting.move()
    await sitting.caught_up()
    return await sitting.moves() == [*before, made]


async def test_each_process_keeps_its_own_shards_tables_through_a_kill_and_a_new_count(
    server, postgres, processes
):
    url = postgres.new_database()
    first, second = await processes(server, url, 2, 0, 1)
    sittings = [await Sitting(first, game).start() for game in [*GAMES, *GAMES][:3]]
    for sitting in sittings:
        assert await goes_on(sitting)

    def on_shard(id, count):
        return [each for each in sittings if each.channel.guild.shard(count) == id]

    await first.kill()
    for sitting in on_shard(1, 2):
        assert await goes_on(sitting)
    assert await holdings(second) == (len(on_shard(1, 2)),) * 2
    assert await second.stop() == 0

    bots = await processes(server, url, 3, 0, 1, 2)
    assert [await holdings(bot) for bot in bots] == [(1, 1)] * 3
    for sitting in sittings:
        assert await goes_on(sitting)
    assert [line for bot in (first, second, *bots) for line in bot.errors] == []


async def test_two_processes_given_one_shard_advance_a_position_only_once(postgres, processes):
    url = postgres.new_database()
    async with Loopback() as server:
        (first,) = await processes(server, url, 1, 0)
        sittings = [await Sitting(first, game).start() for game in GAMES]
        (second,) = await processes(server, url, 1, 0)
        for sitting in sittings:
            made = [await sitting.move("draw") for _ in range(6)]
            assert await sitting.moves() == made
        assert first.errors == second.errors == []
    assert "callback: answered twice" in server.violations, "both must have taken the clicks"


async def test_nothing_acknowledged_is_lost_when_postgresql_crashes(
    server, durable_postgres, processes
):
    bot, _ = await processes(server, durable_postgres.new_database(), 2, 0, 1)
    sittings = [await Sitting(bot, game).start() for game in GAMES]
    made = [[await sitting.move("draw") for _ in range(3)] for sitting in sittings]
    on_turn = [await sitting.on_turn() for sitting in sittings]
    await asyncio.to_thread(durable_postgres.crash)
    for sitting, person in zip(sittings, on_turn, strict=True):
        refusal = await sitting.click(person)[1].reply(PATIENCE)
        assert refusal.ephemeral and table_of(refusal) is None
    await asyncio.to_thread(durable_postgres.start)
    for sitting, moves in zip(sittings, made, strict=True):
        assert await sitting.moves() == moves
        assert await goes_on(sitting)
    assert not server.tokens.unanswered
