import asyncio
import random
from itertools import pairwise

import pytest

from bot.delivery.reply import TOKEN_SECONDS
from bot.screens.hand import Aside, hand_screen
from bot.screens.table import table_screen
from tests.delivery.wire import CUT, UNAVAILABLE, Fate


async def test_a_burst_of_moves_is_merged(bench):
    for _ in range(10):
        bench.move()
        await asyncio.sleep(0.01)
    await bench.rest()
    assert bench.is_current
    assert bench.kinds == ["edit"] * 4


async def test_a_change_that_shows_nowhere_sends_nothing(bench):
    bench.change(bench.table)
    await bench.rest()
    assert bench.kinds == []


async def test_a_failed_edit_is_tried_again_ever_more_slowly_up_to_a_minute(bench):
    bench.hand.copy.token = None
    bench.wire.fates += [Fate(0, 0, UNAVAILABLE)] * 8
    bench.move()
    await asyncio.sleep(10)
    bench.move()
    await bench.rest()
    pauses = [round(later.at - sooner.at) for sooner, later in pairwise(bench.wire.requests)]
    assert pauses == [1, 2, 4, 8, 16, 32, 60, 60]
    assert list(bench.wire.shown(private=False).values()) == [table_screen(bench.table.view())]


async def test_an_answer_that_gets_through_ends_the_back_off(bench):
    bench.wire.usually = lambda: Fate(error=UNAVAILABLE)
    bench.move()
    await asyncio.sleep(70)
    bench.wire.usually = Fate
    for message in (bench.hand, bench.posting.public):
        await message.update(bench.reply(message.copy.id))
    bench.move()
    await asyncio.sleep(1)
    assert bench.is_current


async def test_a_click_does_not_overtake_an_edit_that_is_on_its_way(bench):
    bench.wire.fates += [Fate(there=2)] * 2
    bench.move()
    await asyncio.sleep(0.1)
    bench.move()
    await bench.hand.update(bench.reply(bench.hand.copy.id))
    await bench.rest()
    assert "DEFER_UPDATE" in bench.kinds
    assert bench.is_current


async def test_a_token_is_not_used_in_its_last_moments(bench):
    await asyncio.sleep(TOKEN_SECONDS)
    bench.move()
    await bench.rest()
    assert bench.kinds == ["edit by the bot"]


async def test_a_post_that_arrived_unconfirmed_is_not_made_twice(bench):
    await asyncio.sleep(TOKEN_SECONDS)
    del bench.wire.messages[bench.posting.public.copy.id]
    bench.wire.fates += [Fate(), Fate(error=CUT, applied=True)]
    bench.move()
    await asyncio.sleep(1)
    bench.move()
    await bench.rest()
    assert list(bench.wire.shown(private=False).values()) == [table_screen(bench.table.view())]


async def test_a_message_that_is_replaced_while_it_is_clicked_leaves_one_copy(bench):
    bench.wire.fates += [Fate(back=1)]
    await asyncio.gather(
        bench.hand.update(bench.reply(bench.hand.copy.id)), bench.hand.send(bench.reply())
    )
    await bench.rest()
    assert bench.is_current


async def test_a_replaced_copy_is_removed_in_the_end(bench):
    bench.wire.fates += [Fate(), Fate(error=UNAVAILABLE), Fate(error=CUT)]
    await bench.posting.public.send(bench.reply())
    await bench.rest()
    assert bench.is_current


@pytest.mark.parametrize("seed", range(12))
async def test_whatever_races_and_fails_messages_only_move_forward_and_end_current(bench, seed):
    rng, wire, tables, acts = random.Random(seed), bench.wire, [bench.table], []

    def fate():
        error = rng.choice([UNAVAILABLE, CUT]) if rng.random() < 0.1 else None
        return Fate(rng.expovariate(3), rng.expovariate(3), error)

    wire.usually = fate
    for _ in range(40):
        await asyncio.sleep(rng.expovariate(5))
        message = rng.choice([bench.hand, bench.posting.public])
        if (chance := rng.random()) < 0.4:
            bench.move()
            tables.append(bench.table)
        elif chance < 0.85:
            clicked = rng.choice(list(wire.shown(private=message.private)))
            acts.append(asyncio.create_task(message.update(bench.reply(clicked))))
        else:
            acts.append(asyncio.create_task(message.send(bench.reply())))
    await asyncio.gather(*acts)
    await bench.rest()
    assert bench.is_current
    screens = [
        (table_screen(table.view()), hand_screen(table.view(0), Aside())) for table in tables
    ]
    reached = {}
    for id, screen in wire.versions:
        ahead = range(reached.get(id, 0), len(screens))
        reached[id] = next((n for n in ahead if screen in screens[n]), None)
        assert reached[id] is not None, "an edit overtook a later one"
