import asyncio

import pytest
from msgspec.structs import replace

from bot.delivery.wire import Undelivered
from db.values import TurnProgress
from tests.delivery.wire import CUT, Fate


@pytest.fixture
def game():
    return "tunge"


def remind(bench):
    bench.change(replace(bench.table, stage=TurnProgress.REMINDED))


def mentions(screens):
    return [screen.mention for screen in screens if screen.mention]


async def test_a_turn_gets_one_reminder_whatever_fails_and_it_goes_with_the_move(bench):
    bench.wire.fates += [Fate(error=CUT, applied=True)]
    remind(bench)
    await bench.rest()
    await bench.kill()
    remind(bench)
    await bench.rest()
    assert len(mentions(screen for _, screen in bench.wire.versions)) == 1
    bench.move()
    await bench.rest()
    assert bench.is_current


async def test_a_reminder_that_crosses_with_the_move_is_deleted(bench):
    bench.wire.fates += [Fate(back=1)]
    remind(bench)
    await asyncio.sleep(0.5)
    assert mentions(bench.wire.messages.values())
    bench.move()
    await bench.rest()
    assert bench.is_current


async def test_a_reminder_that_failed_is_not_sent_after_the_move(bench):
    bench.wire.fates += [Fate(error=CUT)]
    remind(bench)
    await asyncio.sleep(0.5)
    bench.move()
    await bench.rest()
    assert not mentions(screen for _, screen in bench.wire.versions)


async def test_a_reminder_that_may_not_be_deleted_is_tried_once(bench):
    remind(bench)
    await bench.rest()
    bench.wire.usually = lambda: Fate(error=Undelivered(401, 0, "unauthorized"))
    bench.posting.table = replace(bench.table, stage=TurnProgress.WAITING)
    bench.posting.reminder.touch()
    await bench.rest()
    assert bench.kinds == ["post", "delete"]
