"""Applications and servers that are set up in ways that the invite link would not give."""

import asyncio

from bot.cogs import registration
from tests.loopback.components import CHANNEL_SELECT
from tests.loopback.places import APPLICATION_ID
from tests.loopback.process import BotProcess, free_port
from tests.loopback.reading import table_of
from tests.loopback.server import until
from tests.process.sitting import PATIENCE, eventually


async def test_the_entry_point_is_kept_and_a_failed_registration_is_plain_to_see(server):
    server.commands.turn_on_activities()
    launch = server.commands.by_name["launch"]
    server.faults.refuse(50001, kind="put_commands")
    async with BotProcess(server) as bot:
        (error,) = bot.errors
        assert "could not be registered" in error and "50001" in error
        assert "\nThe commands could not be registered" in bot.output
        await bot.kill()
        await bot.start()
        assert bot.errors == [error]
    assert server.commands.by_name["launch"] == launch
    theirs = list(server.commands.by_name.values())
    assert len(theirs) == 4 and not registration.differ(await registration.payload(), theirs)


async def test_a_server_without_the_bot_is_given_the_invite_link(server):
    channel, ana = server.channel(server.guild(with_bot=False)), server.person("Ana")
    async with BotProcess(server):
        refusal = await ana.slash(channel, "tunge start").reply(PATIENCE)
        assert refusal.ephemeral and f"client_id={APPLICATION_ID}" in refusal.text
        server.restore_guild(channel.guild)
        assert table_of(await ana.slash(channel, "tunge start").reply(PATIENCE))


async def test_a_deleted_channel_is_dropped_from_those_where_games_may_start(server):
    other, mia = server.channel(), server.person("Mia", manage_guild=True)
    first, second = (server.channel(other.guild) for _ in range(2))
    async with BotProcess(server) as bot:
        form = await mia.slash(other, "cards settings").reply(PATIENCE)
        select = next(part["custom_id"] for part in form.parts if part["type"] == CHANNEL_SELECT)
        await mia.select_channels(form, select, [first, second]).reply(PATIENCE)
        server.delete_channel(first)
        refusal = await mia.slash(other, "tunge start").reply(PATIENCE)
        assert f"<#{second.id}>" in refusal.text and str(first.id) not in refusal.text
        await bot.kill()
        server.delete_channel(second)
        await bot.start()
        assert table_of(await mia.slash(other, "tunge start").reply(PATIENCE))


async def test_health_fails_for_a_while_after_the_process_was_suspended(server):
    async with BotProcess(server, env={"TUNGE_METRICS_PORT": free_port()}) as bot:

        async def healthy():
            return await bot.health() == (200, "ok\n")

        await eventually(healthy)
        with bot.suspended():
            await asyncio.sleep(3.1)
        assert await bot.health() == (503, "the process has just stalled\n")
        await until(lambda: "players keep the time" in bot.output)
