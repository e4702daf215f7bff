"""A table's options and house rules."""

import pytest

from bot.screens.games import SCREENS
from bot.tables.view import MINUTE
from engine.games import GAMES


async def test_the_options_of_start_show_in_the_lobby(evening, game):
    await evening.ana.slash(f"{game} start", deals=5, computers=2, level="hard", clock=300)
    for words in ("5 deals", "Hard", "5 minutes"):
        assert words in evening.table.text
    assert evening.table.text.count("**Computer") == 2


async def test_a_new_table_has_the_normal_computer_ninety_seconds_and_no_hints(evening, game):
    await evening.ana.slash(f"{game} start", computers=1)
    options = evening.ana.table.options
    assert (options.level, options.clock, options.hints) == ("normal", 90, False)


async def test_the_host_changes_the_options_in_the_lobby(evening, game):
    (ana,) = await evening.sit(game, 1, start=False, computers=1, deals=2)
    await ana.press("Options")
    await ana.choose("2 deals", "20 deals")
    await ana.choose("Normal computer", "Easy computer")
    await ana.choose("90 seconds a turn", "24 hours a turn")
    for words in ("20 deals", "Easy", "24 hours"):
        assert words in evening.table.text
    assert len(ana.private) == 1


async def test_everyone_sees_which_house_rules_are_on(evening, game):
    ana, bo = await evening.sit(game, start=False)
    rule = GAMES[game].house_rules[0].name
    name, meaning = SCREENS[game].house_rule(rule, True)
    await evening.set_rules(ana, {rule: True})
    assert name in evening.table.text
    await bo.press("Rules", on=evening.table)
    assert name in bo.told or meaning in bo.told
    await bo.press("More")
    assert meaning in bo.told
    await evening.set_rules(ana, {rule: False})
    assert name not in evening.table.text


async def test_the_options_close_when_the_match_starts(evening, game):
    ana, bo = await evening.sit(game, start=False, deals=2)
    await ana.press("Options")
    form = ana.private[-1]
    await evening.wait(3 * MINUTE)
    await bo.press("Start", on=evening.table)
    assert ana.hand.id == form.id and not ana.hand.selects
    await ana.choose("2 deals", "1 deal", on=form)
    await ana.press("Cancel table", on=form)
    assert (ana.table.options.deals, len(ana.private)) == (2, 1)
    assert ana.holds_what_is_shown


async def test_the_host_chooses_american_tonk_in_the_options(evening):
    (ana,) = await evening.sit("tonk", 1, start=False)
    await ana.press("Options")
    await ana.choose("Your own rules", "American")
    assert GAMES["tonk"].presets["classic"].items() <= ana.table.rules.items()
    assert "American" in evening.table.text
    await ana.press("Rules", on=evening.table)
    assert "drop" in ana.told
    await ana.press("More")
    assert "ends the deal" in ana.told and "turns the pile" not in ana.told


async def test_a_table_says_so_when_it_allows_a_knock_at_once(evening):
    await evening.sit("tonk", 1, start=False, rules={"wait_turns": 0})
    assert "Knock at once" in evening.table.text


@pytest.mark.parametrize(("people", "suggested"), [(1, False), (2, True), (3, False)])
async def test_only_a_lobby_of_two_suggests_the_short_stock(evening, people, suggested):
    await evening.sit("tunge", people, start=False)
    assert ("try **Short stock**" in evening.table.text) == suggested


@pytest.mark.parametrize(("preset", "switches"), [(None, 0), ("tonkbit", 0), ("classic", 5)])
async def test_a_preset_of_tonk_sets_its_house_rules(evening, preset, switches):
    await evening.ana.slash("tonk start", **({"preset": preset} if preset else {}))
    rules = dict(evening.ana.table.rules)
    assert rules.pop("wait_turns") == 1
    assert sum(rules.values()) == switches


async def test_the_fourth_seat_of_tonk_cannot_be_taken_from_under_someone(evening):
    ana, *_others = await evening.sit("tonk", 4, start=False, preset="classic")
    await evening.set_rules(ana, {})
    assert "seat only 3" in ana.told
    assert ana.table.rules["four_players"]
    assert ana.private[-2].options("House rules and hints")["Four players"]["default"]
