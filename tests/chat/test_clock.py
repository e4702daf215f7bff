"""The clock, its reminders, and the computer as a stand-in."""

import pytest

from bot.tables.view import CLOCKS, DAY, MINUTE, Phase
from db.values import Presence


def presence(person):
    return person.table.seats[person.table.seat_of(person.id)].presence


async def one_goes_away(evening, game):
    absent, other = evening.in_turn(await evening.sit(game, clock=30))
    await evening.wait(30)
    await other.finish_turn()
    await evening.wait(30)
    return absent, other


@pytest.mark.parametrize("clock", CLOCKS)
async def test_the_easy_computer_plays_a_turn_that_runs_out(evening, game, clock):
    slow, other = evening.in_turn(await evening.sit(game, clock=clock))
    easy = str(slow.table.game.easy(slow.view))
    assert f"<t:{round(evening.env.now().timestamp() + clock)}:R>" in evening.table.text
    await evening.wait(clock - 1)
    assert slow.on_turn
    await evening.wait(2)
    assert other.on_turn
    assert "out of time" in evening.table.text
    assert (await evening.rows("SELECT move, maker FROM moves ORDER BY number"))[0] == (
        easy,
        "clock",
    )


async def test_the_clock_times_a_whole_turn_of_tonk(evening):
    slow, other = evening.in_turn(await evening.sit("tonk"))
    await evening.wait(60)
    await slow.press("Draw")
    await evening.wait(31)
    assert other.on_turn


async def test_after_two_misses_in_a_row_the_computer_plays_without_waiting(evening, game):
    absent, other = await one_goes_away(evening, game)
    assert "away" in evening.table.text
    assert "away" in absent.hand_text
    await other.finish_turn()
    assert other.on_turn
    assert (await evening.makers())[-1] == "computer"


async def test_two_misses_with_a_move_between_them_are_no_absence(evening, game):
    slow, other = evening.in_turn(await evening.sit(game, clock=30))
    await evening.wait(30)
    await other.finish_turn()
    await slow.finish_turn()
    assert "out of time" not in evening.table.text
    await other.finish_turn()
    await evening.wait(30)
    assert presence(slow) is Presence.PRESENT


@pytest.mark.parametrize("label", ["Refresh", "My hand", "Rules"])
async def test_pressing_anything_brings_an_away_player_back(evening, game, label):
    absent, other = await one_goes_away(evening, game)
    await absent.press(label)
    await other.finish_turn()
    assert absent.on_turn
    assert "away" not in evening.table.text


@pytest.mark.parametrize("command", ["hand", "join", "start"])
async def test_looking_for_their_table_brings_an_away_player_back(evening, game, command):
    absent, _other = await one_goes_away(evening, game)
    await absent.slash(f"{game} {command}")
    assert presence(absent) is Presence.PRESENT


async def test_when_everyone_is_away_the_table_closes(evening, game):
    await evening.sit(game, clock=30)
    await evening.wait(4 * 30 + 1)
    assert "No result" in evening.table.text
    assert (len(evening.app.tables), len(evening.app.clock), evening.reminders) == (0, 0, [])


async def test_a_lone_person_is_not_hurried_and_their_table_closes_after_a_day(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1, clock=30)
    await ana.finish_turn()
    waiting = ana.table
    assert "<t:" not in evening.table.text
    await evening.wait(DAY - 1)
    assert ana.table is waiting
    assert evening.reminders == []
    await evening.wait(2)
    assert ana.table is None
    assert await evening.results() == [("Ana", 2)]


async def test_a_lone_person_is_not_hurried_between_deals(evening, game):
    (ana,) = seated = await evening.sit(game, 1, computers=1, deals=2)
    await evening.play(seated, until=Phase.BETWEEN_DEALS)
    await evening.wait(5 * MINUTE)
    async with evening.refusing(ana, "This deal is over"):
        await ana.slash(f"{game} draw")
    assert ana.hand.button("Next deal")
    await ana.press("Next deal", on=evening.table)
    assert "Deal 2/2" in ana.hand_text


async def test_time_during_which_the_bot_is_down_does_not_count(evening, game):
    slow, other = evening.in_turn(await evening.sit(game))
    await evening.wait(30)
    await evening.restart(down=DAY)
    await evening.wait(59)
    assert slow.on_turn
    await evening.wait(2)
    assert other.on_turn


async def test_a_turn_gets_one_reminder_at_half_time_which_goes_with_the_move(evening, game):
    slow, _other = evening.in_turn(await evening.sit(game))
    await evening.wait(44)
    assert evening.reminders == []
    await evening.wait(2)
    (reminder,) = evening.reminders
    assert reminder.stored.mention_user_ids == [slow.id]
    async with evening.refusing(evening.cira, "not seated"):
        await evening.cira.press("My hand", on=reminder)
    await slow.press("My hand", on=reminder)
    await evening.restart()
    await evening.wait(30)
    assert [each.id for each in evening.reminders] == [reminder.id]
    await slow.tap_a_move()
    assert evening.reminders == []


async def test_nobody_is_reminded_of_a_move_that_they_made(evening, game):
    quick, other = evening.in_turn(await evening.sit(game))
    await evening.wait(44)
    await quick.finish_turn()
    await evening.wait(44)
    assert evening.reminders == []
    await evening.wait(2)
    assert [each.stored.mention_user_ids for each in evening.reminders] == [[other.id]]


async def test_the_day_long_clock_reminds_at_once(evening, game):
    first, second = evening.in_turn(await evening.sit(game, clock=DAY))
    assert [each.stored.mention_user_ids for each in evening.reminders] == [[first.id]]
    await first.finish_turn()
    assert [each.stored.mention_user_ids for each in evening.reminders] == [[second.id]]
