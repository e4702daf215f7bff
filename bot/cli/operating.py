"""What the operator's commands share: settings in, and a failure out as a sentence and a status."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from bot.logs import start_logging
from bot.settings import BadSetting, Settings, read_settings
from db.database import StorageError, Unusable

BAD_SETTING, OUT_OF_REACH = 78, 69
"""As in sysexits.h. Starting again may mend the second, but never the first."""


class OutOfReach(Exception):
    """One sentence that says what to check."""


class Declined(Exception):
    """One sentence that says why the command changed nothing, and what to do."""


FAILURES = (BadSetting, OutOfReach, StorageError, Declined)


def status_of(failure: Exception) -> int:
    if isinstance(failure, Declined):
        return 1
    return BAD_SETTING if isinstance(failure, BadSetting | Unusable) else OUT_OF_REACH


def when_told_to_stop(stop: Callable[[], object]) -> None:
    """Ctrl-C or SIGTERM. The loop's own `add_signal_handler` does not exist on Windows."""
    loop = asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop))


def operate(work: Callable[[Settings], Coroutine[Any, Any, None]]) -> int:
    try:
        settings = read_settings(os.environ, Path.cwd())
        for warning in settings.warnings:
            print(warning, file=sys.stderr)
        start_logging(settings.log_level, [settings.token])
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(work(settings))
    except FAILURES as failure:
        print(failure, file=sys.stderr)
        return status_of(failure)
    return 0


def _new_loop() -> asyncio.AbstractEventLoop:
    """uvloop's saves a tenth of a move's CPU. It is installed only where it comes ready built."""
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()
