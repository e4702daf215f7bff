import asyncio
import random
from functools import partial
from itertools import pairwise

import pytest

from bot.delivery.errors import Code
from bot.delivery.messages import STUCK_AFTER_SECONDS, SentMessage
from bot.delivery.public import EDITS_BY_THE_BOT
from bot.delivery.reply import TOKEN_SECONDS
from bot.delivery.requests import Barrier, Route, Sent
from bot.delivery.sender import REQUEST_SECONDS, TEXT_ONLY_SECONDS
from bot.screens.parts import Screen
from bot.tasks import monotonic
from tests.delivery.bench import CHANNEL, screens_of
from tests.delivery.transport import CUT, UNAVAILABLE, Fate, refusal, too_many

NO_ACCESS = Fate(error=refusal(403, Code.NO_ACCESS))


def leaves(components):
    for part in components:
        yield from leaves(part["components"]) if "components" in part else [part]


def shut_the_bot_out(bench):
    bench.discord.usually = lambda request: NO_ACCESS if request.route.by_bot else Fate()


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


async def test_a_failed_edit_is_tried_again_ever_more_slowly_up_to_eight_seconds(bench):
    await bench.outlive_tokens()
    bench.discord.fates += [Fate(0, 0, UNAVAILABLE)] * 6
    bench.move()
    await asyncio.sleep(10)
    bench.move()
    await bench.rest()
    pauses = [round(later.at - sooner.at) for sooner, later in pairwise(bench.discord.requests)]
    assert pauses == [1, 2, 4, 8, 8, 8]
    assert bench.public == [screens_of(bench.table)[0]]


async def test_a_request_that_is_never_answered_is_given_up_and_made_again(bench):
    bench.discord.fates += [Fate(there=1e6)] * 2
    bench.move()
    await asyncio.sleep(REQUEST_SECONDS + 2)
    assert bench.is_current


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    "trouble", [Fate(error=too_many(600)), Fate(error=UNAVAILABLE), Fate(there=1e6)]
)
async def test_a_click_brings_its_message_up_to_date_whatever_an_edit_is_doing(
    bench, trouble, private
):
    bench.discord.usually = lambda request: Fate() if request.answer else trouble
    bench.move()
    await asyncio.sleep(3)
    began = monotonic()
    await bench.click(private=private)
    assert monotonic() - began == pytest.approx(0.2)
    assert bench.discord.messages[bench.newest(private=private)] == screens_of(bench.table)[private]

    bench.discord.usually = lambda request: Fate()
    bench.move()
    await asyncio.sleep(0.3)
    assert bench.discord.messages[bench.newest(private=private)] == screens_of(bench.table)[private]


async def test_a_click_does_not_overtake_an_edit_that_has_just_set_out(bench):
    bench.discord.fates += [Fate(there=0.7)] * 2
    bench.move()
    await asyncio.sleep(0.1)
    bench.move()
    await bench.click(private=True)
    await bench.rest()
    assert bench.kinds[2] == "DEFER_UPDATE"
    assert bench.is_current


async def test_a_slow_edit_that_lands_on_top_of_a_click_is_put_right(bench):
    bench.discord.fates += [Fate(there=5)] * 2
    bench.move()
    await asyncio.sleep(0.1)
    bench.move()
    await bench.click(private=True)
    assert bench.discord.messages[bench.newest(private=True)] == screens_of(bench.table)[1]
    await bench.rest()
    assert bench.is_current


async def test_a_table_whose_token_is_limited_for_long_is_edited_by_the_bot(bench):
    bench.discord.fates += [Fate(error=too_many(600))]
    bench.move()
    await asyncio.sleep(1)
    assert bench.is_current


async def test_a_token_is_not_used_in_its_last_moments(bench):
    await bench.outlive_tokens()
    bench.move()
    await bench.rest()
    assert bench.kinds == ["edit by the bot"]


async def test_a_token_that_discord_has_refused_is_never_used_again(bench):
    bench.discord.fates += [Fate(error=refusal(401, Code.TOKEN_EXPIRED))] * 2
    for _ in range(3):
        bench.move()
        await bench.rest()
    assert bench.kinds == ["edit"] * 2 + ["edit by the bot"] * 3


async def test_a_post_that_arrived_unconfirmed_is_not_made_twice(bench):
    await bench.outlive_tokens()
    del bench.discord.messages[bench.newest(private=False)]
    bench.discord.fates += [Fate(), Fate(error=CUT, applied=True)]
    bench.move()
    await asyncio.sleep(0.5)
    bench.move()
    await bench.click(private=True)
    await bench.rest()
    assert bench.is_current


async def test_a_table_is_not_posted_under_a_token_from_another_channel(bench):
    await bench.outlive_tokens()
    await bench.ask(private=True, channel_id=2)
    for _ in range(EDITS_BY_THE_BOT + 1):
        bench.move()
        await bench.rest()
    assert "post" not in bench.kinds


@pytest.mark.parametrize("reason", ["its age", "the channel's limit"])
async def test_a_table_that_the_bot_posted_stays_above_the_hands_until_it_must_move(bench, reason):
    await bench.outlive_tokens()
    del bench.discord.messages[bench.newest(private=False)]
    bench.move()
    await bench.rest()
    posted = bench.newest(private=False)
    for _ in range(2 * EDITS_BY_THE_BOT):
        await bench.click(private=True)
        bench.move()
        await bench.rest()
    assert bench.newest(private=False) == posted
    if reason == "its age":
        await bench.outlive_tokens()
        await bench.click(private=True)
    else:
        bench.sender.pacer.note_limit(Route.of_channel(CHANNEL), 5, 0, 5)
    bench.move()
    await bench.rest()
    assert bench.newest(private=False) > posted and bench.is_current


