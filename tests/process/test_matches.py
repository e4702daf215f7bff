"""The real process while Discord behaves, is slow or drops it, and while the database is locked."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot.client import PERMISSIONS
from tests.loopback.components import CHANNEL_SELECT
from tests.loopback.places import APPLICATION_ID
from tests.loopback.reading import offers
from tests.loopback.server import until
from tests.process.sitting import PATIENCE, Sitting, database_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_invite_link_is_printed_with_the_permissions_needed(bot):
    assert f"client_id={APPLICATION_ID}" in bot.output
    assert f"permissions={PERMISSIONS.value}" in bot.output


async def test_a_whole_match_is_played_by_token_and_its_record_holds_every_move(bot, game):
    sitting = await Sitting(bot, game).start(deals=1)
    made = await sitting.finish()
    await sitting.caught_up()
    sent = await sitting.ana.press(sitting.public[0], "Record").reply(PATIENCE)
    (record,) = map(json.loads, sent.files.values())
    assert record["deals"][0]["moves"] == [move for _, move in made]
    # The one request as the bot asks whether chat has buried the result.
    traffic = bot.server.traffic
    await until(lambda: traffic.kinds["channel_read"], PATIENCE)
    assert traffic.limited == traffic.kinds["channel_read"] == 1


async def test_a_picture_that_has_not_changed_is_not_uploaded_again(sitting):
    person = await sitting.on_turn()
    await sitting.caught_up()
    before, uploads = sitting.hand(person), sitting.server.traffic.uploads
    after = await sitting.refresh(person)
    assert after.edited_at != before.edited_at
    assert after.attachments == before.attachments != ()
    assert sitting.server.traffic.uploads == uploads


async def test_a_double_click_makes_one_move(sitting):
    person = await sitting.on_turn()
    (offer, first), (_, second) = sitting.click(person), sitting.click(person)
    assert (await first).answered and (await second).answered
    await sitting.caught_up()
    assert await sitting.moves() == [(offer.number, offer.move)]


async def test_files_and_channels_are_named_by_ids_that_are_strings(bot):
    server, bodies = bot.server, []
    server.on_request.append(lambda request: bodies.append(request.body.get("data", request.body)))
    sitting = await Sitting(bot, "tunge").start()
    manager = server.person("Cira", manage_guild=True)
    form = await manager.slash(sitting.channel, "cards settings").reply(PATIENCE)
    (select,) = (part["custom_id"] for part in form.parts if part["type"] == CHANNEL_SELECT)
    form = await manager.select_channels(form, select, [sitting.channel]).reply(PATIENCE)
    (chosen,) = (value for part in form.parts for value in part.get("default_values", ()))
    assert chosen["id"] == str(sitting.channel.id)
    assert {type(file["id"]) for body in bodies for file in body.get("attachments", ())} == {str}


async def test_every_click_is_answered_in_time_while_discord_is_slow(bot):
    sitting = await Sitting(bot, "tunge").start()
    person = await sitting.on_turn()
    bot.server.faults.delay, bot.server.faults.delay_seconds = 1, (1, 1)
    offer, click = sitting.click(person)
    acts = [click]
    for each in sitting.people * 2:
        await asyncio.sleep(0.1)
        acts += [
            each.press(sitting.hand(each), "Refresh"),
            each.press(sitting.public[0], "My hand"),
        ]
    assert all([(await act).answered for act in acts])
    bot.server.faults.calm()
    await sitting.caught_up()
    assert await sitting.moves() == [(offer.number, offer.move)]


async def test_a_locked_database_refuses_the_move_in_time_and_changes_nothing(shared_bot):
    server, sitting = shared_bot.server, await Sitting(shared_bot, "tunge").start()
    person = await sitting.on_turn()
    hand = sitting.hand(person)
    with closing(sqlite3.connect(database_of(shared_bot), timeout=PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        _, click = sitting.click(person)
        command = server.person("Cira").slash(sitting.channel, "tonk start")
        assert (await click).answered and (await command).answered
        refusal, other_refusal = [await each.reply(PATIENCE) for each in (click, command)]
    assert refusal.ephemeral and refusal.id != hand.id
    assert refusal.text.split("`")[-2] in shared_bot.output
    assert await sitting.moves() == []
    assert offers(await sitting.refresh(person)) == offers(hand)
    assert [await sitting.move()] == await sitting.moves()
    assert other_refusal.text.split("`")[-2] in shared_bot.output
    assert server.violations == []


@pytest.mark.parametrize("trouble", ["drop", "ask_to_reconnect"])
async def test_a_click_made_as_the_gateway_breaks_is_played_once_it_resumes(sitting, trouble):
    gateway, person = sitting.server.gateway, await sitting.on_turn()
    before = gateway.counts.copy()
    getattr(gateway, trouble)()
    offer, click = sitting.click(person)
    assert (await click).answered
    assert await sitting.moves() == [(offer.number, offer.move)]
    assert gateway.counts - before == {"resume": 1}


async def test_the_match_goes_on_in_a_new_session(bot):
    sitting = await Sitting(bot, "tonk").start()
    bot.server.gateway.invalidate()
    await until(bot.server.gateway.connected, PATIENCE)
    assert [await sitting.move()] == await sitting.moves()
    await sitting.caught_up()
