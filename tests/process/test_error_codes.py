"""Each error with which Discord can answer, met by the real process."""

import pytest

from bot.screens.table import table_screen
from db.values import Ending
from tests.loopback.reading import shows
from tests.loopback.server import until
from tests.process.sitting import PATIENCE, Sitting, eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def without_tokens(sitting):
    """From now on only the bot's own requests can reach the table's message."""
    await sitting.on_turn()
    await sitting.caught_up()
    sitting.server.tokens.expire_all()
    return sitting.public[0]


async def met(server, code):
    await until(lambda: server.traffic.codes[code], PATIENCE)


async def closed_with_its_channel(sitting):
    async def ending():
        return (await sitting.stored()).ending

    return await eventually(ending) is Ending.CHANNEL_GONE


async def test_the_table_still_updates_when_every_token_has_expired(sitting):
    message, refused = await without_tokens(sitting), []
    sitting.server.on_request.append(lambda r: r.code and refused.append(r.params["token"]))
    by_move = []
    for _ in range(2):
        await sitting.move()
        await sitting.caught_up(hands=False)
        by_move.append(set(refused))
        refused.clear()
    assert sitting.public[0].id == message.id
    assert by_move[0] and not by_move[0] & by_move[1], "a token was used again after its refusal"


async def test_a_click_brings_a_hand_back_to_life_after_its_token_has_expired(sitting):
    await without_tokens(sitting)
    hands = [sitting.hand(person).id for person in sitting.people]
    await sitting.move()
    for person in sitting.people:
        await sitting.refresh(person)
    await sitting.move()
    await sitting.caught_up()
    assert [sitting.hand(person).id for person in sitting.people] == hands


async def test_a_table_that_keeps_moving_without_a_token_stops_using_the_bots_requests(bot):
    sitting = await Sitting(bot, "tunge").start()
    await without_tokens(sitting)
    for _ in range(9):
        await sitting.move("draw")
        await sitting.caught_up(hands=False)
    assert bot.server.traffic.limited == 5


async def test_an_unknown_token_is_given_up_for_the_bots_own_edit(bot):
    sitting = await Sitting(bot, "tunge").start()
    bot.server.faults.refuse(10015, kind="token_edit", channel=sitting.channel, times=None)
    await sitting.move()
    await sitting.caught_up(hands=False)
    assert bot.server.traffic.kinds["channel_edit"] == 1


@pytest.mark.parametrize("tokens", ["alive", "expired"])
async def test_a_deleted_message_is_posted_again(sitting, tokens):
    deleted = await without_tokens(sitting) if tokens == "expired" else sitting.public[0]
    sitting.server.delete_message(deleted)
    await sitting.move()
    await sitting.caught_up(hands=False)
    assert sitting.public[0].id != deleted.id
    assert sitting.server.traffic.codes[10008] == 1


async def test_a_message_too_old_to_edit_is_posted_again(bot):
    sitting = await Sitting(bot, "tunge").start()
    old = await without_tokens(sitting)
    bot.server.faults.refuse(30046, channel=sitting.channel, times=None)
    await sitting.move()
    await sitting.caught_up(hands=False)
    assert bot.server.current(old) is None


async def test_the_table_closes_when_its_channel_is_deleted(sitting):
    sitting.server.delete_channel(sitting.channel)
    assert await closed_with_its_channel(sitting)


async def test_the_table_closes_when_an_edit_finds_its_channel_gone(sitting):
    await without_tokens(sitting)
    sitting.server.faults.refuse(10003, channel=sitting.channel, times=None)
    await sitting.move()
    assert await closed_with_its_channel(sitting)


async def test_lost_access_is_named_and_loses_nothing(sitting):
    server, permissions = sitting.server, sitting.channel.bot_permissions
    await without_tokens(sitting)
    permissions.view_channel = False
    made = [await sitting.move("draw")]
    await met(server, 50001)
    person = await sitting.on_turn()
    assert "View Channel" in (await sitting.refresh(person)).text
    permissions.view_channel = True
    made.append(await sitting.move())
    await sitting.caught_up(hands=False)
    assert await sitting.moves() == made


@pytest.mark.parametrize("cause", ["the server's uploads are blocked", "no Attach Files"])
async def test_a_match_goes_on_in_text_when_its_pictures_are_refused(bot, cause):
    sitting = await Sitting(bot, "tunge", bot.server.channel(bot.server.guild())).open()
    if cause == "no Attach Files":
        await sitting.start()
        await without_tokens(sitting)
        sitting.channel.bot_permissions.attach_files = False
    else:
        sitting.channel.guild.uploads_blocked = True
        await sitting.ana.press(sitting.public[0], "Start")
        await until(lambda: all(map(sitting.hand, sitting.people)), PATIENCE)
    before = sitting.public[0].text
    made = [await sitting.move("draw") for _ in range(3)]
    await until(lambda: sitting.public[0].text != before and not sitting.public[0].files, PATIENCE)
    assert await sitting.moves() == made


