"""The stand-in's limits, outages, threads and settings, met with plain requests."""

import asyncio
import time

import aiohttp
import pytest

from tests.loopback.faults import LATENCY, SILENCE, Faults
from tests.loopback.limits import Rate
from tests.loopback.places import APPLICATION_ID, TOKEN


@pytest.fixture
async def call(server):
    """Gives the response, with its JSON as `data`."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def call(method, path, body=None):
            async with session.request(method, server.api_url + path, json=body) as response:
                is_json = response.content_type == "application/json"
                response.data = await response.json() if is_json else None
            return response

        yield call


@pytest.fixture
def post(call):
    return lambda channel, text="x": call(
        "POST", f"/channels/{channel.id}/messages", {"content": text}
    )


@pytest.fixture
async def webhook(server, toy, channel, ana):
    """The path of a token whose interaction has been answered."""
    tokens = []
    server.on_request.append(lambda request: tokens.append(request.params.get("token")))
    await ana.slash(channel, "toy start")
    return f"/webhooks/{APPLICATION_ID}/{tokens[0]}"


async def test_a_channel_takes_five_requests_and_its_headers_count_them_down(server, channel, post):
    server.limits.enforced = True
    answers = [await post(channel) for _ in range(6)]
    assert [each.status for each in answers] == [200] * 5 + [429]
    assert [each.headers["X-RateLimit-Remaining"] for each in answers] == list("432100")
    assert 0 < answers[-1].data["retry_after"] <= 5 and answers[-1].data["global"] is False
    assert len(server.messages(channel)) == 5
    assert (await post(server.channel())).status == 200


async def test_a_limit_ends_when_it_says(server, channel, post):
    server.limits.enforced, server.limits.channel = True, Rate(1, 0.05)
    first = await post(channel)
    await asyncio.sleep(float(first.headers["X-RateLimit-Reset-After"]))
    assert (await post(channel)).status == 200


async def test_tokens_are_outside_the_global_limit_and_have_their_own(server, webhook, call, post):
    limits = server.limits
    limits.enforced, limits.overall, limits.token = True, Rate(2, 60), Rate(3, 60)
    *_, last = [await post(server.channel()) for _ in range(3)]
    assert (last.status, last.data["global"], last.headers["X-RateLimit-Global"]) == (
        429,
        True,
        "true",
    )
    reads = [await call("GET", f"{webhook}/messages/@original") for _ in range(4)]
    assert [each.status for each in reads] == [200, 200, 200, 429]
    assert server.traffic.limits == {"global": 1, "token": 1}


async def test_edits_to_old_messages_are_throttled(server, channel, call, post):
    path = f"/channels/{channel.id}/messages/{(await post(channel)).data['id']}"
    server.limits.enforced, server.limits.old_after = True, -1
    edits = [await call("PATCH", path, {"content": "y"}) for _ in range(4)]
    assert [each.data.get("code") for each in edits] == [None, None, None, 30046]


async def test_too_many_refusals_ban_every_request(server, webhook, channel, call, post):
    server.limits.enforced, server.limits.refusals = True, Rate(2, 600)
    channel.bot_permissions.view_channel = False
    assert [(await post(channel)).status for _ in range(2)] == [403, 403]
    banned = await call("GET", f"{webhook}/messages/@original")
    assert (banned.status, banned.data, banned.headers["Retry-After"]) == (429, None, "3600")
    assert "banned" in server.violations.pop()


async def test_latency_follows_the_seed_and_delays_the_answer(server, channel, post):
    first, again = Faults(1, LATENCY), Faults(1, LATENCY)
    trips = [first.round_trip() for _ in range(50)]
    assert trips == [again.round_trip() for _ in range(50)]
    assert 0.1 <= min(trips) < max(trips) <= 0.4
    server.faults.latency, began = (0.1, 0.1), time.monotonic()
    await post(channel)
    assert time.monotonic() - began > 0.09


async def test_an_outage_applies_nothing_whether_it_answers_or_not(server, channel, post):
    server.faults.down()
    assert (await post(channel)).status == 503
    server.faults.down(SILENCE)
    server.on_request.append(lambda _: server.faults.up())
    with pytest.raises(aiohttp.ClientError):
        await post(channel)
    assert server.messages(channel) == []
    assert (await post(channel)).status == 200


async def test_a_v2_message_names_its_files_only_in_its_components(webhook, call):
    message = (await call("GET", f"{webhook}/messages/@original")).data
    (item,) = message["components"][0]["components"][-1]["items"]
    assert message["attachments"] == [] and item["media"]["attachment_id"]


async def test_a_thread_is_made_joined_by_a_mention_and_archived(server, channel, ana, call, post):
    line = (await post(channel)).data["id"]
    path = f"/channels/{channel.id}/messages/{line}/threads"
    assert (await call("POST", path, {"name": "Table"})).data["id"] == line
    assert (await call("POST", path, {"name": "Table"})).data["code"] == 160004
    (thread,) = server.threads(channel)
    await post(thread, f"<@{ana.id}>, your turn")
    assert ana.id in thread.members
    assert [note[:2] for note in server.chat.notifications] == [(ana.id, f"<@{ana.id}>, your turn")]
    inner = await call("POST", f"/channels/{thread.id}/threads", {"name": "x", "type": 11})
    assert inner.data["code"] == 50024
    await call("PATCH", f"/channels/{thread.id}", {"archived": True})
    assert thread.archived
    assert (await call("DELETE", f"/channels/{thread.id}")).data["code"] == 50013
    channel.bot_permissions.create_public_threads = False
    refused = await call("POST", f"/channels/{channel.id}/threads", {"name": "x", "type": 11})
    assert refused.data["code"] == 50013


async def test_a_private_thread_needs_membership_and_a_voice_chat_connect(server, channel, post):
    thread, voice = server.thread(channel, private=True), server.channel(voice=True)
    assert [(await post(each)).data["code"] for each in (thread, voice)] == [50001, 50001]
    thread.members.add(APPLICATION_ID)
    voice.bot_permissions.connect = True
    assert [(await post(each)).status for each in (thread, voice)] == [200, 200]


async def test_a_channel_tells_whether_the_chat_has_moved_on(channel, ana, call, post):
    mine, path = (await post(channel)).data["id"], f"/channels/{channel.id}"
    assert (await call("GET", path)).data["last_message_id"] == mine
    ana.chat(channel)
    assert int((await call("GET", path)).data["last_message_id"]) > int(mine)


async def test_an_overwrite_must_keep_the_entry_point(server, call):
    server.commands.turn_on_activities()
    path = f"/applications/{APPLICATION_ID}/commands"
    assert (await call("PUT", path, [])).data["code"] == 50240
    assert (await call("PUT", path, (await call("GET", path)).data)).status == 200
