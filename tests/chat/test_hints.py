"""Hint: private, true, playable with one tap, and counted."""

from bot.screens.games import SCREENS


async def test_a_hint_gives_a_good_move_with_its_reason_and_plays_it_with_one_tap(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    public, rules, view = evening.table.text, ana.table.game, ana.view
    good = rules.normal(view)
    await ana.press("Hint")
    assert SCREENS[game].move(good) in ana.hand_text
    assert SCREENS[game].reason(rules.why(view, good)) in ana.hand_text
    assert evening.table.text == public
    await ana.press("Play the hint")
    assert await evening.rows("SELECT move FROM moves WHERE maker = 'person'") == [(str(good),)]
    assert "Play the hint" not in ana.hand.buttons


async def test_among_people_hints_are_off_unless_the_host_allows_them(evening, game):
    await evening.sit(game, computers=1)
    mover = evening.on_turn
    assert "Hint" not in mover.hand.buttons
    async with evening.refusing(mover, "Hints are off"):
        await mover.slash(f"{game} hint")


async def test_hints_do_not_come_on_when_the_other_person_leaves(evening, game):
    stayer, leaver = evening.in_turn(await evening.sit(game))
    await leaver.slash(f"{game} leave")
    async with evening.refusing(stayer, "Hints are off"):
        await stayer.slash(f"{game} hint")


async def test_a_hint_is_for_the_player_on_turn_and_is_stored(evening, game):
    mover, other = evening.in_turn(await evening.sit(game, rules={"hints": True}))
    async with evening.refusing(other, "not your turn"):
        await other.slash(f"{game} hint")
    await mover.slash(f"{game} hint")
    assert "Play the hint" in mover.hand.buttons
    await evening.restart()
    assert [mover.table.seats[each.view.seat].hints for each in (mover, other)] == [1, 0]


async def test_a_late_click_on_hint_gives_none_and_counts_none(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    old = ana.hand
    await ana.finish_turn()
    await ana.press("Hint", on=old)
    assert "Play the hint" not in ana.hand.buttons
    assert ana.table.seats[0].hints == 0


async def test_a_match_with_hints_on_is_not_rated(evening, game):
    await evening.finish(game, rules={"hints": True})
    assert "Ana wins" in evening.table.text
    assert "rating" not in evening.table.text
