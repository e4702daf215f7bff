"""`/cards preferences`: each person's own hand, and nobody else's."""

from bot.screens.text import cards


async def prefer(person, *switches):
    await person.slash("cards preferences")
    await person.choose("Cards and challenges", *switches)


async def test_text_only_is_enough_to_play_and_outlives_a_restart(evening, game):
    await prefer(evening.ana, "Text only")
    await evening.restart()
    ana, bo = await evening.sit(game)
    await evening.on_turn.finish_turn()
    assert ana.holds_what_is_shown and not ana.hand.files
    assert bo.hand.files and evening.table.files


async def test_a_four_colour_deck_changes_the_open_hand_at_once(evening, game):
    ana, _bo = await evening.sit(game)
    hand, table = ana.hand, evening.table
    await prefer(ana, "Four-colour deck")
    assert list(ana.hand.files.values()) != list(hand.files.values())
    assert evening.table.files == table.files
    await prefer(ana)
    assert ana.hand.files == hand.files


async def test_a_hand_is_sorted_by_suit_for_those_who_like_it(evening):
    ana, bo = await evening.sit("tunge")
    await prefer(ana, "Sort by suit")
    assert cards(sorted(ana.view.hand, key=lambda card: card.suit)) in ana.hand_text
    assert bo.holds_what_is_shown and not ana.holds_what_is_shown


async def test_the_released_form_still_turns_reminders_off(evening, game):
    quiet, _other = evening.in_turn(await evening.sit(game))
    await quiet.slash("cards preferences")
    await quiet.use(quiet.private[-1], "prefer:switches", ["no_reminders"])
    await evening.wait(89)
    assert evening.reminders == []


async def test_preferences_follow_a_person_to_other_servers(evening):
    (abroad,) = evening.abroad(evening.ana)
    await prefer(evening.ana, "Text only")
    await evening.restart()
    await evening.sit("tunge", [abroad], computers=1)
    assert not abroad.hand.files
