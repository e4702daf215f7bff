import asyncio
import logging
import time

import pytest

from tests.delivery.bench import Bench


@pytest.fixture
def game():
    """Delivery treats every game alike."""
    return "tunge"


@pytest.fixture
async def virtual_time(monkeypatch):
    """Whenever the loop would wait, its clock jumps ahead instead."""
    loop = asyncio.get_running_loop()
    now, select = loop.time(), loop._selector.select

    def jump(timeout):
        nonlocal now
        now += timeout or 0
        return select(0)

    monkeypatch.setattr(time, "monotonic", lambda: now)
    monkeypatch.setattr(loop._selector, "select", jump)


@pytest.fixture
async def bench(virtual_time, game, caplog):
    """A match whose table and first hand have been sent. An error in the log fails the test."""
    bench = Bench(game)
    bench.delivery.changed(bench.table)
    await bench.ask(private=False)
    await bench.ask(private=True)
    await bench.rest()
    bench.discord.requests.clear()
    yield bench
    await bench.rest(0)
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
