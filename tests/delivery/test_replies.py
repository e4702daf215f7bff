import asyncio
from contextlib import suppress

import pytest

from bot.delivery.reply import DEFER_AFTER_SECONDS, TOKEN_SECONDS
from bot.delivery.wire import Undelivered
from bot.screens.parts import screen
from tests.delivery.wire import CUT, UNAVAILABLE, Fate

HELLO = screen("Hello")


@pytest.fixture
def game():
    return "tunge"


async def test_a_slow_action_is_deferred_in_time_and_then_fills_in_its_answer(bench):
    began, reply = bench.now(), bench.reply()
    await asyncio.sleep(10)
    sent, _ = await reply.send(HELLO, private=True)
    assert bench.kinds == ["DEFER_MESSAGE", "edit"]
    assert bench.wire.requests[0].at - began == pytest.approx(DEFER_AFTER_SECONDS)
    assert bench.wire.messages[sent.message_id] == HELLO


async def test_a_public_answer_stays_public_after_a_deferral(bench):
    reply = bench.reply()
    await asyncio.sleep(10)
    await reply.send(HELLO, private=False)
    assert HELLO in bench.wire.shown(private=False).values()


async def test_an_answer_that_is_on_its_way_is_not_also_deferred(bench):
    bench.wire.fates += [Fate(there=2)]
    await bench.reply().send(HELLO, private=True)
    await bench.rest()
    assert bench.kinds == ["MESSAGE"]


@pytest.mark.parametrize("arrived", [False, True])
async def test_an_answer_whose_connection_is_cut_is_given_once(bench, arrived):
    bench.wire.fates += [Fate(error=CUT, applied=arrived)]
    sent, _ = await bench.reply().send(HELLO, private=True)
    assert [id for id, shown in bench.wire.messages.items() if shown == HELLO] == [sent.message_id]


async def test_a_click_revives_a_hand_even_if_its_first_edit_fails(bench):
    await asyncio.sleep(TOKEN_SECONDS)
    bench.move()
    await bench.rest()
    reply = bench.reply(bench.hand.copy.id)
    await asyncio.sleep(2)
    bench.wire.fates += [Fate(error=UNAVAILABLE)]
    await bench.hand.update(reply)
    await bench.rest()
    assert bench.is_current


@pytest.mark.parametrize("arrived", [False, True])
@pytest.mark.parametrize("first", ["defer", "update", "send"])
async def test_a_private_answer_stays_private_after_a_first_try_in_doubt(bench, first, arrived):
    (table,) = bench.wire.shown(private=False)
    reply = bench.reply(None if first == "send" else table)
    bench.wire.fates += [Fate(error=UNAVAILABLE, applied=arrived)]
    with suppress(Undelivered):
        await {
            "defer": reply.defer,
            "update": lambda: reply.update(screen("Table")),
            "send": lambda: reply.send(screen("Table"), private=False),
        }[first]()
    sent, token = await reply.send(screen("Cards"), private=True)
    assert bench.wire.shown(private=True)[sent.message_id] == screen("Cards")
    await bench.wire.edit_by_token(token, HELLO, {})
    assert HELLO not in bench.wire.shown(private=False).values()


async def test_an_update_is_shown_after_a_deferral_in_doubt(bench):
    (table,) = bench.wire.shown(private=False)
    reply = bench.reply(table)
    bench.wire.fates += [Fate(error=UNAVAILABLE, applied=True)]
    await asyncio.sleep(2)
    await reply.update(HELLO)
    assert bench.wire.messages[table] == HELLO
