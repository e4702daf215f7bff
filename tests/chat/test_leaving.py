"""Leaving a match and coming back. Nobody can erase a loss."""

import pytest

from bot.tables.view import DAY, MINUTE, Phase
from engine.cards import DECK
from tests.engine.tunge.table import position


def every_card(table):
    deal = table.match.deal
    return sorted(sum((*deal.hands, *getattr(deal, "spreads", ())), deal.stock + deal.pile))


@pytest.mark.parametrize("in_turn", [True, False])
async def test_the_turn_order_holds_when_someone_leaves(evening, game, in_turn):
    first, leaver, third = evening.in_turn(await evening.sit(game, 3))
    if in_turn:
        await first.finish_turn()
    await leaver.slash(f"{game} leave")
    if not in_turn:
        await first.finish_turn()
    assert third.on_turn
    assert "left" in evening.table.text
    assert every_card(third.table) == list(DECK)


async def test_a_pick_up_that_hits_a_leaver_punishes_nobody_else(evening):
    deal = position(["7 8 K", "Q Q 5", "9 J"], previous="7 8", stock="2 4 4")
    ana, bo, cira = await evening.sit_at("tunge", deal)
    before = every_card(ana.table)
    await evening.at_once(ana.slash("tunge play", cards="7 8"), bo.slash("tunge leave"))
    assert (cira.on_turn, cira.view.held) == (True, (1, 3, 2))
    assert every_card(ana.table) == before


async def test_a_leaver_comes_back_to_the_same_seat_and_cards_and_gets_one_result(evening, game):
    stayer, leaver = seated = evening.in_turn(await evening.sit(game, deals=1))
    before = leaver.view
    await leaver.slash(f"{game} leave")
    async with evening.refusing(leaver, f"/{game} join"):
        await leaver.slash(f"{game} draw")
    await leaver.slash(f"{game} join")
    assert leaver.view == before
    assert "Take the win" not in stayer.hand.buttons
    await evening.play(seated)
    assert sorted(name for name, _place in await evening.results()) == ["Ana", "Bo"]
    assert "left" not in evening.table.text


async def test_a_leaver_ranks_last_whatever_their_cards(evening):
    ana, bo = await evening.sit("tunge", deals=1)
    await evening.a_turn_each([ana, bo])
    await evening.rig(ana, turn=0, hands=position(["K 9", "2 3"]).hands)
    await bo.slash("tunge leave")
    await ana.press("Draw")
    assert "Bo went out" in evening.table.text
    assert await evening.results() == [("Ana", 1), ("Bo", 2)]


async def test_whoever_is_away_at_the_end_ranks_last(evening):
    ana, bo = await evening.sit("tunge", deals=1, clock=30)
    await evening.a_turn_each([ana, bo])
    await evening.rig(ana, turn=1, hands=position(["K 9", "2 3 4 7 7"]).hands)
    await evening.wait(30)
    await ana.press("Draw")
    await evening.wait(30)
    assert "Bo went out" in evening.table.text
    assert await evening.results() == [("Ana", 1), ("Bo", 2)]


async def test_the_last_person_may_take_the_win_once_all_the_others_have_left(evening, game):
    ana, bo, cira = seated = await evening.sit(game, 3)
    await evening.a_turn_each(seated)
    await bo.slash(f"{game} leave")
    assert "Take the win" not in evening.table.buttons
    await cira.slash(f"{game} leave")
    for person, reason in [(bo, "have left"), (evening.dan, "not seated")]:
        async with evening.refusing(person, reason):
            await person.press("Take the win", on=evening.table)
    await ana.press("Take the win", on=evening.table)
    assert "Ana wins the match" in evening.table.text
    assert await evening.results() == [("Ana", 1), ("Bo", 3), ("Cira", 3)]


async def test_of_the_hands_only_the_last_persons_offers_the_win(evening):
    slow, other = evening.in_turn(await evening.sit("tunge", clock=30))
    await evening.wait(31)
    await other.press("Draw")
    await evening.wait(31)
    assert "You can play on" in other.hand_text and "Take the win" in other.hand.buttons
    assert f"{other.name} can play on" in slow.hand_text
    assert "Take the win" not in slow.hand.buttons


