import asyncio
from contextlib import suppress

import pytest

from bot.delivery.errors import Undelivered
from bot.delivery.reply import DEFER_AFTER_SECONDS, RETRY_PAUSES
from bot.screens.parts import screen
from bot.tasks import monotonic
from tests.delivery.transport import CUT, UNAVAILABLE, Fate, too_many

HELLO = screen("Hello")
TRIES = len(RETRY_PAUSES) + 1


async def test_a_slow_action_is_deferred_in_time_and_then_fills_in_its_answer(bench):
    began, reply = monotonic(), bench.reply()
    await asyncio.sleep(10)
    sent, _ = await reply.send(HELLO, private=True)
    assert bench.kinds == ["DEFER_MESSAGE", "edit"]
    assert bench.discord.requests[0].at - began == pytest.approx(DEFER_AFTER_SECONDS)
    assert bench.discord.messages[sent.message_id] == HELLO


async def test_an_answer_waits_for_a_deferral_that_is_on_its_way(bench):
    reply = bench.reply()
    await asyncio.sleep(DEFER_AFTER_SECONDS + 0.05)
    await reply.send(HELLO, private=True)
    assert bench.kinds == ["DEFER_MESSAGE", "edit"]


async def test_a_public_answer_stays_public_after_a_deferral(bench):
    reply = bench.reply()
    await asyncio.sleep(10)
    await reply.send(HELLO, private=False)
    assert HELLO in bench.public


async def test_an_answer_that_is_on_its_way_is_not_also_deferred(bench):
    bench.discord.fates += [Fate(there=2)]
    await bench.reply().send(HELLO, private=True)
    await bench.rest()
    assert bench.kinds == ["MESSAGE"]


@pytest.mark.parametrize(
    "fate", [Fate(error=CUT), Fate(error=CUT, applied=True), Fate(error=too_many(0.5))]
)
async def test_an_answer_whose_first_try_fails_is_given_once(bench, fate):
    bench.discord.fates += [fate]
    sent, _ = await bench.reply().send(HELLO, private=True)
    shown = bench.discord.messages
    assert [id for id in shown if shown[id] == HELLO] == [sent.message_id]


async def test_a_public_follow_up_in_doubt_is_not_made_twice(bench):
    reply = bench.reply(bench.newest(private=True))
    await reply.defer()
    bench.discord.fates += [Fate(error=CUT, applied=True)]
    with pytest.raises(Undelivered):
        await reply.send(HELLO, private=False)
    assert bench.public.count(HELLO) == 1


async def test_a_click_revives_a_hand_even_if_its_own_edit_fails(bench):
    await bench.outlive_tokens()
    bench.move()
    await bench.rest()
    bench.discord.fates += [Fate(error=UNAVAILABLE)] * TRIES
    await bench.click(private=True)
    await bench.rest()
    assert bench.is_current


@pytest.mark.parametrize("slow", [False, True])
async def test_a_select_is_reset_before_its_refusal_is_sent(bench, slow):
    hand = bench.newest(private=True)
    reply, before = bench.reply(hand, selected=True), bench.discord.messages[hand]
    await asyncio.sleep(10 * slow)
    await reply.send(HELLO, private=True)
    assert bench.kinds == ["UPDATE", "post"]
    assert bench.discord.requests[0].request.body() == ({"type": 7, "data": {}}, [])
    assert list(bench.discord.shown(private=True).values()) == [before, HELLO]


async def test_a_choice_on_a_deleted_message_is_still_answered(bench):
    sent, _ = await bench.reply(999, selected=True).send(HELLO, private=True)
    assert bench.discord.shown(private=True)[sent.message_id] == HELLO


@pytest.mark.parametrize("arrived", [False, True])
@pytest.mark.parametrize("first", ["defer", "update", "send"])
async def test_a_private_answer_stays_private_after_a_first_try_in_doubt(bench, first, arrived):
    reply = bench.reply(None if first == "send" else bench.newest(private=False))
    bench.discord.fates += [Fate(error=UNAVAILABLE, applied=arrived)] * TRIES
    with suppress(Undelivered):
        await {
            "defer": reply.defer,
            "update": lambda: reply.update(screen("Table")),
            "send": lambda: reply.send(screen("Table"), private=False),
        }[first]()
    sent, token = await reply.send(screen("Cards"), private=True)
    assert bench.discord.shown(private=True)[sent.message_id] == screen("Cards")
    await reply.edit(token, HELLO)
    assert HELLO not in bench.public


async def test_a_hand_cannot_be_written_over_a_public_answer(bench):
    reply = bench.reply(bench.newest(private=True))
    await reply.send(screen("Table"), private=False)
    with pytest.raises(RuntimeError):
        await reply.update(HELLO)
    assert HELLO not in bench.public


async def test_an_update_is_shown_after_a_deferral_in_doubt(bench):
    table = bench.newest(private=False)
    reply = bench.reply(table)
    bench.discord.fates += [Fate(error=UNAVAILABLE, applied=True)] * TRIES
    await asyncio.sleep(2)
    await reply.update(HELLO)
    assert bench.discord.messages[table] == HELLO
