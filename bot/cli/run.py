"""`tunge run`: connect to Discord, and play until told to stop."""

import argparse
import asyncio
import gc
import os
import sys
from contextlib import AsyncExitStack, suppress

from bot.cli import connecting
from bot.cli.operating import operate, when_told_to_stop
from bot.cli.stored import opened
from bot.client import Bot, invite_link
from bot.delivery.transport import use_proxy
from bot.health.monitor import Monitor
from bot.settings import Settings, require_token
from db.backups import DailyBackups
from db.connect import is_postgres, sqlite_path

COLLECTION_THRESHOLDS = (50_000, 0, 0)
"""Moves leave no garbage, and a collection stalls play, so one waits for much growth. What it
should then find, the messages of closed tables, is old, so the generations take turns."""
THREAD_SWITCH_SECONDS = 0.001
"""Under load, a commit's thread waits this long for each of its turns. The default is 5 ms."""


def main(arguments: argparse.Namespace) -> int:
    return operate(_until_stopped)


async def _until_stopped(settings: Settings) -> None:
    stop = asyncio.Event()
    when_told_to_stop(stop.set)
    async with AsyncExitStack() as resources:
        serving = asyncio.create_task(_serve(settings, resources))
        serving.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if serving.done():
            serving.result()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving


async def _serve(settings: Settings, resources: AsyncExitStack) -> None:
    token = require_token(settings)
    path = None if is_postgres(settings.database) else sqlite_path(settings.database)
    is_new = path is not None and not os.path.exists(path)  # noqa: PTH110  Path's own can raise.
    # A new file is made last, so that the start which makes it is the one that says so.
    database = None if is_new else await resources.enter_async_context(opened(settings.database))
    monitor = None
    if port := settings.metrics_port:
        monitor = Monitor()
        await resources.enter_async_context(monitor.serving(settings.metrics_host, port))
    shards = await connecting.point_at_discord(settings, token)
    database = database or await resources.enter_async_context(opened(settings.database))
    trace = monitor.metrics.trace if monitor else None
    bot = await resources.enter_async_context(Bot(database, shards, settings.computer_pause, trace))
    if path:
        bot.app.chores.append(DailyBackups(path, settings.backup_days).run_if_due)
    if monitor:
        monitor.watch(bot.app)
    use_proxy(bot, connecting.api_proxy(settings))
    with connecting.explained():
        await bot.login(token)
        gc.freeze()  # Or each full collection would stall play to walk through every module.
        gc.set_threshold(*COLLECTION_THRESHOLDS)
        sys.setswitchinterval(THREAD_SWITCH_SECONDS)
        link = invite_link(bot.application_id or 0)
        where = f"{'a new' if is_new else 'the'} database at {path}" if path else "PostgreSQL"
        print(f"Running as {bot.user}, with {where}. Invite it to a server: {link}", flush=True)
        if bot.registration.failure:
            print(bot.registration.failure, flush=True)
        use_proxy(bot, connecting.gateway_proxy(settings))
        pulse = asyncio.create_task(bot.app.outages.watch_process())
        resources.callback(pulse.cancel)
        await bot.connect()
