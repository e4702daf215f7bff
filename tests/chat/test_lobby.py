"""Opening a table, sitting down and starting."""

from unittest.mock import patch

import discord
import pytest

from bot.tables.lobby import deal_at_once
from bot.tables.view import MINUTE, Phase
from engine.games import GAMES
from engine.shuffle import Shuffle, commitment


def names(table):
    return [seat.player and seat.player.name for seat in table.seats]


async def test_start_opens_a_public_lobby_with_the_caller_seated(evening, game):
    await evening.ana.slash(f"{game} start")
    (lobby,) = evening.public
    assert list(lobby.buttons) == ["Join", "Start", "Options", "Rules", "Leave"]
    assert "Ana" in lobby.text
    assert commitment(evening.ana.table.secret) not in lobby.text
    assert commitment(evening.ana.table.secret) in await evening.bo.shuffle()
    assert evening.ana.table.options.deals == GAMES[game].default_deals


async def test_the_answer_to_join_becomes_the_hand(evening, game):
    ana, bo = await evening.sit(game, start=False)
    (seated,) = bo.private
    await ana.press("Start", on=evening.table)
    assert bo.hand.id == seated.id
    assert bo.holds_what_is_shown and ana.holds_what_is_shown


async def test_the_salt_is_the_id_of_the_click_that_starts_the_match(evening, game):
    with patch("bot.tables.lobby.deal_at_once", deal_at_once):
        ana, _bo = await evening.sit(game)
    salt = str(max(evening.env.backend.interactions))
    assert ana.table.match.shuffle == Shuffle(ana.table.secret, salt)
    assert salt in await evening.cira.shuffle()


@pytest.mark.parametrize(("game", "computers"), [("tunge", 3), ("tonk", 2)])
async def test_a_host_who_starts_alone_gets_computers(evening, game, computers):
    (ana,) = await evening.sit(game, 1)
    assert ana.on_turn and len(ana.view.held) == 1 + computers


async def test_a_host_who_has_chosen_one_computer_gets_no_more(evening, game):
    (ana,) = await evening.sit(game, 1, start=False)
    await ana.add_computer()
    await ana.press("Start")
    assert ana.on_turn and len(ana.view.held) == 2


async def test_a_full_table_seats_no_more(evening, game):
    (ana,) = await evening.sit(game, 1, start=False)
    for _ in range(ana.table.most_seats - 1):
        await ana.add_computer()
    async with evening.refusing(evening.bo, "seats only"):
        await evening.bo.press("Join")
    async with evening.refusing(ana, "seats only"):
        await ana.use(ana.lobby, f"add:{ana.table.id}")
    assert "Add computer" not in ana.private[-2].buttons
    await ana.press("Options")
    await ana.press("Remove computer")
    await evening.bo.press("Join")
    assert names(ana.table)[-1] == "Bo"


async def test_more_computers_than_seats_open_no_table(evening):
    async with evening.refusing(evening.ana, "seats only 3"):
        await evening.ana.slash("tonk start", computers=3)


async def test_joining_twice_takes_one_seat_and_leaves_one_hand(evening, game):
    ana, bo = await evening.sit(game, start=False)
    await bo.press("Join", on=evening.table)
    await bo.slash(f"{game} join")
    assert names(ana.table) == ["Ana", "Bo"]
    assert len(bo.private) == 1


async def test_a_started_match_takes_nobody_new(evening, game):
    ana, _bo = await evening.sit(game, start=False)
    lobby = evening.table
    await ana.press("Start", on=lobby)
    async with evening.refusing(evening.cira, "already started"):
        await evening.cira.press("Join", on=lobby)
    async with evening.refusing(evening.cira, "waiting for players"):
        await evening.cira.slash(f"{game} join")
    async with evening.refusing(ana, "already started"):
        await ana.use(lobby, f"add:{ana.table.id}")


