"""Nobody loses a turn to the bot's trouble, and the clock starts again when that is over."""

import asyncio
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from unittest.mock import patch

import discord
import pytest

from bot.actions.rate_limit import BURST
from bot.demo.simcord_patches import as_the_bot
from bot.tables import outages
from bot.tables.outages import Cause
from bot.tasks import monotonic
from db.database import StorageError

HOUR = 3600


@asynccontextmanager
async def gateway_down(evening):
    with as_the_bot(evening.env):
        evening.app.outages.went_down(0)
    yield
    with as_the_bot(evening.env):
        evening.app.outages.came_up(0)


@asynccontextmanager
async def database_refuses(evening):
    with patch.object(evening.database, "transaction", side_effect=StorageError("locked")):
        yield


def database_hangs(evening, seconds):
    """For so long from now, every transaction waits, and then goes through."""
    transaction = evening.database.transaction
    with as_the_bot(evening.env):
        end = monotonic() + seconds

    @asynccontextmanager
    async def slow():
        if monotonic() < end:
            await asyncio.sleep(end - monotonic())
        async with transaction() as session:
            yield session

    return patch.object(evening.database, "transaction", slow)


@contextmanager
def wall_clock_moved(seconds):
    utcnow = discord.utils.utcnow
    with patch("discord.utils.utcnow", lambda: utcnow() + timedelta(seconds=seconds)):
        yield


def causes(evening):
    with as_the_bot(evening.env):
        return evening.app.outages.causes


async def passing(evening, seconds):
    """In steps, so that the bot's heartbeat keeps its true pace."""
    for _ in range(seconds // 5):
        await evening.wait(5)


async def still_has(evening, slow, seconds):
    """They have at least so long, and the clock moves once a whole turn has gone by."""
    await passing(evening, seconds)
    assert slow.on_turn and "clock" not in await evening.makers()
    await passing(evening, 45 - seconds)
    assert "clock" in await evening.makers()


@pytest.fixture
async def slow(evening):
    """On turn, with 20 of 30 seconds left."""
    slow, _other = evening.in_turn(await evening.sit("tunge", clock=30))
    await passing(evening, 10)
    return slow


@pytest.mark.parametrize(
    ("trouble", "cause"), [(gateway_down, Cause.GATEWAY), (database_refuses, Cause.DATABASE)]
)
async def test_an_outage_stops_the_clock_and_is_named(evening, slow, trouble, cause):
    async with trouble(evening):
        await passing(evening, 120)
        assert causes(evening) == [cause]
    await still_has(evening, slow, 15)
    assert causes(evening) == []


async def test_a_database_that_hangs_stops_the_clock(evening, slow):
    with database_hangs(evening, 50):
        await passing(evening, 45)
        assert causes(evening) == [Cause.DATABASE]
        await passing(evening, 5)
    await still_has(evening, slow, 15)


async def test_the_next_player_is_not_charged_for_a_slow_commit(evening, slow):
    with database_hangs(evening, 25):
        await slow.press("Draw")
        await passing(evening, 25)
    assert not slow.on_turn
    await still_has(evening, evening.on_turn, 25)


async def test_an_outage_that_ends_before_the_deadline_is_given_back_and_shown(evening, slow):
    before = slow.table.deadline
    async with gateway_down(evening):
        await passing(evening, 15)
    await passing(evening, 10)
    assert slow.table.deadline == pytest.approx(before + 15)
    assert f"<t:{round(slow.table.deadline)}:R>" in evening.table.text


async def test_a_restart_during_an_outage_keeps_what_was_owed(evening, slow):
    async with gateway_down(evening):
        await passing(evening, 120)
        await evening.restart()
    await still_has(evening, slow, 15)


async def test_a_suspended_process_gives_the_time_back(evening, slow):
    with as_the_bot(evening.env), patch.object(outages, "PULSE_SECONDS", HOUR):
        pulse = asyncio.create_task(evening.app.outages.watch_process())
        await asyncio.sleep(0)
    # With no pulse, the process is as good as suspended each time that one of its timers rings.
    await passing(evening, 120)
    assert causes(evening) == [Cause.STALL]
    assert slow.on_turn and "clock" not in await evening.makers()
    pulse.cancel()


async def test_one_table_that_cannot_be_written_stops_no_other_clock(evening, slow):
    async with evening.database.transaction() as session:
        await session.run(
            f"CREATE TRIGGER bad BEFORE INSERT ON moves WHEN new.match_id = {slow.table.id} "
            "BEGIN SELECT RAISE(ABORT, 'bad'); END"
        )
    await passing(evening, 25)
    await evening.sit("tunge", [evening.cira, evening.dan], clock=30)
    await passing(evening, 35)
    assert await evening.makers() == ["clock"]


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_step_of_the_wall_clock_leaves_a_turn_as_long_as_it_was(evening, slow, step):
    with wall_clock_moved(step):
        await evening.wait(19)
        assert slow.on_turn
        await evening.wait(2)
        assert await evening.makers() == ["clock"]
        await evening.wait(28)
        assert not slow.on_turn
        await evening.wait(2)
        assert slow.on_turn


async def test_a_wall_clock_set_back_while_the_bot_is_down_lengthens_no_turn(evening, slow):
    back = wall_clock_moved(-HOUR)

    async def set_back():
        back.__enter__()

    try:
        await evening.restart(meanwhile=set_back)
        await still_has(evening, slow, 15)
    finally:
        back.__exit__(None, None, None)


async def test_a_wall_clock_set_back_makes_nobody_too_fast(evening):
    for _ in range(BURST // 10):
        await evening.ana.slash("cards help")
    with wall_clock_moved(-HOUR):
        await evening.ana.slash("cards help")
    assert evening.ana.private[-1].text == evening.ana.private[0].text
