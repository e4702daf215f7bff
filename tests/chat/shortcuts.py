"""Work that comes out the same in every evening is done once in each process."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, lru_cache
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

import msgspec

from bot.cogs import registration
from bot.pictures import Picture
from bot.tables import search_pool
from db.connect import connect

_describe_commands = registration.payload
_png = lru_cache(maxsize=2048)(Picture.png)
_made = {}


async def new_database(file):
    """A copy of one that has had its migrations."""
    if "database" not in _made:
        await (await connect(file)).close()
        _made["database"] = Path(file).read_bytes()
    Path(file).write_bytes(_made["database"])
    return await connect(file)


async def _commands():
    if "commands" not in _made:
        _made["commands"] = msgspec.json.encode(await _describe_commands())
    return msgspec.json.decode(_made["commands"])


class _LastingPool(ProcessPoolExecutor):
    def shutdown(self, *_, **__):
        """The next evening uses it too. Python ends it on the way out."""


@cache
def _pool():
    return _LastingPool(1, get_context("spawn"), search_pool._become_worker)


@contextmanager
def shortcuts():
    with (
        patch.object(registration, "payload", _commands),
        patch.object(Picture, "png", lambda picture: _png(picture)),
        patch.object(search_pool, "ProcessPoolExecutor", lambda *_: _pool()),
    ):
        yield
