"""The lessons, the rules and the help."""

from bot.screens.games import SCREENS
from bot.tables.view import DAY
from engine.games import GAMES

# What each step's own words tell a newcomer to choose or press.
ANSWERS = {
    "tunge": ["4-5-6", "Draw", "9-9", "A-Q", "7-8", "7-7", "10-J-Q-K"],
    "tonk": ["Take", "K♦", "Draw", "Spread", "Hit", "Knock", "Knock"],
}


async def answer(person, label):
    """Make the move, and go on to the next task if there is one."""
    await person.press(label, on=person.private[-1])
    if "Next" in person.private[-1].buttons:
        await person.press("Next")


async def test_a_lesson_is_finished_in_one_private_message_and_leads_to_a_match(evening, game):
    ana = evening.ana
    await ana.slash(f"{game} learn")
    for label in ANSWERS[game]:
        await answer(ana, label)
    assert (len(ana.private), evening.public) == (1, [])
    await ana.press("Play the computer")
    assert (len(ana.private), evening.public) == (1, [])
    assert ana.hand.moves and "Computer" in ana.hand_text


async def test_every_wrong_move_on_offer_is_explained_and_tried_again(evening, game):
    ana, wrong = evening.ana, 0
    await ana.slash(f"{game} learn")
    for step, label in zip(SCREENS[game].lesson(), ANSWERS[game], strict=True):
        lesson = ana.private[-1]
        for move, control in lesson.moves.items():
            if not step.is_right(GAMES[game].read_move(move)):
                wrong += 1
                await ana.use(lesson, *control)
                assert step.correction in ana.told and step.task in ana.told
        await answer(ana, label)
        await evening.wait(10)
    assert wrong >= len(ANSWERS[game])


async def test_a_move_is_seen_to_land_before_the_next_task(evening):
    ana, (first, second, *_rest) = evening.ana, SCREENS["tunge"].lesson()
    await ana.slash("tunge learn")
    await ana.press("4-5-6")
    assert first.praise in ana.told and second.task not in ana.told
    assert "Pile `4-5-6`" in ana.told and "`9♦ K♥`" in ana.told
    await ana.press("Next")
    assert second.task in ana.told


async def test_the_released_lessons_choose_cards_still_works(evening):
    ana = evening.ana
    await ana.slash("tunge learn")
    await ana.use(ana.private[-1], "choose:tunge:0:0:0", ["4C", "6S"])
    assert "5 is missing" in ana.told
    await ana.choose("Choose cards", "4♣", "5♥", "6♠")
    await answer(ana, "Play")
    assert "step 2" in ana.told


async def test_the_rules_open_beside_a_hand_and_not_over_it(evening, game):
    _mover, waiter = evening.in_turn(await evening.sit(game))
    await waiter.press("Rules", on=waiter.hand)
    assert len(waiter.private) == 2 and waiter.holds_what_is_shown


async def test_a_lesson_survives_a_restart(evening, game):
    first, second, *_rest = ANSWERS[game]
    await evening.ana.slash(f"{game} learn")
    await answer(evening.ana, first)
    await evening.restart(down=DAY)
    await answer(evening.ana, second)
    assert "step 3" in evening.ana.told


async def test_a_lesson_disturbs_no_table(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    table, hand = ana.table, ana.hand
    await ana.slash(f"{game} learn")
    for label in ANSWERS[game]:
        await answer(ana, label)
    await ana.press("Play the computer")
    assert ana.table is table
    assert hand.parts in [message.parts for message in ana.private]
    assert ana.hand.moves and ana.hand.id != hand.id


async def test_the_rules_and_the_help_offer_the_lesson(evening, game):
    ana, bo, cira, _dan = evening.people
    await ana.slash(f"{game} start")
    await bo.press("Rules", on=evening.table)
    await bo.press("Learn")
    await cira.slash("cards help")
    await cira.use(cira.private[-1], f"learn:{game}")
    assert SCREENS[game].lesson()[0].task in bo.told
    assert cira.told == bo.told
    assert "Join" in evening.table.buttons


async def test_the_rules_are_short_and_pictured_with_more_a_tap_away(evening, game):
    ana = evening.ana
    await ana.slash(f"{game} rules")
    first = ana.private[-1]
    assert len(first.text) < 700 and first.alt_texts
    await ana.press("More")
    assert ana.told != first.text
    await ana.press("Back")
    assert [message.text for message in ana.sees] == [first.text]
