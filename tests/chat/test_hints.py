"""Hint: private, true, playable with one tap, and counted."""

from msgspec.structs import asdict

from bot.screens.games import SCREENS
from engine.judge import best_line
from tests.computers.positions import tonk


async def test_a_hint_gives_a_good_move_with_its_reason_and_plays_it_with_one_tap(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    public, rules, view = evening.table.text, ana.table.game, ana.view
    line = best_line(rules, view)
    good = line.moves[0]
    await ana.press("Hint")
    assert SCREENS[game].move(good) in ana.hand_text
    assert SCREENS[game].reason(rules.why(view, line)) in ana.hand_text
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


async def test_with_two_kings_and_the_third_on_the_pile_the_hints_go_out(evening):
    ana, _bo = await evening.sit("tonk", rules={"hints": True})
    await evening.rig(ana, **asdict(tonk("KC KS", top="KH")))
    for said in ("With the `K♥` you can go out this turn.", "It empties your hand"):
        await ana.press("Hint")
        assert said in ana.hand_text
        await ana.press("Play the hint")
    assert ana.view.outcome.winners == (0,)