@pytest.mark.parametrize(
    ("place", "cause"), [("voice", "**Connect**"), ("thread", "private thread")]
)
async def test_the_table_follows_where_only_tokens_reach_and_the_cause_is_named(bot, place, cause):
    server = bot.server
    channel = server.channel(voice=place == "voice")
    channel.bot_permissions.connect = False
    if place == "thread":
        channel = server.thread(channel, private=True)
    sitting = await Sitting(bot, "tunge", channel).start()
    await without_tokens(sitting)
    said = []
    server.on_message.append(lambda message: said.append(message.text))
    await sitting.move("draw")
    wanted = table_screen((await sitting.stored()).view())
    await until(lambda: shows(sitting.public[-1], wanted), PATIENCE)
    await sitting.refresh(await sitting.on_turn())
    assert any(cause in text for text in said)


async def test_a_download_that_is_refused_is_explained(bot):
    channel, ana = bot.server.channel(bot.server.guild()), bot.server.person("Ana")
    channel.guild.uploads_blocked = True
    await ana.slash(channel, "tunge start")
    form = await ana.slash(channel, "cards privacy").reply(PATIENCE)
    ana.press(form, "Send me my data")
    await until(lambda: "upload a file" in ana.sees(channel)[-1].text, PATIENCE)


async def test_a_table_gets_one_thread_despite_a_lost_answer_and_leaves_it_once_locked(bot):
    server, mia = bot.server, bot.server.person("Mia", manage_guild=True)
    channel = server.channel(server.guild())
    form = await mia.slash(channel, "cards settings").reply(PATIENCE)
    await mia.select(form, "settings:threads", ["in_threads"])
    server.faults.kinds, server.faults.fail_after = {"thread_create"}, 1
    server.on_request.append(lambda request: request.status >= 500 and server.faults.calm())
    sitting = await Sitting(bot, "tunge", channel).open()
    await met(server, 160004)
    (thread,) = server.threads(channel)
    await until(lambda: server.messages(thread), PATIENCE)
    thread.archived = thread.locked = True
    await sitting.start()
    assert [message.id for message in server.messages(channel)] == [thread.id]


async def test_an_archived_thread_is_opened_again_by_posting_the_table(bot):
    thread = bot.server.thread(bot.server.channel())
    sitting = await Sitting(bot, "tunge", thread).start()
    thread.archived = True
    await sitting.move()
    await sitting.caught_up()
    assert bot.server.traffic.codes[50083] == 1
    assert not thread.archived


async def test_a_locked_thread_is_left_alone_until_someone_acts(bot):
    thread = bot.server.thread(bot.server.channel())
    sitting = await Sitting(bot, "tunge", thread).start()
    thread.archived = thread.locked = True
    await sitting.move()
    # The log alone will not do: an earlier test, or an id, may have put these digits there.
    await until(lambda: bot.server.traffic.codes[160005] and "160005" in bot.output, PATIENCE)
    await sitting.caught_up(public=False)
    assert bot.server.traffic.codes[160005] == 1
    thread.locked = False
    await sitting.move()
    await sitting.caught_up()


async def test_a_move_whose_answer_came_too_late_still_reaches_every_message(bot):
    sitting = await Sitting(bot, "tunge").start()
    person = await sitting.on_turn()
    refused = bot.server.faults.refuse(10062, kind="callback", times=None)
    offer, click = sitting.click(person)
    assert not (await click).answered
    await sitting.caught_up()
    assert await sitting.moves() == [(offer.number, offer.move)]
    assert refused.hits == 1
    bot.server.tokens.unanswered.remove(click)


async def test_a_table_whose_first_answer_arrived_unconfirmed_is_posted_once_and_stays(bot):
    server, sitting = bot.server, Sitting(bot, "tunge")
    server.faults.kinds, server.faults.fail_after = {"callback"}, 1
    server.on_request.append(lambda request: request.status >= 500 and server.faults.calm())
    await sitting.open()
    first = sitting.public[0]
    await met(server, 40060)
    await sitting.start()
    assert [message.id for message in sitting.public] == [first.id]


@pytest.mark.parametrize("fault", ["rate_limit", "fail_before", "fail_after"])
async def test_an_edit_that_fails_is_tried_again(bot, fault):
    server, sitting = bot.server, await Sitting(bot, "tunge").start()
    await without_tokens(sitting)
    server.faults.kinds, server.faults.statuses = {"channel_edit"}, (503,)
    setattr(server.faults, fault, 1)
    await sitting.move()
    await until(lambda: server.traffic.kinds["channel_edit"], PATIENCE)
    server.faults.calm()
    await until(lambda: server.traffic.kinds["channel_edit"] > 1, PATIENCE)
    await sitting.caught_up(hands=False)