async def test_the_win_cannot_be_taken_once_the_leaver_is_back(evening, game):
    ana, bo = await evening.sit(game)
    await bo.slash(f"{game} leave")
    offer = ana.hand
    await bo.press("Join", on=bo.private[-1])
    async with evening.refusing(ana, "only when"):
        await ana.press("Take the win", on=offer)


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_a_lone_person_who_walks_off_after_a_move_has_lost(evening, game, command):
    (ana,) = await evening.sit(game, 1, computers=1)
    await ana.tap_a_move()
    made = await evening.makers()
    await evening.restart()
    await ana.slash(f"{game} {command}")
    assert ana.table and "It counts as a loss" in ana.told
    await ana.press("Give up")
    assert await evening.results() == [("Ana", 2)]
    assert (len(evening.app.tables), len(evening.app.clock)) == (0, 0)
    assert await evening.makers() == made


async def test_a_lone_person_who_leaves_before_moving_loses_nothing(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    await ana.give_up(f"{game} leave")
    assert "No result" in evening.table.text
    assert await evening.results() == []


async def test_when_everyone_goes_silent_nobody_wins(evening, game):
    seated = await evening.sit(game, computers=1, clock=30)
    await evening.a_turn_each(seated)
    await evening.wait(5 * MINUTE)
    assert await evening.results() == [("Ana", 3), ("Bo", 3)]
    assert (len(evening.app.tables), len(evening.app.clock)) == (0, 0)


async def test_the_person_who_stays_is_hurried_only_while_the_other_is_there(evening, game):
    stayer, leaver = evening.in_turn(await evening.sit(game))
    await leaver.slash(f"{game} leave")
    await evening.wait(60 * MINUTE)
    await leaver.slash(f"{game} join")
    await evening.wait(89)
    assert stayer.on_turn
    await evening.wait(2)
    assert leaver.on_turn


async def test_a_table_that_the_last_person_forgets_closes_after_a_day(evening, game):
    _stayer, leaver = evening.in_turn(await evening.sit(game))
    await leaver.slash(f"{game} leave")
    await evening.wait(DAY + 1)
    assert len(evening.app.tables) == 0


async def test_leaving_and_joining_does_not_wind_ones_own_clock_back(evening, game):
    slow, other = evening.in_turn(await evening.sit(game))
    await evening.restart(pause=1.5)
    await evening.wait(80)
    await slow.slash(f"{game} leave")
    await slow.slash(f"{game} join")
    assert slow.on_turn
    await evening.wait(11)
    assert other.on_turn


async def test_the_next_deal_does_not_wait_for_a_leaver(evening, game):
    ana, bo = seated = await evening.sit(game, deals=2)
    await evening.play(seated, until=Phase.BETWEEN_DEALS)
    await ana.press("Next deal")
    await bo.slash(f"{game} leave")
    assert "Deal 2/2" in evening.table.text


async def test_a_leaver_still_loses_if_the_last_person_never_comes_back(evening, game):
    stayer, leaver = evening.in_turn(await evening.sit(game, clock=DAY))
    await evening.a_turn_each([stayer, leaver])
    await leaver.slash(f"{game} leave")
    await evening.wait(2 * DAY)
    first, second = (each.actor.user.global_name for each in (stayer, leaver))
    assert await evening.results() == [(first, 1), (second, 2)]


async def test_join_gives_a_leaver_their_seat_though_a_newer_lobby_is_open(evening, game):
    ana, bo = await evening.sit(game)
    await bo.slash(f"{game} leave")
    await evening.cira.slash(f"{game} start")
    await bo.slash(f"{game} join")
    assert bo.table.id == ana.table.id


async def test_a_leaver_cannot_come_back_to_an_old_proposal_to_end(evening, game):
    ana, bo = await evening.sit(game)
    await ana.slash(f"{game} end")
    for command in ("leave", "join", "end"):
        await bo.slash(f"{game} {command}")
    assert ana.table and bo.table


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_the_other_games_command_does_not_give_a_match_up(evening, command):
    (ana,) = await evening.sit("tunge", 1, computers=1)
    async with evening.refusing(ana, "another game"):
        await ana.slash(f"tonk {command}")
