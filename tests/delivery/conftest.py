import asyncio
import logging

import pytest

from tests.delivery.bench import Bench


@pytest.fixture
async def virtual_time(monkeypatch):
    """Whenever the loop would wait, its clock jumps ahead instead."""
    loop = asyncio.get_running_loop()
    now, select = loop.time(), loop._selector.select

    def jump(timeout):
        nonlocal now
        now += timeout or 0
        return select(0)

    monkeypatch.setattr(loop, "time", lambda: now)
    monkeypatch.setattr(loop._selector, "select", jump)


@pytest.fixture
async def bench(virtual_time, game, caplog):
    """A match whose table and first hand have been sent. An error in the log fails the test."""
    bench = Bench(game)
    await bench.posting.public.send(bench.reply())
    await bench.hand.send(bench.reply())
    await bench.rest()
    bench.wire.requests.clear()
    yield bench
    await bench.office.courier.tasks.finish(0)
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