async def test_the_lobbys_controls_are_the_hosts(evening, game):
    _ana, bo = await evening.sit(game, start=False)
    for verb in ("start", "add", "options"):
        async with evening.refusing(bo, "host"):
            await bo.use(evening.table, f"{verb}:{bo.table.id}")
    for verb in ("start", "add", "options", "leave"):
        async with evening.refusing(evening.cira, "not seated"):
            await evening.cira.use(evening.table, f"{verb}:{bo.table.id}")


async def test_when_the_host_leaves_the_next_person_is_host(evening, game):
    ana, bo, cira = await evening.sit(game, 3, start=False)
    await evening.wait(3 * MINUTE)
    await ana.press("Leave")
    async with evening.refusing(cira, "host"):
        await cira.press("Start", on=evening.table)
    await bo.press("Start", on=bo.private[0])
    assert (names(bo.table), bo.table.phase) == (["Bo", "Cira"], Phase.PLAYING)


async def test_a_silent_host_cannot_hold_a_lobby_shut(evening, game):
    ana, bo = await evening.sit(game, start=False)
    await evening.wait(MINUTE)
    await ana.add_computer()
    await evening.wait(2 * MINUTE - 1)
    async with evening.refusing(bo, "<t:"):
        await bo.press("Start", on=evening.table)
    await evening.wait(2)
    await bo.press("Start", on=evening.table)
    assert ana.table.match


async def test_a_silent_host_keeps_their_lobby_and_its_options(evening, game):
    _ana, bo = await evening.sit(game, start=False)
    await evening.wait(3 * MINUTE)
    async with evening.refusing(bo, "Only the host"):
        await bo.slash(f"{game} end")
    async with evening.refusing(bo, "Only the host"):
        await bo.press("Options")


async def test_a_lobby_closes_after_fifteen_idle_minutes_and_blocks_no_new_one(evening, game):
    (ana,) = await evening.sit(game, 1, start=False)
    await evening.wait(10 * MINUTE)
    await evening.bo.press("Join")
    lobby = evening.table
    await evening.wait(15 * MINUTE - 1)
    assert ana.table
    await evening.wait(2)
    assert "closed" in evening.table.text
    await evening.cira.press("Join", on=lobby)
    assert (evening.table.buttons, evening.cira.table) == ({}, None)
    await ana.slash(f"{game} start")
    assert ana.table.phase is Phase.LOBBY


async def test_the_host_cancels_a_lobby_by_command(evening, game):
    ana, bo = await evening.sit(game, start=False)
    await ana.slash(f"{game} end")
    assert "cancelled" in evening.table.text
    assert "cancelled" in bo.told


async def test_the_host_cancels_a_lobby_by_button(evening, game):
    ana, _bo = await evening.sit(game, start=False)
    await ana.press("Options")
    await ana.press("Cancel table")
    assert "cancelled" in evening.table.text


async def test_computers_do_not_keep_a_lobby_open(evening, game):
    (ana,) = await evening.sit(game, 1, start=False, computers=1)
    await ana.slash(f"{game} leave")
    assert "cancelled" in evening.table.text
    assert (len(evening.app.tables), len(evening.app.clock)) == (0, 0)


async def test_someone_who_left_a_lobby_sits_down_again_from_their_hand(evening, game):
    ana, bo = await evening.sit(game, start=False)
    await bo.press("Leave")
    assert "Bo" not in evening.table.text
    await bo.press("Join", on=bo.private[-1])
    assert names(ana.table) == ["Ana", "Bo"]
    assert "Bo" in evening.table.text


@pytest.mark.parametrize(
    ("permission", "name"), [("attach_files", "Attach Files"), ("send_messages", "Send Messages")]
)
async def test_a_missing_permission_is_named(evening, game, permission, name):
    denied = {evening.env.bot.user: discord.PermissionOverwrite(**{permission: False})}
    ana = evening.ana.elsewhere(evening.guild.create_text_channel("strict", overwrites=denied))
    async with evening.refusing(ana, f"**{name}**"):
        await ana.slash(f"{game} start")
