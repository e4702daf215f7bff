"""`tunge demo`: the real bot in a simulated Discord, in the browser."""

import argparse
import asyncio
import importlib
import os
import sys
import threading
import webbrowser
from pathlib import Path

from bot.cli.operating import BAD_SETTING, when_told_to_stop
from bot.logs import start_logging
from bot.settings import BadSetting, Settings, read_settings
from db.connect import needs_extra
from db.database import Unusable

DATABASE = "data/demo.sqlite3"


def main(arguments: argparse.Namespace) -> int:
    try:
        # Before logging starts, since importing it logs warnings that concern no one.
        importlib.import_module("simcord")
    except ImportError:
        print(needs_extra("The demo", "demo"), file=sys.stderr)
        return BAD_SETTING
    try:
        settings = read_settings(os.environ, Path.cwd())
    except BadSetting as error:
        print(f"{error} The demo goes on with the defaults.", file=sys.stderr)
        settings = Settings()
    start_logging(settings.log_level)
    try:
        asyncio.run(_show(settings, arguments.port, browse=not arguments.no_browser))
    except (BadSetting, Unusable) as error:
        print(error, file=sys.stderr)
        return BAD_SETTING
    return 0


async def _show(settings: Settings, port: int, *, browse: bool) -> None:
    from bot.demo.server import serve_demo

    async with serve_demo(DATABASE, settings.computer_pause, port) as preview:
        when_told_to_stop(lambda: asyncio.create_task(preview.close()))
        print(f"The demo is at {preview.url}")
        print('Press Play there. "Viewing as" switches players; Ctrl-C stops.', flush=True)
        if browse and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()


def _has_a_screen() -> bool:
    """Whether there is a desktop. Without one, `webbrowser` would start a text browser."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
