"""The demo's Discord: one server, one channel and four people, around the unchanged bot."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import simcord
from simcord.preview import Preview

from bot.client import Bot
from bot.demo import simcord_patches
from bot.demo.page import LivePages, keeping_parsers, restyled, trusting_pictures
from bot.language import ENGLISH
from bot.settings import BadSetting
from db import servers
from db.connect import connect
from db.postings import Shards

PEOPLE = ("Ana", "Bo", "Cira", "Dan")
FIRST_ID = 1_000_000_000_000_000_000
"""Stored games belong to the ids that follow from this, and from the order of making below."""
SERVER_ID = FIRST_ID + len(PEOPLE)
LONGEST_WORK_SECONDS = 600


@asynccontextmanager
async def serve_demo(location: str, pause: float, port: int = 0) -> AsyncIterator[Preview]:
    """Start the bot on the database at `location`, and serve its channel on loopback."""
    async with AsyncExitStack() as resources:
        database = await connect(location)
        resources.push_async_callback(database.close)
        resources.enter_context(simcord_patches.adapted(frozen=True))
        resources.enter_context(simcord_patches.unannounced_threads())
        bot = Bot(database, Shards(), pause)
        env = simcord.Env(bot, settle_timeout=LONGEST_WORK_SECONDS)
        env.backend.bot_user.name = "Tunge"
        simcord_patches.set_clock(env, datetime.now(UTC))
        resources.push_async_callback(_close, env)
        await env.start()
        resources.enter_context(simcord_patches.not_waiting_for(env, bot.app.pool, "run"))

        async with database.transaction() as session:
            await servers.ensure(session, SERVER_ID)  # So that a first run is not greeted twice.
            language = (await servers.settings(session, SERVER_ID)).language or ENGLISH
        with simcord_patches.numbering_from(env, FIRST_ID):
            users = [env.create_user(name.lower(), global_name=name) for name in PEOPLE]
            guild = env.create_guild("Card night", owner=users[0])
            channel = guild.create_text_channel("cards")
        people = [guild.add_member(user) for user in users]
        # The chat begins empty each time: first the front door, then the tables still open.
        with simcord_patches.as_the_bot(env):
            await bot.app.front_door.post(SERVER_ID, channel.id, language, "demo")
            for table in bot.app.tables:
                bot.app.delivery.changed(table)
        await env.settle()

        resources.enter_context(restyled())
        resources.enter_context(trusting_pictures())
        resources.enter_context(keeping_parsers())
        try:
            preview = await resources.enter_async_context(
                env.preview(channel, viewers=people, layout="channel", port=port)
            )
        except simcord.SetupError as error:
            raise BadSetting(f"The demo cannot start ({error}): try another --port.") from None
        live = asyncio.create_task(LivePages(env, preview).run())
        try:
            yield preview
        finally:
            await preview.close()
            await live


async def _close(env: simcord.Env) -> None:
    with simcord_patches.as_the_bot(env):
        await env.bot.close()
    await env.shutdown()
