"""The card that the bot posts when it joins a server, and that `/cards help` shows."""

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from engine.games import GAMES
from tests.chat.evening import an_evening


@pytest.fixture
async def evening(tmp_path):
    async with an_evening(str(tmp_path / "tunge.sqlite3"), greeted=True) as evening:
        yield evening


async def announce(evening, guild):
    backend = evening.env.backend
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[guild.id]))
    await evening.env.settle()


async def test_a_server_gets_one_card_which_is_the_same_as_help(evening):
    await announce(evening, evening.guild)
    await evening.restart()
    (card,) = evening.public
    await evening.ana.slash("cards help")
    assert evening.ana.private[-1].parts == card.parts
    assert {f"{verb}:{game}" for verb in ("practise", "learn", "daily") for game in GAMES} <= set(
        card.ids
    )


async def test_its_buttons_answer_in_private_and_leave_it_as_it_is(evening, game):
    (card,) = evening.public
    await evening.ana.use(card, f"learn:{game}")
    await evening.bo.use(card, f"practise:{game}")
    assert f"move:{game}:0" in evening.ana.private[-1].everything
    assert "Your cards" in evening.bo.hand_text
    assert [message.parts for message in evening.public] == [card.parts]


async def test_it_goes_where_the_bot_may_write_in_the_servers_language(evening):
    guild = evening.env.create_guild("Kortklub", preferred_locale="da")
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    notices = guild.create_text_channel("regler", overwrites=closed)
    first, second = guild.create_text_channel("snak"), guild.create_text_channel("andet")
    await evening.env.settle()
    assert [len(evening.messages(each)) for each in (notices, first, second)] == [0, 1, 0]
    assert evening.messages(first)[0].button("Spil")


async def test_where_it_may_write_nowhere_it_tries_nothing(evening):
    guild = evening.env.create_guild("Closed")
    closed = {guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    guild.create_text_channel("staff", overwrites=closed)
    evening.env.http_requests.clear()
    await evening.env.settle()
    assert not evening.env.http_requests


async def test_the_status_line_names_the_first_command(evening):
    assert evening.env.bot.activity.name.startswith("/cards help")
