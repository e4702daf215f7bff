"""Clicks that come twice, together or late. One takes effect."""

from bot.demo.simcord_patches import simultaneously
from bot.tables.view import DAY, MINUTE


async def test_a_double_click_makes_one_move(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    hand = ana.hand
    await evening.at_once(ana.press("Draw", on=hand), ana.press("Draw", on=hand))
    assert (await evening.makers()).count("person") == 1
    assert len(ana.private) == 1 and ana.holds_what_is_shown


async def test_those_who_ask_when_too_many_wait_are_told_to_try_again(evening, monkeypatch):
    monkeypatch.setattr("bot.cogs.dispatch.MOST_AT_ONCE", 2)
    await evening.at_once(*(person.slash("tunge solo") for person in evening.people))
    refused = [person for person in evening.people if "very busy" in person.told]
    assert len(refused) == len(evening.app.tables) == 2
    await refused[0].slash("tunge solo")
    assert "Your cards" in refused[0].told


async def test_a_late_click_changes_nothing_although_its_move_is_legal_again(evening, game):
    first, second = evening.in_turn(await evening.sit(game))
    old = first.hand
    await first.finish_turn()
    await second.finish_turn()
    table = first.table
    await first.press("Draw", on=old)
    assert first.table is table
    assert first.on_turn and first.holds_what_is_shown


async def test_of_two_people_who_take_the_last_seat_at_once_one_sits(evening, game):
    ana, bo, cira, _dan = evening.people
    await ana.slash(f"{game} start")
    most = ana.table.most_seats
    for _ in range(most - 2):
        await ana.add_computer()
    await evening.at_once(bo.press("Join"), cira.press("Join"))
    (late,) = (person for person in (bo, cira) if not person.table)
    assert "seats only" in late.told
    assert len(ana.table.seats) == most


async def test_one_persons_two_starts_at_once_open_one_table(evening, game):
    ana = evening.ana
    await evening.at_once(ana.slash(f"{game} start"), ana.slash(f"{game} start"))
    assert (len(evening.app.tables), len(evening.public)) == (1, 1)
    assert "already sit" in ana.told


async def test_one_person_joining_two_tables_at_once_sits_at_one(evening, game):
    ana, bo, cira, _dan = evening.people
    await ana.slash(f"{game} start")
    await bo.slash(f"{game} start")
    await evening.at_once(cira.press("Join", on=ana.lobby), cira.press("Join", on=bo.lobby))
    assert len(ana.table.seats) + len(bo.table.seats) == 3


async def test_a_double_click_on_start_deals_once(evening, game):
    ana, _bo = await evening.sit(game, start=False)
    lobby = evening.table
    await evening.at_once(ana.press("Start", on=lobby), ana.press("Start", on=lobby))
    assert (ana.table.number, len(ana.private)) == (1, 1)


async def test_a_move_just_as_the_clock_runs_out_is_made_once(evening, game):
    slow, other = evening.in_turn(await evening.sit(game))
    await evening.wait(89.999)
    with simultaneously():
        await slow.press("Draw")
    await evening.wait(1)
    moves = await evening.rows("SELECT seat, move, maker FROM moves ORDER BY number")
    assert [maker for _seat, move, maker in moves if move == "draw"] == ["person"]
    assert {seat for seat, _move, _maker in moves} == {slow.view.seat}
    assert other.on_turn


async def test_a_click_just_after_the_clock_ran_out_shows_what_happened(evening, game):
    slow, other = evening.in_turn(await evening.sit(game))
    hand = slow.hand
    await evening.wait(90)
    await slow.press("Draw", on=hand)
    assert other.on_turn
    assert set(await evening.makers()) == {"clock"}
    assert "time ran out" in slow.hand_text


async def test_two_people_who_press_rematch_at_once_share_one_lobby(evening, game):
    ana, bo = evening.people[:2]
    await evening.finish(game)
    result = evening.table
    await evening.at_once(ana.press("Rematch", on=result), bo.press("Rematch", on=result))
    assert ana.table is bo.table
    assert len(evening.app.tables) == 1


async def test_a_hand_clicked_after_twenty_minutes_works_and_updates_again(evening, game):
    first, second = evening.in_turn(await evening.sit(game, clock=DAY))
    await evening.wait(20 * MINUTE)
    await first.finish_turn()
    assert second.moves_on_screen() == {}
    await second.press("Refresh")
    await second.finish_turn()
    assert first.moves_on_screen() and first.holds_what_is_shown


async def test_a_button_of_a_match_that_is_over_shows_the_result(evening, game):
    stayer, leaver = evening.in_turn(await evening.sit(game))
    await evening.a_turn_each(evening.people[:2])
    made = await evening.makers()
    hand, table = stayer.hand, evening.table
    await leaver.slash(f"{game} leave")
    offer = evening.table
    await evening.at_once(*(stayer.press("Take the win", on=offer) for _ in range(2)))
    await stayer.press("Draw", on=hand)
    await evening.cira.press("My hand", on=table)
    assert "You win the match" in stayer.told
    assert len(await evening.results()) == 2
    assert await evening.makers() == made
