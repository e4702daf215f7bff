import asyncio
import contextlib

import discord
import pytest
from discord.http import Route

from tests.loopback.places import APPLICATION_ID
from tests.loopback.toy import PICTURE, Toy, picture, screen


@contextlib.contextmanager
def refused(server, code, violation=None):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code
    if violation:
        assert violation in server.violations.pop()


async def test_a_wrong_token_is_rejected(server):
    async with Toy() as toy:
        with pytest.raises(discord.LoginFailure):
            await toy.login("wrong")


async def test_commands_come_back_in_discords_form_and_keep_their_version(toy):
    (command,) = await toy.http.get_global_commands(APPLICATION_ID)
    first = command["options"][0]["options"][0]
    assert (first["min_value"], "required" in first, command["nsfw"]) == (0, False, False)
    await toy.tree.sync()
    assert await toy.http.get_global_commands(APPLICATION_ID) == [command]


async def test_people_use_commands_buttons_and_selects(server, toy, channel, ana):
    versions = []
    server.on_message.append(lambda message: versions.append(message.text))
    server.traffic.reset()
    start = await ana.slash(channel, "toy start", first=4)
    first = await start.reply()
    assert (start.type, first.files, first.alt_texts) == (4, {"count.png": PICTURE}, ["A number"])
    second = await ana.press(first, "Count").reply()
    assert second.attachments == first.attachments
    assert second.parts[-1]["items"][0]["media"]["attachment_id"] == str(first.attachments[0].id)
    await ana.select(second, "pick", ["two"])
    await ana.press(first, "Count")
    await ana.slash(channel, "toy start", friend=server.person("Bo"))
    assert versions == ["4", "5", "two", "5", "Bo"]
    typing = await ana.autocomplete(channel, "toy start", word="h")
    assert typing.choices == [{"name": "h!", "value": "h"}]
    assert (server.traffic.exempt, server.traffic.limited, server.traffic.uploads) == (6, 0, 2)
    with pytest.raises(ValueError, match="first cannot be 10"):
        ana.slash(channel, "toy start", first=10)


async def test_an_ephemeral_message_is_private_and_needs_a_live_token(server, hear, channel, ana):
    act = ana.slash(channel, "toy start")
    interaction = await hear(act)
    assert (interaction.locale.value, interaction.permissions.manage_guild) == ("da", True)
    await interaction.response.defer(ephemeral=True)
    await interaction.edit_original_response(view=screen("mine"), attachments=[picture()])
    hand = await act.reply()
    assert (ana.sees(channel), server.person("Bo").sees(channel)) == ([hand], [])
    with refused(server, 10008, "only by token"):
        await interaction.channel.get_partial_message(hand.id).edit(view=screen("x"))
    server.tokens.lifetime = 0
    with refused(server, 50027):
        await interaction.edit_original_response(view=screen("late"))


async def test_after_a_deferred_update_the_original_is_the_one_clicked(server, hear, channel, ana):
    table = await ana.slash(channel, "toy start").reply()
    interaction = await hear(ana.press(table, "Count"))
    await interaction.response.defer()
    hand = await interaction.followup.send(view=screen("hand", None), ephemeral=True, wait=True)
    await hand.edit(view=screen("new hand", None))
    await interaction.followup.edit_message("@original", view=screen("new table"))
    assert [message.text for message in ana.sees(channel)] == ["new table", "new hand"]
    await hand.delete()
    assert ana.sees(channel) == [server.current(table)]


async def test_an_interaction_is_answered_once_and_in_time(server, hear, channel, ana):
    interaction = await hear(ana.slash(channel, "toy start"))
    await interaction.response.send_message("first")
    interaction.response._response_type = None
    with refused(server, 40060, "answered twice"):
        await interaction.response.send_message("second")
    server.tokens.answer_within = 0.02
    act = ana.slash(channel, "toy start")
    interaction = await hear(act)
    assert not (await act).answered
    assert list(server.tokens.unanswered) == [act]
    with refused(server, 10062, "answered after"):
        await interaction.response.defer()


