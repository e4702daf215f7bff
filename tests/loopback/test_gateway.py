import signal
import sys

import pytest

from tests.loopback.process import BotProcess
from tests.loopback.server import until


async def test_each_guild_is_heard_by_its_own_shard_alone(server, connect, ana):
    channels = sorted((server.channel() for _ in range(2)), key=lambda c: c.guild.shard(2))
    async with (
        connect(shard_count=2, shard_ids=[0]) as first,
        connect(shard_count=2, shard_ids=[1]) as second,
    ):
        for toy, channel in zip((first, second), channels, strict=True):
            assert [guild.id for guild in toy.guilds] == [channel.guild.id]
            assert (await ana.slash(channel, "toy start")).answered
    assert server.traffic.kinds["callback"] == 2


@pytest.mark.parametrize("trouble", ["drop", "ask_to_reconnect"])
async def test_a_resumed_session_hears_what_it_missed(server, toy, channel, ana, trouble):
    getattr(server.gateway, trouble)()
    act = await ana.slash(channel, "toy start")
    assert (act.delivered, act.answered) == (False, True)
    assert server.gateway.counts == {"identify": 1, "resume": 1}


async def test_an_invalid_session_identifies_again(server, toy, channel, ana):
    server.gateway.invalidate()
    await until(server.gateway.connected)
    assert (await ana.slash(channel, "toy start")).answered
    assert server.gateway.counts == {"identify": 2}


async def test_the_bot_hears_of_guilds_and_channels_going(server, toy, channel):
    guild, thread = channel.guild, server.thread(channel)
    for event, act in [
        ("raw_thread_delete", lambda: server.delete_channel(thread)),
        ("guild_channel_delete", lambda: server.delete_channel(channel)),
        ("guild_unavailable", lambda: server.remove_guild(guild, unavailable=True)),
        ("guild_available", lambda: server.restore_guild(guild)),
        ("guild_remove", lambda: server.remove_guild(guild)),
        ("guild_join", lambda: server.restore_guild(guild)),
    ]:
        heard = toy.wait_for(event, timeout=5)
        act()
        assert await heard


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and sends signals")
async def test_a_process_is_measured_killed_and_started_again(server, channel, ana):
    async with BotProcess(server, command=[sys.executable, "-m", "tests.loopback.toy"]) as bot:
        table = await ana.slash(channel, "toy start").reply()
        assert bot.cpu_seconds > 0
        assert bot.rss_bytes > 10_000_000
        assert await bot.kill() == -signal.SIGKILL
        await bot.start()
        assert (await ana.press(table, "Count").reply()).text == "1"
        assert await bot.stop() == -signal.SIGTERM
    assert bot.output.count("logging in") == 2


async def test_a_process_is_always_pointed_at_loopback_and_its_exit_is_reported(server):
    script = "import os; raise SystemExit(os.environ['DISCORD_API_URL'])"
    bot = BotProcess(server, command=[sys.executable, "-c", script], env={"DISCORD_API_URL": ""})
    with pytest.raises(RuntimeError, match=f"Exited with 1:\n{server.api_url}"):
        await bot.__aenter__()
