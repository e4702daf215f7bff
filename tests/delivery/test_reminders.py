import asyncio

from msgspec.structs import replace

from db.values import TurnProgress
from tests.delivery.transport import CUT, Fate, refusal, too_many


def remind(bench):
    bench.change(replace(bench.table, stage=TurnProgress.REMINDED))


def mentions(bench):
    """All that were ever posted."""
    return [screen for _, screen in bench.discord.versions if screen.mentions]


async def test_a_reminder_is_plain_content_so_that_its_push_has_text(bench):
    remind(bench)
    await bench.rest()
    (made,) = bench.discord.requests
    body, _files = made.request.body()
    user_id = bench.table.seats[bench.table.turn].player.user_id
    assert f"<@{user_id}>, it is your turn" in body["content"]
    assert (body["flags"], [row["type"] for row in body["components"]]) == (0, [1])
    assert body["allowed_mentions"] == {"parse": [], "users": [str(user_id)]}


async def test_a_turn_gets_one_reminder_whatever_fails_and_it_goes_with_the_move(bench):
    bench.discord.fates += [Fate(error=CUT, applied=True)]
    remind(bench)
    await bench.rest()
    await bench.kill()
    remind(bench)
    await bench.rest()
    assert len(mentions(bench)) == 1
    bench.move()
    await bench.rest()
    assert bench.is_current


async def test_a_reminder_that_crosses_with_the_move_is_deleted(bench):
    bench.discord.fates += [Fate(back=1)]
    remind(bench)
    await asyncio.sleep(0.5)
    assert mentions(bench)
    bench.move()
    await bench.rest()
    assert bench.is_current


async def test_a_reminder_that_had_to_wait_is_not_sent_after_the_move(bench):
    for error in (CUT, too_many(30)):
        bench.discord.fates += [Fate(error=error)]
        remind(bench)
        await asyncio.sleep(0.5)
        bench.move()
        await bench.rest()
    assert bench.kinds.count("post by the bot") == 2
    assert not mentions(bench)
    assert bench.sender.queued == 0


async def test_a_reminder_that_may_not_be_deleted_is_tried_once(bench):
    remind(bench)
    await bench.rest()
    bench.discord.usually = lambda request: Fate(
        error=refusal(401) if request.route.by_bot else None
    )
    for _ in range(2):
        bench.move()
        await bench.rest()
    assert [kind for kind in bench.kinds if "bot" in kind] == [
        "post by the bot",
        "delete by the bot",
    ]
