import asyncio
import json

import pytest
from msgspec.structs import replace

from bot.delivery.delivery import SAVED_AT_ONCE
from bot.delivery.errors import Code
from bot.tables.ending import close
from db.postings import StoredPosting
from db.values import Ending
from tests.delivery.bench import dealt, screens_of
from tests.delivery.transport import UNAVAILABLE, Fate, refusal


async def test_a_restart_sends_nothing_for_a_table_that_is_current(bench):
    await bench.delivery.save()
    await bench.kill()
    await bench.rest()
    assert bench.kinds == []


async def test_many_postings_are_stored_in_small_batches(bench, monkeypatch):
    for revision in (1, 2):
        for id in range(100, 350):
            bench.delivery.changed(replace(bench.table, id=id, channel_id=id, revision=revision))
        await bench.rest()
    batches = []

    async def note(sql, rows):
        batches.append([id for *_, id in rows])

    monkeypatch.setattr(bench, "run_many", note)
    await bench.delivery.save()
    assert max(map(len, batches)) == SAVED_AT_ONCE
    assert {id for batch in batches for id in batch} >= set(range(100, 350))


async def test_a_move_that_a_kill_kept_from_being_shown_is_shown_after_the_restart(bench):
    bench.move()
    await asyncio.sleep(0.01)
    await bench.kill()
    await bench.rest()
    assert bench.is_current


async def test_a_table_that_has_yet_to_catch_up_is_not_taken_for_shown(bench):
    bench.move()
    await bench.kill()
    bench.discord.usually = lambda request: Fate(error=None if request.answer else UNAVAILABLE)
    await bench.click(private=True)
    await bench.delivery.save()
    bench.discord.usually = lambda request: Fate()
    await bench.kill()
    await bench.rest()
    assert bench.is_current


async def test_the_messages_that_the_first_release_stored_are_taken_up(bench):
    def token(value):
        return {"value": value, "expires": bench.now() + 60, "message": "@original"}

    hand = {"message_id": 2, "token": token("2"), "look": {"language": "en", "preferences": {}}}
    messages = {"message_id": 1, "token": token("1"), "hands": {"1": hand}}
    bench.stored = StoredPosting(1, bench.table.revision, json.dumps(messages))
    await bench.kill()
    bench.move()
    await bench.rest()
    assert bench.is_current
    await asyncio.sleep(60)
    bench.move()
    await bench.rest()
    assert bench.kinds == ["edit", "edit", "edit by the bot"]


@pytest.mark.parametrize("step", [-3600, 3600])
async def test_a_step_of_the_wall_clock_does_not_end_a_token(bench, step):
    bench.wall_clock_ahead += step
    bench.move()
    await bench.rest()
    await bench.delivery.save()
    await bench.kill()
    bench.move()
    await bench.rest()
    assert bench.is_current and set(bench.kinds) == {"edit"}


async def test_a_table_that_nobody_opened_is_posted_once_even_across_a_kill(bench):
    bench.discord.messages.clear()
    bench.table, bench.stored = dealt("tunge", id=2), StoredPosting(2, 0, "{}")
    bench.delivery.changed(bench.table)
    await asyncio.sleep(0.15)
    bench.move()
    await bench.kill()
    await bench.rest()
    assert bench.public == [screens_of(bench.table)[0]]
    assert bench.delivery.link(bench.table).endswith(f"/1/1/{bench.newest(private=False)}")


async def test_a_closed_table_is_let_go_once_its_end_is_shown(bench):
    bench.change(close(bench.table, bench.now(), Ending.AGREED))
    await bench.rest()
    assert bench.is_current
    assert (len(bench.delivery), bench.stored) == (0, None)


async def test_an_action_that_outlasts_its_table_shows_the_end_and_leaves_nothing_behind(bench):
    seen = bench.table
    bench.change(close(seen, bench.now(), Ending.AGREED))
    await bench.rest()
    await bench.ask(private=True, table=seen)
    await bench.rest()
    assert bench.is_current
    assert len(bench.delivery) == 0


async def test_a_position_is_hidden_until_it_reaches_the_player_on_turn(bench):
    before = bench.delivery.hidden_for(1)
    bench.discord.usually = lambda request: Fate(error=UNAVAILABLE)
    bench.move()
    await asyncio.sleep(120)
    assert bench.delivery.is_hidden(1) and bench.sender.failing
    assert bench.delivery.hidden_for(1) - before == pytest.approx(120)
    bench.discord.usually = lambda request: Fate()
    await asyncio.sleep(9)
    assert bench.is_current
    assert not (bench.delivery.is_hidden(1) or bench.sender.failing)


async def test_a_later_deadline_does_not_hide_a_position_that_was_seen(bench):
    bench.discord.usually = lambda request: Fate(error=UNAVAILABLE)
    bench.change(replace(bench.table, deadline=bench.table.deadline + 60))
    await asyncio.sleep(5)
    assert bench.kinds and not bench.delivery.is_hidden(1)


async def test_a_table_that_is_out_of_reach_for_good_is_not_waited_for(bench):
    await bench.outlive_tokens()
    bench.discord.usually = lambda request: Fate(error=refusal(403, Code.NO_ACCESS))
    bench.move()
    await bench.rest()
    assert not bench.delivery.is_hidden(1)
