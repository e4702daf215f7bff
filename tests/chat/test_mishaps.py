"""Controls in the wrong hands, errors, failed writes and floods."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from bot.actions.rate_limit import BURST


@asynccontextmanager
async def failing_writes(evening, table):
    async with evening.database.transaction() as session:
        await session.run(
            f"CREATE TRIGGER full BEFORE INSERT ON {table} "
            "BEGIN SELECT RAISE(ABORT, 'disk full'); END"
        )
    yield
    async with evening.database.transaction() as session:
        await session.run("DROP TRIGGER full")


def reference(person):
    return re.search("`([0-9a-f]{8})`", person.told)[1]


async def test_a_move_out_of_turn_or_before_the_start_is_refused(evening, game):
    ana, _bo = seated = await evening.sit(game, start=False)
    async with evening.refusing(ana, "not started"):
        await ana.slash(f"{game} draw")
    await ana.press("Start")
    _first, second = evening.in_turn(seated)
    async with evening.refusing(second, "not your turn"):
        await second.slash(f"{game} draw")


async def test_the_pressers_own_seat_decides_whatever_the_control_says(evening, game):
    first, second = evening.in_turn(await evening.sit(game))
    draw = first.hand.button("Draw")["custom_id"]
    async with evening.refusing(second, "not your turn"):
        await second.use(second.hand, draw)
    async with evening.refusing(evening.cira, "not seated"):
        await evening.cira.use(evening.table, draw)
    async with evening.refusing(evening.cira, "not seated"):
        await evening.cira.press("My hand")


async def test_a_control_that_the_bot_does_not_know_gets_an_answer(evening):
    (ana,) = await evening.sit("tunge", 1, start=False)
    table = ana.table.id
    for id in (
        "juggle:1",
        "join",
        "join:x",
        f"join:{1 << 70}",
        f"option:{table}:deals",
        "move:tonk:99:draw:",
    ):
        async with evening.refusing(ana, "no longer works"):
            await ana.use(evening.table, id)


async def test_an_unexpected_error_gives_an_apology_whose_reference_is_logged(
    evening, game, errors
):
    (ana,) = await evening.sit(game, 1, computers=1)
    with patch("bot.tables.play.person_moves", side_effect=KeyError("oops")):
        async with evening.refusing(ana, "Sorry"):
            await ana.tap_a_move()
    assert reference(ana) in errors.pop().getMessage()
    assert "oops" not in ana.told
    await ana.tap_a_move()
    assert "person" in await evening.makers()


async def test_a_failed_write_refuses_the_move_and_changes_nothing(evening, game, errors):
    await evening.sit(game)
    mover = evening.on_turn
    hand, stored = mover.hand_text, await evening.rows("SELECT * FROM matches")
    async with failing_writes(evening, "moves"), evening.refusing(mover, "did not go through"):
        await mover.tap_a_move()
    assert reference(mover) in errors.pop().getMessage()
    assert (mover.hand_text, await evening.rows("SELECT * FROM matches")) == (hand, stored)
    await mover.tap_a_move()
    assert await evening.makers() == ["person"]


async def test_a_match_ends_with_its_results_or_not_at_all(evening, game, errors):
    ana, bo = await evening.sit(game)
    await evening.a_turn_each([ana, bo])
    await bo.slash(f"{game} leave")
    async with failing_writes(evening, "results"), evening.refusing(ana, "did not go through"):
        await ana.press("Take the win")
    errors.pop()
    assert await evening.rows("SELECT * FROM standings") == []
    await ana.press("Take the win")
    assert await evening.results() == [("Ana", 1), ("Bo", 2)]


async def test_the_clock_tries_again_after_a_failed_write(evening, game):
    slow, other = evening.in_turn(await evening.sit(game, clock=30))
    async with failing_writes(evening, "moves"):
        await evening.wait(35)
    assert slow.on_turn
    await evening.wait(10)
    assert other.on_turn


async def test_one_persons_flood_is_slowed_politely_and_delays_nobody_else(evening):
    mover, flooder = evening.in_turn(await evening.sit("tunge"))
    hand = flooder.hand
    await evening.at_once(*(flooder.press("Refresh", on=hand) for _ in range(BURST)))
    assert "too fast" in flooder.told
    await mover.finish_turn()
    await evening.wait(1)
    await flooder.tap_a_move()
    assert await evening.makers() == ["person", "person"]


async def test_a_missing_permission_is_still_named_after_the_computers_answer(evening):
    await evening.restart(pause=2)
    (ana,) = await evening.sit("tunge", 1, computers=1)
    await evening.wait(3)
    with patch("bot.actions.caller.Caller._warning", return_value="I lack Attach Files."):
        await ana.press("Draw")
    await evening.wait(3)
    assert ana.on_turn and "I lack Attach Files." in ana.hand_text
