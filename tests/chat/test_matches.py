"""Whole matches, which every registered game must get through."""

import re

import pytest

from bot.tables.view import Phase
from engine import read_record, replay
from engine.games import GAMES
from engine.house_rules import complete
from tests.chat.person import Person

HOUSE_RULES = [
    pytest.param(game.name, {rule.name: value}, id=f"{rule.name}={value}")
    for game in GAMES.values()
    for rule in game.house_rules
    for value in (rule.values[0], rule.values[-1])
]


async def downloaded(person):
    await person.press("Record", on=person.evening.table)
    ((name, content),) = person.private[-1].files.items()
    assert name.endswith(".json")
    return read_record(content)


async def check_the_end(evening, seated, deals):
    assert "the match" in evening.table.text
    record = await downloaded(seated[0])
    assert len([step for step in replay(record) if step.deal.outcome]) == deals
    table_id = evening.table.button("Record")["custom_id"].partition(":")[2]
    await seated[0].use(evening.table, f"shuffle:{table_id}")
    assert record.shuffle.secret in seated[0].told
    await seated[0].slash(f"{record.game} leaderboard")
    assert len(re.findall(r" · \*\*[01]\*\* · ", evening.public[-1].text)) == len(seated)
    assert await evening.rows("SELECT DISTINCT matches FROM standings") == [(1,)]
    return record


def roomy(game, people):
    """The house rules under which so many can sit."""
    rules = GAMES[game].house_rules
    return {rule.name: True for rule in rules if rule.is_switch} if people == 4 else None


@pytest.mark.parametrize("people", [2, 3, 4])
@pytest.mark.parametrize("how", [Person.tap_a_move, Person.type_a_move])
async def test_a_match_is_played_by_buttons_alone_or_by_commands_alone(evening, game, people, how):
    seated = await evening.sit(game, people, deals=1, rules=roomy(game, people))
    await evening.play(seated, how)
    await check_the_end(evening, seated, deals=1)


@pytest.mark.parametrize("people", [2, 3, 4])
async def test_a_match_goes_on_after_a_restart_in_the_middle(evening, game, people):
    seated = await evening.sit(game, people, deals=2, rules=roomy(game, people))
    await evening.play(seated, moves=3)
    await evening.restart()
    await evening.play(seated)
    await check_the_end(evening, seated, deals=2)


@pytest.mark.parametrize(("game", "rules"), HOUSE_RULES)
async def test_a_match_is_played_under_each_house_rule(evening, game, rules):
    seated = await evening.sit(game, 1, deals=1, computers=2, level="easy", rules=rules)
    await evening.play(seated)
    record = await check_the_end(evening, seated, deals=1)
    assert rules.items() <= complete(GAMES[game].house_rules, record.rules).items()


async def test_a_match_adds_one_public_message_and_one_hand_each(evening, game):
    seated = await evening.sit(game, 2, deals=2)
    await evening.play(seated)
    assert len(evening.public) == 1
    assert [len(person.private) for person in seated] == [1, 1]


async def test_the_result_stands_on_the_leaderboard_after_a_restart(evening, game):
    await evening.play(await evening.sit(game, 1, deals=1, computers=1))
    await evening.restart()
    await evening.bo.slash(f"{game} leaderboard")
    assert "Against the normal computer" in evening.public[-1].text
    assert "🥇 Ana" in evening.public[-1].text


async def test_the_next_deal_waits_for_everyone_present(evening, game):
    ana, bo = seated = await evening.sit(game, 2, deals=2)
    await evening.play(seated, until=Phase.BETWEEN_DEALS)
    await ana.press("Next deal", on=ana.hand)
    assert "Waiting for Bo" in evening.table.text
    await bo.press("Next deal", on=evening.table)
    assert "Deal 2/2" in evening.table.text
    assert "Deal 2/2" in ana.hand_text


async def test_a_hand_shows_the_last_deals_end_until_its_owner_moves(evening, game):
    seated = await evening.sit(game, 2, deals=2)
    await evening.play(seated, until=Phase.BETWEEN_DEALS)
    await evening.wait(31)
    first, second = evening.in_turn(seated)
    assert "Last deal" in first.hand_text
    await first.finish_turn()
    assert "Last deal" not in first.hand_text
    assert "Last deal" in second.hand_text and "Your score" in second.hand_text


async def test_the_next_deal_goes_ahead_after_thirty_seconds(evening, game):
    await evening.play(await evening.sit(game, 2, deals=2), until=Phase.BETWEEN_DEALS)
    await evening.wait(29)
    assert "Deal 1/2" in evening.table.text
    await evening.wait(2)
    assert "Deal 2/2" in evening.table.text


async def test_a_rematch_has_fresh_scores_and_shuffle_and_the_same_options(evening, game):
    ana, bo = seated = await evening.sit(game, 2, deals=1, computers=1, clock=30, level="easy")
    before = ana.table
    await evening.play(seated)
    result = evening.table
    await bo.press("Rematch", on=result)
    await ana.press("Rematch", on=result)
    assert ana.table is bo.table
    assert [seat.player and seat.player.name for seat in ana.table.seats] == ["Bo", None, "Ana"]
    assert (ana.table.options, ana.table.match.totals) == (before.options, (0, 0, 0))
    assert ana.table.secret != before.secret
    assert evening.public[0].text == result.text
