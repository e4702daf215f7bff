"""The real process as its operator meets it: health, metrics, logs, and a backup that resumes."""

import asyncio
import re
import socket
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import aiohttp
import asyncpg
from prometheus_client.parser import text_string_to_metric_families

from db import backups
from tests.cli.conftest import DEFAULT
from tests.loopback.places import TOKEN
from tests.loopback.process import BotProcess
from tests.loopback.server import until

PATIENCE = 60


async def get(port, path):
    async with (
        aiohttp.ClientSession() as session,
        session.get(f"http://127.0.0.1:{port}{path}") as response,
    ):
        return response.status, await response.text()


async def health_becomes(port, status, text):
    async with asyncio.timeout(PATIENCE):
        while await get(port, "/healthz") != (status, f"{text}\n"):
            await asyncio.sleep(0.05)


async def metrics(port):
    _, text = await get(port, "/metrics")
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


@asynccontextmanager
async def shut_down(location):
    """To its users, as if PostgreSQL had stopped."""
    cluster, _, name = location.rpartition("/")
    admin = await asyncpg.connect(f"{cluster}/postgres")
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await admin.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", name
    )
    yield
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await admin.close()


async def a_turn_begins(server, channel):
    """Two people start a deal of Tonk, and the one on turn draws. Gives them and their hand."""

    def on_turn(label):
        return next(((p, hand) for p in people if (hand := p.find(channel, label))), None)

    people = ana, bo = server.person("Ana"), server.person("Bo")
    await ana.slash(channel, "tonk start", deals=1)
    await bo.press(await until(lambda: bo.find(channel, "Join"), PATIENCE), "Join")
    await ana.press(await until(lambda: ana.find(channel, "Start"), PATIENCE), "Start")
    mover, hand = await until(lambda: on_turn("Draw"), PATIENCE)
    await mover.press(hand, "Draw")
    await until(lambda: not on_turn("Draw"), PATIENCE)
    return mover, server.current(hand)


async def test_metrics_count_what_happened(server, port):
    channel = server.channel()
    async with BotProcess(server, env={"TUNGE_METRICS_PORT": port}):
        await a_turn_begins(server, channel)
        server.faults.rate_limit, server.faults.kinds = 1, {"callback"}
        asking = server.person("Cira").slash(channel, "tonk rules")
        await until(lambda: server.traffic.statuses[429], PATIENCE)
        server.faults.rate_limit = 0
        await asking

        async with asyncio.timeout(PATIENCE):
            while True:
                found, traffic = await metrics(port), server.traffic
                # Two requests check the token before the bot is made.
                if (
                    found["tunge_discord_requests_total"] == traffic.kinds.total() - 2
                    and found["tunge_answer_seconds_count"] == 5
                    and found["tunge_loop_lag_seconds_count"]
                ):
                    break
    assert found["tunge_discord_global_requests_total"] == traffic.limited - 2
    assert found["tunge_discord_rate_limits_total"] == traffic.statuses[429]
    assert found["tunge_discord_errors_total 429"] == traffic.statuses[429]
    for name in ("moves_total", "tables", "postings", "timers"):
        assert found[f"tunge_{name}"] == 1
    assert found["tunge_tasks"] > 1


async def test_health_fails_while_the_gateway_is_down_or_the_file_is_locked(
    server, port, monkeypatch
):
    async with BotProcess(server, env={"TUNGE_METRICS_PORT": port}) as bot:
        await health_becomes(port, 200, "ok")
        with closing(sqlite3.connect(bot.folder / "data/tunge.sqlite3", timeout=PATIENCE)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert await get(port, "/healthz") == (503, "the database is down\n")
        await health_becomes(port, 200, "ok")

        monkeypatch.setattr(server.gateway, "_resume", lambda *_: None)
        server.gateway.ask_to_reconnect()
        await health_becomes(port, 503, "the gateway is down")


async def test_health_fails_while_postgres_is_down_and_the_log_keeps_secrets(
    server, port, postgres
):
    location = postgres.new_database().replace("tunge@", "tunge:hunter2@")
    env = {"TUNGE_METRICS_PORT": port, "TUNGE_DATABASE": location, "TUNGE_LOG_LEVEL": "debug"}
    channel = server.channel()
    async with BotProcess(server, env=env) as bot:
        mover, _ = await a_turn_begins(server, channel)
        await health_becomes(port, 200, "ok")
        async with shut_down(location):
            await health_becomes(port, 503, "the database is down")
            await mover.slash(channel, "tonk leaderboard")
        await health_becomes(port, 200, "ok")
        assert await bot.stop(timeout=PATIENCE) == 0
    for line in bot.output.splitlines():
        assert re.match(r"Running as |\d{4}-\d\d-\d\dT\S+ [A-Z]+ ", line)
    assert re.search(rf"server={channel.guild.id} table=\d+ opened", bot.output)
    assert "hunter2" not in bot.output
    assert TOKEN not in bot.output


async def test_a_busy_port_is_one_sentence_before_discord_is_asked(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = BotProcess(server, env={"TUNGE_METRICS_PORT": taken.getsockname()[1]})
        await bot.start(wait=False)
        assert await bot.wait(PATIENCE) == 78
    await bot.close()
    (sentence,) = bot.output.splitlines()
    assert "set TUNGE_METRICS_PORT to another" in sentence
    assert not server.traffic.kinds


async def test_a_new_bot_resumes_a_backup_taken_in_mid_turn(server, command, tmp_path):
    channel = server.channel()
    async with BotProcess(server, folder=tmp_path) as bot:
        mover, hand = await a_turn_begins(server, channel)
        assert (await command("backup", "copy.sqlite3")).status == 0
    assert len(bot.output.splitlines()) == 1, "the log is quiet by default"
    assert f"with a new database at {tmp_path / DEFAULT}." in bot.output
    (tmp_path / DEFAULT).write_bytes(b"")
    assert (await command("restore", "copy.sqlite3")).status == 0
    async with BotProcess(server, folder=tmp_path) as bot:
        assert f"with the database at {tmp_path / DEFAULT}." in bot.output
        discard = next(id for id in hand.buttons.values() if ":discard" in id)
        await mover.click(hand, discard)
        await until(lambda: "discarded" in server.messages(channel)[-1].text, PATIENCE)


async def test_a_running_bot_backs_itself_up_unasked(server, command, tmp_path):
    impatient = "import bot.app, bot.cli; bot.app.BEAT_SECONDS = 0.05; bot.cli.main(['run'])"
    async with BotProcess(server, command=(sys.executable, "-c", impatient), folder=tmp_path):
        await until(lambda: backups.last_made(tmp_path / DEFAULT), PATIENCE)
        (copy,) = (tmp_path / "data/backups").glob("*.sqlite3")
        assert f" UTC, {copy}\n" in (await command("status")).text
