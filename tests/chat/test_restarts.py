"""A restart in each phase: the same cards, the same draws to come, and old buttons that work."""

import sqlite3
from contextlib import closing

import pytest

from bot.tables.view import DAY, MINUTE, Phase


async def test_a_lobby_outlives_a_restart_with_its_commitment_and_its_time(evening, game):
    ana, bo = await evening.sit(game, start=False)
    lobby, secret = evening.table, ana.table.secret
    await evening.restart(down=DAY)
    await evening.wait(MINUTE)
    async with evening.refusing(bo, "host"):
        await bo.press("Start", on=lobby)
    await ana.press("Start", on=lobby)
    assert (ana.table.secret, len(evening.public)) == (secret, 1)


async def test_a_restart_in_mid_turn_keeps_the_cards_and_the_draws_to_come(evening, game):
    seated = await evening.sit(game)
    await evening.on_turn.press("Draw")
    match = seated[0].table.match
    await evening.restart()
    assert seated[0].table.match == match
    await evening.on_turn.finish_turn()
    assert evening.on_turn.moves_on_screen() and evening.on_turn.holds_what_is_shown


async def test_a_restart_between_deals_remembers_who_is_ready(evening, game):
    ana, bo = seated = await evening.sit(game, deals=2)
    await evening.play(seated, until=Phase.BETWEEN_DEALS)
    coming = ana.table.match.next_deal()
    await ana.press("Next deal")
    await evening.restart(down=5 * MINUTE)
    assert ana.table.phase is Phase.BETWEEN_DEALS
    await bo.press("Next deal")
    assert ana.table.match == coming


async def test_a_computer_whose_turn_a_restart_cut_short_moves_afterwards(evening, game):
    await evening.restart(pause=1.5)
    (ana,) = await evening.sit(game, 1, computers=1)
    await evening.wait(2)
    await ana.finish_turn()
    assert not ana.on_turn
    await evening.restart()
    assert ana.on_turn and ana.moves_on_screen()


async def test_the_buttons_of_a_result_work_after_a_restart(evening, game):
    await evening.finish(game)
    await evening.restart(down=DAY)
    await evening.bo.press("Record", on=evening.table)
    assert evening.bo.private[-1].files
    await evening.bo.press("Rematch", on=evening.table)
    assert evening.bo.table.phase is Phase.LOBBY


@pytest.mark.parametrize(
    "damage",
    ["UPDATE moves SET move = 'x' WHERE match_id", "UPDATE matches SET options = '{' WHERE id"],
)
async def test_one_unreadable_table_is_set_aside_and_the_others_carry_on(
    evening, game, errors, damage
):
    ana, bo = evening.people[:2]
    await evening.sit(game, [ana], computers=1)
    await evening.sit(game, [bo], computers=1)
    await ana.tap_a_move()
    broken = ana.table.id

    async def break_it():
        with closing(sqlite3.connect(evening.location)) as connection, connection:
            connection.execute(f"{damage} = ?", [broken])

    await evening.restart(meanwhile=break_it)
    assert errors.pop().table == broken
    await bo.tap_a_move()
    assert (await evening.makers()).count("person") == 2
    async with evening.refusing(ana, "closed"):
        await ana.press("Refresh")
    await ana.slash(f"{game} start")
    assert ana.table
