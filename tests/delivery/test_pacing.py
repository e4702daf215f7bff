"""Many requests at once, under Discord's limits and with its latency."""

import asyncio
import random
from functools import partial
from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.delivery.errors import Code
from bot.delivery.pacer import BURST, Priority
from bot.delivery.sender import BOT_REQUESTS_A_SECOND, RETRIES_A_SECOND_WHILE_DOWN
from bot.delivery.transport import Response
from bot.screens.parts import screen
from bot.tasks import monotonic
from db.postings import Shards
from db.values import TurnProgress
from tests.delivery.bench import CHANNEL, SERVER, dealt, screens_of
from tests.delivery.transport import CUT, UNAVAILABLE, Fate, refusal, too_many

HELLO = screen("Hello")
BAN = Response(429, None, {"Retry-After": "30"})


@pytest.fixture(autouse=True)
def latency(bench):
    rng = random.Random(1)
    bench.discord.usually = lambda request: Fate(rng.uniform(0.05, 0.35), 0.05)


def notify(bench, key, channel_id=CHANNEL, priority=Priority.BULK, render=lambda: HELLO):
    return asyncio.create_task(
        bench.delivery.notify(str(key), SERVER, channel_id, render, priority)
    )


def flood(bench, notices):
    return asyncio.gather(*(notify(bench, n, channel_id=100 + n) for n in range(notices)))


async def test_a_thousand_clocks_meet_no_limit_and_hold_up_no_hand(bench):
    table = replace(bench.table, stage=TurnProgress.REMINDED)
    for id in range(100, 1100):
        bench.delivery.changed(replace(table, id=id, channel_id=id))
    await asyncio.sleep(5)
    assert bench.sender.queued > 1500
    bench.move()
    await asyncio.sleep(0.5)
    assert bench.discord.messages[bench.newest(private=True)] != bench.discord.versions[1][1]
    await bench.rest()
    assert bench.kinds.count("post by the bot") == 2000
    assert (bench.discord.over_limit, bench.sender.queued) == (0, 0)


async def test_screens_that_nobody_waits_for_are_drawn_a_few_at_a_time(bench):
    drawn, counts = set(), [0]
    notices = asyncio.gather(
        *(notify(bench, n, 100 + n, render=partial(drawn.add, n)) for n in range(100))
    )
    while not notices.done():
        await asyncio.sleep(0)
        counts.append(len(drawn))
    assert counts[-1] == 100
    assert max(after - before for before, after in pairwise(counts)) == BURST


async def test_a_process_keeps_to_its_shards_part_of_the_global_limit(bench):
    bench.sender.open(Shards(8, (2, 3)))
    began = monotonic()
    await flood(bench, 210)
    assert monotonic() - began == pytest.approx(210 / (BOT_REQUESTS_A_SECOND / 4), abs=0.5)


async def test_a_night_of_64_is_mentioned_first_and_seated_within_half_a_minute(bench):
    began, table = monotonic(), dealt("tunge")
    for id in range(100, 122):
        bench.delivery.changed(replace(table, id=id))
    await asyncio.sleep(0.01)
    await asyncio.gather(*(notify(bench, n, priority=Priority.MENTION) for n in range(2)))
    assert monotonic() - began < 10
    await bench.rest()
    assert monotonic() - began < 30
    assert (len(bench.public), bench.discord.over_limit) == (1 + 22 + 2, 0)


async def test_the_daily_posts_delay_no_table(bench):
    await bench.outlive_tokens()
    posts = flood(bench, 300)
    await asyncio.sleep(1)
    bench.move()
    await asyncio.sleep(0.05)
    assert "edit by the bot" in bench.kinds
    await posts


async def test_a_global_limit_pauses_the_bot_once_and_no_token(bench):
    bench.discord.fates += [Fate(error=too_many(20, **{"global": True}))] * 5
    began, posts = monotonic(), flood(bench, 50)
    await asyncio.sleep(1)
    bench.discord.requests.clear()
    bench.move()
    await posts
    assert bench.kinds[:2] == ["edit", "edit"]
    assert 20 < bench.discord.requests[2].at - began < 20.5
    assert bench.discord.over_limit == 0


async def test_a_ban_pauses_every_request_for_as_long_as_it_says(bench):
    bench.discord.fates += [Fate(error=BAN)]
    began, post = monotonic(), notify(bench, 1)
    await asyncio.sleep(1)
    assert bench.sender.failing_since == pytest.approx(began + 0.2)
    bench.move()
    await bench.click(private=True)
    await post
    await bench.rest()
    assert all(30 < made.at - began < 30.5 for made in bench.discord.requests[1:])
    assert bench.public == [screens_of(bench.table)[0], HELLO]
    assert not bench.sender.failing


async def test_an_outage_is_probed_gently_and_all_is_sent_soon_after(bench):
    working, bench.discord.usually = bench.discord.usually, lambda request: Fate(error=UNAVAILABLE)
    posts = flood(bench, 200)
    await asyncio.sleep(120)
    assert bench.sender.failing
    assert len(bench.kinds) <= 200 + 120 * RETRIES_A_SECOND_WHILE_DOWN
    bench.discord.usually = working
    await asyncio.wait_for(posts, 15)


async def test_one_message_that_always_fails_is_no_outage(bench):
    bench.discord.usually = lambda request: Fate(error=UNAVAILABLE)
    post = notify(bench, 1)
    await asyncio.sleep(60)
    assert not bench.sender.failing
    post.cancel()


async def test_the_bot_stops_short_of_the_refusals_that_would_get_it_banned(bench):
    bench.discord.usually = lambda request: Fate(error=refusal(403, Code.NO_PERMISSION))
    posts = flood(bench, 5100)
    await asyncio.sleep(590)
    assert len(bench.kinds) < 5020
    assert set(await posts) == {None}


async def test_a_notice_is_posted_once_though_its_job_runs_twice(bench):
    bench.discord.fates += [Fate(error=CUT, applied=True)]
    first = await notify(bench, "invitation")
    await bench.kill()
    assert await notify(bench, "invitation") == first
    assert bench.public.count(HELLO) == 1


async def test_a_notice_that_is_no_longer_due_when_its_turn_comes_is_dropped(bench):
    due = [HELLO]
    posts = [notify(bench, n, render=lambda: due[0]) for n in range(8)]
    await asyncio.sleep(1)
    due[0] = None
    assert (await asyncio.gather(*posts)).count(None) == 3
    assert bench.public.count(HELLO) == 5
