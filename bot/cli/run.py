"""`tunge run`: connect to Discord, and play until told to stop."""

import argparse
import asyncio
import gc
from contextlib import AsyncExitStack, suppress

from bot.cli import reach
from bot.cli.operating import operate, when_told_to_stop
from bot.client import Bot, invite_link
from bot.health.monitor import Monitor
from bot.settings import Settings, require_token
from db.connect import connect

OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""Python's default would collect every few moves, and mostly find requests still under way."""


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
    database = await connect(settings.database)
    resources.push_async_callback(database.close)
    monitor = None
    if port := settings.metrics_port:
        monitor = Monitor()
        await resources.enter_async_context(monitor.serving(settings.metrics_host, port))
    shards = await reach.point_at_discord(settings, token)
    trace = monitor.metrics.trace if monitor else None
    bot = await resources.enter_async_context(Bot(database, shards, settings.computer_pause, trace))
    if monitor:
        monitor.watch(bot.app)
    with reach.explained():
        await bot.login(token)
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        link = invite_link(bot.application_id or 0)
        print(f"Running as {bot.user}. Invite it to a server: {link}", flush=True)
        await bot.connect()
