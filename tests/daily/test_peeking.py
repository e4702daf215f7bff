"""Until the day ends, whoever has not finished sees only what their own attempt has shown them."""

import json
from functools import cache
from unittest.mock import patch

import pytest

from bot.actions.rate_limit import RateLimit
from bot.screens import controls
from engine.cards import DECK
from tests.chat.messages import named_in
from tests.daily.playing import attempt_of, finish, wait_until

SEALED = "Others can still play these cards"


@cache
def cards_in(text):
    return named_in(text, DECK)


def gives_away(person, table, since=0):
    """The cards, pictures, files and secret in what they have been sent, past that message."""
    found = []
    for message in person.sees:
        if message.id > since:
            found += [*cards_in(message.everything), *message.files]
            found += ["the secret"] * (table.secret.hex() in message.everything)
    return found


def every_id_about(table):
    """An id of each control that names a table, whichever feature declares it."""
    classes, ids = [controls.AtTable], []
    while classes:
        classes += (control := classes.pop()).__subclasses__()
        if control is not controls.AtTable and control.__module__.startswith("bot."):
            more = len(control.__struct_fields__) - 1
            ids.append(":".join([control.verb(), str(table.id), *"0" * more]))
    return ids


@pytest.mark.parametrize("finished", [True, False])
async def test_no_control_shows_an_outsider_anothers_attempt(evening, finished):
    ana, boss = evening.ana, evening.person("Boss", administrator=True)
    await (finish(ana, "tonk") if finished else ana.slash("tonk daily"))
    ((table_id,),) = await evening.rows("SELECT id FROM matches")
    with evening.env.time_context():
        table = await evening.app.tables.find(evening.guild.id, table_id)
    await boss.slash("tonk leaderboard", board="daily")
    await boss.slash("cards privacy")
    public, private = boss.sees
    ids = every_id_about(table)
    assert {"record", "review", "step", "hand", "shuffle"} <= {id.partition(":")[0] for id in ids}
    with patch.object(RateLimit, "admits", return_value=True):
        for id in ids:
            for message in (public, private):
                await boss.use(message, id)
                assert gives_away(boss, table) == [], id


async def test_the_rules_of_anothers_attempt_show_only_the_usual_examples(evening, game):
    bo, table = evening.bo, await finish(evening.ana, game)
    await bo.slash("cards privacy")
    shown = []
    for table_id in (controls.OWN_TABLE, table.id):
        await bo.use(bo.private[0], str(controls.ShowRules(game, table_id, False)))
        shown.append(set(gives_away(bo, table)))
    assert shown[0] == shown[1] != set()


async def test_a_new_hour_that_has_come_opens_nothing_before_the_day_is_over(evening):
    table, boss = await finish(evening.ana, "tonk"), evening.person("Boss", manage_guild=True)
    await boss.slash("cards settings")
    form = boss.private[-1]
    await boss.use(form, "dailysettings:hour", ["7"])
    await wait_until(evening, 23.9)
    for id in (f"record:{table.id}", f"step:{table.id}:0::0:0"):
        async with evening.refusing(boss, SEALED):
            await boss.use(form, id)


async def test_the_history_holds_no_attempt(evening, game):
    table = await finish(evening.ana, game)
    await evening.bo.slash(f"{game} history")
    await evening.bo.slash(f"{game} history", member=evening.ana.actor)
    assert not any(str(table.id) in message.everything for message in evening.bo.sees)
    assert gives_away(evening.bo, table) == []


async def test_todays_board_offers_no_way_into_anyones_play(evening):
    await finish(evening.ana, "tonk")
    await evening.ana.press("Results")
    assert list(evening.ana.private[-1].buttons) == ["Play"]


async def test_even_who_has_finished_gets_no_record_and_no_secret_until_the_day_is_over(evening):
    ana, table = evening.ana, await finish(evening.ana, "tonk")
    result = ana.private[-1]
    async with evening.refusing(ana, f"{SEALED}, so that stays closed. It opens <t:"):
        await ana.use(result, f"record:{table.id}")
    await ana.use(result, f"shuffle:{table.id}")
    assert "Commitment" in ana.sees[0].text + ana.told
    assert not any(table.secret.hex() in message.everything for message in ana.sees)
    await ana.use(result, f"step:{table.id}:0::0:0")
    assert any("The cards are dealt" in message.text for message in ana.sees)


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_giving_up_shows_nothing_and_there_is_no_beginning_again(evening, game, command):
    ana = evening.ana
    await ana.slash(f"{game} daily")
    table, hand = attempt_of(ana, game), ana.hand
    await ana.slash(f"{game} {command}")
    await ana.press("Give up")
    await ana.slash(f"{game} join")
    await ana.slash(f"{game} daily")
    assert "Not finished" in ana.told
    result = ana.private[-1]
    for id in (f"review:{table.id}", f"record:{table.id}", f"step:{table.id}:5::0:0"):
        async with evening.refusing(ana, SEALED):
            await ana.use(result, id)
    await evening.wait(10)
    for id in (f"join:{table.id}", f"shuffle:{table.id}", f"rematch:{table.id}"):
        await ana.use(result, id)
    assert gives_away(ana, table, since=hand.id) == []
    assert await evening.rows("SELECT id FROM matches") == [(table.id,)]


async def test_an_attempt_in_play_gives_no_hint_review_record_or_public_table(evening, game):
    ana = evening.ana
    await ana.slash(f"{game} daily")
    table, hand = attempt_of(ana, game), ana.hand
    for id in (f"review:{table.id}", f"record:{table.id}", f"step:{table.id}:5::0:0"):
        async with evening.refusing(ana, "still in play"):
            await ana.use(hand, id)
    async with evening.refusing(ana, "Hints are off"):
        await ana.slash(f"{game} hint")
    await ana.slash(f"{game} table")
    assert evening.public == []


async def test_an_export_holds_only_the_cards_that_they_laid_themselves(evening, game):
    bo, table = evening.bo, await finish(evening.ana, game)
    await bo.slash(f"{game} daily")
    await bo.use(bo.hand, *next(iter(bo.hand.moves.values())))
    await bo.slash("cards privacy")
    await bo.press("Send me my data")
    (file,) = bo.private[-1].files.values()
    own = attempt_of(bo, game)
    assert [each["match_id"] for each in json.loads(file)["attempts"]] == [own.id]
    assert table.secret.hex() not in file.decode()
    assert set(named_in(file.decode(), DECK)) <= set(own.match.deal.pile)
