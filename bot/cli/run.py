"""`tunge run`: connect to Discord, and play until told to stop."""

import argparse
import asyncio
import os
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from bot.cli import reach
from bot.client import Bot, invite_link
from bot.logs import start_logging
from bot.settings import BadSetting, Settings, read_settings, require_token
from db.connect import connect
from db.database import StorageError, Unusable

BAD_SETTING, OUT_OF_REACH = 78, 69
"""As in sysexits.h. Starting again may mend the second, but never the first."""


def main(arguments: argparse.Namespace) -> int:
    try:
        settings = read_settings(os.environ, Path.cwd())
        for warning in settings.warnings:
            print(warning, file=sys.stderr)
        token = require_token(settings)
        start_logging(settings.log_level, [token])
        asyncio.run(_until_stopped(settings, token))
    except (BadSetting, Unusable) as error:
        print(error, file=sys.stderr)
        return BAD_SETTING
    except (reach.OutOfReach, StorageError) as error:
        print(error, file=sys.stderr)
        return OUT_OF_REACH
    return 0


async def _until_stopped(settings: Settings, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as resources:
        serving = asyncio.create_task(_serve(settings, token, resources))
        serving.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if serving.done():
            serving.result()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving


async def _serve(settings: Settings, token: str, resources: AsyncExitStack) -> None:
    database = await connect(settings.database)
    resources.push_async_callback(database.close)
    shards = await reach.point_at_discord(settings, token)
    bot = await resources.enter_async_context(Bot(database, shards, settings.computer_pause))
    with reach.explained():
        await bot.login(token)
        link = invite_link(bot.application_id or 0)
        print(f"Running as {bot.user}. Invite it to a server: {link}", flush=True)
        await bot.connect()
