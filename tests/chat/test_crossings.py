"""Where two features meet: what is said there is true, and nobody gains by it."""

from bot.screens.moderation import SetBar
from tests.chat.test_fair_results import until_away
from tests.chat.test_night import begin, board


async def two_at_a_night(evening, **options):
    """Those at one table of two, with whoever is to move first."""
    await begin(evening, "tonk", rounds=2, **options)
    first, *others = evening.in_turn(evening.people)
    return first, next(other for other in others if other.table.id == first.table.id)


async def test_coming_and_going_cannot_hold_up_a_round(evening):
    silent, restless = await two_at_a_night(evening, clock=30)
    number = silent.table.number
    for _ in range(2):
        await restless.slash("tonk leave")
        await restless.slash("tonk join")
        await evening.wait(20)
    assert silent.table.number > number


async def test_someone_who_is_barred_does_not_take_the_win_with_them(evening):
    ana, bo = await evening.sit("tunge", clock=30)
    await evening.a_turn_each([ana, bo])
    await until_away(evening, bo, ana)
    mia = evening.person("Mia", manage_guild=True)
    await mia.slash("cards settings")
    await mia.use(mia.private[-1], str(SetBar(ana.id, True)))
    assert await evening.results() == [("Ana", 2), ("Bo", 2)]


async def test_someone_who_is_removed_from_a_night_does_not_take_the_win_with_them(evening):
    stayer, leaver = await two_at_a_night(evening)
    await leaver.slash("tonk leave")
    mia = evening.person("Mia", manage_messages=True)
    await mia.press("Manage", on=board(evening))
    await mia.choose("Remove someone", stayer.name)
    await mia.press("Remove")
    assert await evening.rows("SELECT ending FROM matches WHERE ending IS NOT NULL") == [
        ("abandoned",)
    ]


async def test_a_night_promises_no_hints_and_says_what_counts_for_its_round(evening):
    leaver, stayer = await two_at_a_night(evening)
    await leaver.slash("tonk hint")
    assert "Hints are off" in leaver.told and "host" not in leaver.told
    await leaver.finish_turn()
    await leaver.slash("tonk leave")
    await stayer.slash("tonk hand")
    await stayer.press("Take the win", on=stayer.hand)
    assert "would count only for the round" in stayer.told

    mia = evening.person("Mia", manage_messages=True)
    await mia.slash("tonk end")
    assert "it is a tie" in mia.told
