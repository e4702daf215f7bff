import asyncio

from bot.tables.ending import close
from db.values import Ending


async def test_a_restart_sends_nothing_for_a_table_that_is_current(bench):
    await bench.office.save()
    await bench.kill()
    await bench.rest()
    assert bench.kinds == []


async def test_a_move_that_a_kill_kept_from_being_shown_is_shown_after_the_restart(bench):
    bench.move()
    await asyncio.sleep(0.01)
    await bench.kill()
    await bench.rest()
    assert bench.is_current


async def test_a_table_that_waits_its_turn_to_catch_up_is_not_taken_for_shown(bench):
    bench.move()
    await bench.kill()
    await bench.rest(0)
    await bench.hand.update(bench.reply(bench.hand.copy.id))
    await bench.office.save()
    await bench.kill()
    await bench.rest()
    assert bench.is_current


async def test_a_closed_table_is_let_go_once_its_end_is_shown(bench):
    bench.change(close(bench.table, bench.now(), Ending.AGREED))
    await bench.rest()
    assert bench.is_current
    assert (len(bench.office), bench.stored) == (0, None)


async def test_an_action_that_outlasts_its_table_shows_the_end_and_leaves_nothing_behind(bench):
    seen = bench.table
    bench.change(close(seen, bench.now(), Ending.AGREED))
    await bench.rest()
    await bench.office.posting(seen).hand(seen.seats[0].player.id).send(bench.reply())
    await bench.rest()
    assert bench.is_current
    assert len(bench.office) == 0
