"""The lessons, the rules and the help."""

from bot.screens.games import SCREENS
from bot.tables.view import DAY
from engine.games import GAMES

# What each step's own words tell a newcomer to choose or press.
ANSWERS = {
    "tunge": ["4-5-6", "9-9-9", "A-Q", "7-8-9", "8-9-10", "7-7", "K-K"],
    "tonk": ["Take", "Spread", "Hit", "K♦", "Knock", "Knock", "Draw"],
}


async def answer(person, label):
    lesson = person.private[-1]
    if "Quick play" in lesson.selects:
        await person.choose("Quick play", label, on=lesson)
    else:
        await person.press(label, on=lesson)


async def test_a_lesson_is_finished_in_one_private_message_and_leads_to_a_match(evening, game):
    ana = evening.ana
    await ana.slash(f"{game} learn")
    for label in ANSWERS[game]:
        await answer(ana, label)
    assert (len(ana.private), evening.public) == (1, [])
    await ana.press("Play the computer")
    await ana.press("Start", on=ana.hand)
    assert ana.on_turn and ana.holds_what_is_shown
    assert "Computer" in evening.table.text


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
        assert step.praise in ana.told
        await evening.wait(10)
    assert wrong >= len(ANSWERS[game])


async def test_choose_cards_works_in_a_lesson(evening):
    ana = evening.ana
    await ana.slash("tunge learn")
    await ana.choose("Choose cards", "4♣", "6♠")
    assert "5 is missing" in ana.told
    await ana.choose("Choose cards", "4♣", "5♥", "6♠")
    await ana.press("Play")
    assert "step 2" in ana.told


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
    async with evening.refusing(ana, "already sit"):
        await ana.press("Play the computer")
    assert ana.table is table
    assert ana.hand.parts == hand.parts


async def test_the_lobby_and_the_help_offer_the_lesson(evening, game):
    ana, bo, cira, _dan = evening.people
    await ana.slash(f"{game} start")
    await bo.press("Learn", on=evening.table)
    await cira.slash("cards help")
    await cira.press(f"Learn {game.title()}")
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