async def test_what_breaks_a_limit_is_refused_and_noted(server, toy, channel):
    place = toy.get_channel(channel.id)
    with refused(server, 50035, "not among the attachments"):
        await place.send(view=screen("x"))
    with refused(server, 50035, "no component uses"):
        await place.send(view=screen("x", None), file=picture())
    text = {"type": 10, "content": "x" * 2001}
    button = {"type": 2, "style": 1, "label": "x", "custom_id": "x"}
    route = Route("POST", f"/channels/{channel.id}/messages")
    for components, violation in [
        ([text, text], "not 4002"),
        ([{"type": 14}] * 41, "not 41"),
        ([{"type": 1, "components": [button] * 2}], "used twice"),
        ([{"type": 1, "components": [button | {"label": "x" * 81}]}], "label"),
        ([button], "cannot hold"),
        ([{"type": 10}], "malformed"),
    ]:
        with refused(server, 50035, violation):
            await toy.http.request(route, json={"flags": 1 << 15, "components": components})
    assert server.messages(channel) == []


async def test_channel_messages_obey_nonces_mentions_and_permissions(server, toy, channel, ana):
    place = toy.get_channel(channel.id)
    allowed = discord.AllowedMentions(everyone=False, users=[discord.Object(ana.id)])
    for _ in range(2):
        sent = await place.send(f"<@{ana.id}> <@5> @everyone", nonce="n", allowed_mentions=allowed)
    assert [message.mentions for message in server.messages(channel)] == [{ana.id}]
    await sent.delete()
    with refused(server, 10008):
        await sent.edit(content="x")
    channel.bot_permissions.attach_files = False
    with refused(server, 50013):
        await place.send(file=picture())
    server.delete_channel(channel)
    with refused(server, 10003):
        await place.send("x")


async def test_a_guild_whose_uploads_are_blocked_takes_text_only(server, toy, channel):
    place, channel.guild.uploads_blocked = toy.get_channel(channel.id), True
    with refused(server, 400001):
        await place.send(file=picture())
    assert (await place.send("x")).content == "x"


async def test_an_archived_thread_refuses_edits_until_something_is_sent(server, toy, channel):
    thread = server.thread(channel)
    place = toy.get_partial_messageable(thread.id)
    sent = await place.send("x")
    thread.archived = thread.locked = True
    with refused(server, 50083):
        await sent.edit(content="y")
    with refused(server, 160005):
        await place.send("y")
    thread.locked = False
    await place.send("y")
    assert (await sent.edit(content="z")).content == "z"


async def test_server_errors_strike_before_or_after_a_request_is_applied(server, toy, channel):
    place = toy.get_channel(channel.id)
    server.faults.statuses = (503,)
    for fault in ("fail_before", "fail_after"):
        setattr(server.faults, fault, 1)
        with pytest.raises(discord.DiscordServerError):
            await place.send(fault)
        server.faults.calm()
    assert [message.text for message in server.messages(channel)] == ["fail_after"]


async def test_a_rate_limited_answer_is_retried(server, toy, channel, ana):
    server.faults.rate_limit, server.faults.retry_after = 1, 0.001
    server.on_request.append(lambda _: server.faults.calm())
    assert (await ana.slash(channel, "toy start")).answered
    assert server.traffic.statuses[429] == 1


async def test_delays_let_requests_overtake_each_other(server, toy, channel):
    place = toy.get_channel(channel.id)
    await place.send("0")
    server.faults.delay, server.faults.delay_seconds = 1, (0, 0.1)
    await asyncio.gather(*(place.send(text) for text in "12345"))
    texts = [message.text for message in server.messages(channel)]
    assert texts != sorted(texts) == list("012345")


async def test_an_error_code_strikes_once_or_until_lifted(server, toy, channel):
    place = toy.get_channel(channel.id)
    server.faults.refuse(50013)
    rule = server.faults.refuse(50001, channel=channel, times=None)
    for code in (50013, 50001, 50001):
        with refused(server, code):
            await place.send("x")
    await toy.get_partial_messageable(server.channel().id).send("elsewhere")
    rule.lift()
    await place.send("x")
    assert len(server.messages(channel)) == 1


async def test_a_failing_hook_is_a_violation(server, toy, channel, ana):
    server.on_message.append(lambda _: 1 / 0)
    assert (await ana.slash(channel, "toy start")).answered
    assert "ZeroDivisionError" in server.violations.pop()