async def test_no_file_is_kept_while_a_stuck_edit_may_yet_take_it_away(virtual_time):
    async def send(seconds, kept):
        await asyncio.sleep(seconds)
        return Sent(1, {"hand.png": "7"})

    message, shown = SentMessage(1), Screen([])
    await message.edit(shown, partial(send, 0))
    assert message.attachments == {"hand.png": "7"}
    stuck = asyncio.create_task(message.edit(shown, partial(send, 5)))
    await asyncio.sleep(STUCK_AFTER_SECONDS)
    await message.edit(shown, partial(send, 0))
    assert (message.shown, message.attachments) == (shown, {})
    await stuck


async def test_a_message_that_is_replaced_while_it_is_clicked_leaves_one_copy(bench):
    bench.discord.fates += [Fate(back=1)]
    await asyncio.gather(bench.click(private=True), bench.ask(private=True))
    await bench.rest()
    assert bench.is_current


async def test_a_replaced_message_is_removed_in_the_end(bench):
    bench.discord.fates += [Fate(), Fate(error=UNAVAILABLE), Fate(error=CUT)]
    await bench.ask(private=False)
    await bench.rest()
    assert bench.is_current


@pytest.mark.parametrize(
    "error", [refusal(403, 400001), refusal(403, 50013), refusal(413, 40005), refusal(400, 20009)]
)
async def test_when_pictures_are_refused_play_goes_on_in_text_and_they_return(bench, error):
    bench.discord.usually = lambda request: Fate(error=error if request.has_pictures else None)
    await bench.ask(private=True)
    bench.move()
    await bench.rest()
    assert sum(made.request.has_pictures for made in bench.discord.requests) == 1
    shown = [*bench.public, *bench.discord.shown(private=True).values()]
    for text, whole in zip(shown, screens_of(bench.table), strict=True):
        assert list(leaves(text.components)) == [
            part for part in leaves(whole.components) if "items" not in part
        ]
        assert whole.attached and not text.attached

    bench.discord.usually = lambda request: Fate()
    await asyncio.sleep(TEXT_ONLY_SECONDS)
    bench.move()
    await bench.rest()
    assert bench.is_current


async def test_a_table_that_is_shut_out_is_tried_again_only_when_someone_acts(bench):
    await bench.outlive_tokens()
    shut_the_bot_out(bench)
    for _ in range(3):
        bench.move()
        await bench.rest()
    assert bench.kinds == ["edit by the bot"]
    bench.discord.usually = lambda request: Fate()
    assert bench.delivery.take_refusal(bench.table) == Code.NO_ACCESS
    await bench.rest()
    assert bench.public == [screens_of(bench.table)[0]]


@pytest.mark.parametrize("barrier", Barrier)
async def test_behind_a_barrier_the_table_moves_before_its_token_dies(bench, barrier):
    shut_the_bot_out(bench)
    for _ in range(3 * int(TOKEN_SECONDS) // 90):
        await asyncio.sleep(90)
        bench.move()
        await bench.click(private=True, barrier=barrier)
        await bench.rest()
        assert bench.is_current


async def test_the_bot_joins_a_private_thread_that_refuses_it(bench):
    await bench.outlive_tokens()
    table = bench.newest(private=False)
    await bench.click(private=True, barrier=Barrier.PRIVATE_THREAD)
    bench.discord.usually = lambda request: (
        NO_ACCESS
        if request.route.by_bot and "join by the bot" not in bench.kinds and request.screen
        else Fate()
    )
    bench.move()
    await bench.rest()
    assert bench.is_current and bench.newest(private=False) == table


@pytest.mark.parametrize("stuck", [False, True])
@pytest.mark.parametrize("seed", range(8))
async def test_whatever_races_and_fails_messages_end_current(bench, seed, stuck):
    """Unless an edit is stuck, they also only ever move forward."""
    rng, discord, tables, acts = random.Random(seed), bench.discord, [bench.table], []
    longest = STUCK_AFTER_SECONDS * (2 if stuck else 0.45)

    def fate(request):
        error = rng.choice([UNAVAILABLE, CUT]) if rng.random() < 0.1 else None
        return Fate(rng.uniform(0, longest), rng.uniform(0, longest), error)

    discord.usually = fate
    for _ in range(40):
        await asyncio.sleep(rng.expovariate(5))
        private = rng.random() < 0.5
        if (chance := rng.random()) < 0.4:
            bench.move()
            tables.append(bench.table)
        else:
            clicked = rng.choice(list(discord.shown(private=private))) if chance < 0.85 else None
            acts.append(asyncio.create_task(bench.ask(private=private, clicked=clicked)))
    await asyncio.gather(*acts)
    await bench.rest()
    assert bench.is_current
    screens, reached = list(map(screens_of, tables)), {}
    for id, screen in () if stuck else discord.versions:
        ahead = range(reached.get(id, 0), len(screens))
        reached[id] = next((n for n in ahead if screen in screens[n]), None)
        assert reached[id] is not None, "an edit overtook a later one"
