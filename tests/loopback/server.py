"""A strict stand-in for Discord on 127.0.0.1. The README beside it is its manual."""

import asyncio
import itertools
import os
import time
import traceback

from aiohttp import web
from discord import Permissions

from tests.loopback.chat import Chat
from tests.loopback.commands import Commands
from tests.loopback.compose import FILE_LIMIT, Composer
from tests.loopback.faults import LATENCY, Faults
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Limits
from tests.loopback.people import Person
from tests.loopback.places import (
    BOT_PERMISSIONS,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    TEXT,
    VOICE,
    Application,
    Channel,
    Guild,
    Snowflakes,
)
from tests.loopback.rest import API, Rest
from tests.loopback.tokens import Tokens
from tests.loopback.traffic import Traffic

VIOLATIONS_KEPT = 1000
# The same in every run, since a seeded table's cards follow from its channel.
FIRST_GUILD_ID, FIRST_CHANNEL_ID = 300_000_000_000 << 22, 310_000_000_000 << 22


async def until(condition, timeout=5):
    """Waits for `condition()` to be true, and returns what it gave."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still false after {timeout} s: {condition}")
        await asyncio.sleep(0.01)
    return result


class Loopback:
    def __init__(
        self,
        *,
        seed=None,
        realistic=False,
        shards=1,
        token_lifetime=900,
        answer_within=3,
        keep_files=True,
    ):
        """`realistic` turns on the latency and the rate limits."""
        self.seed = seed = int(os.environ.get("TEST_SEED", "0")) if seed is None else seed
        self.shards = shards  # the count that /gateway/bot advises
        self.violations = []
        self.on_message = []
        self.on_request = []
        self.guilds = {}
        self.snowflake = Snowflakes()
        self.faults = Faults(seed, LATENCY if realistic else None)
        self.limits = Limits(enforced=realistic)
        self.application = Application()
        self.traffic = Traffic()
        self.commands = Commands(self.snowflake)
        self.gateway = Gateway(self.guilds, self.violation)
        self._composer = Composer(self.snowflake, keep_files)
        self.chat = Chat(self.snowflake, self._composer, lambda m: self.tell(self.on_message, m))
        self.tokens = Tokens(self.chat, token_lifetime, answer_within)
        self._channel_ids = itertools.count(FIRST_CHANNEL_ID)

    async def __aenter__(self):
        app = web.Application(client_max_size=11 * FILE_LIMIT)
        app.add_routes([web.get("/gateway/{client}", self.gateway.serve), *Rest(self).routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self._composer.origin = f"http://{address}"
        self.api_url = f"http://{address}{API}"
        self.gateway.url = f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_):
        self.faults.up()
        self.gateway.close()
        await self._runner.cleanup()

    def gateway_url(self, client="bot"):
        """The name in the URL tells one process's sessions from another's."""
        return f"{self.gateway.url}/{client}"

    def guild(self, name="Guild", *, locale="en-US", with_bot=True):
        """A guild that has added the app. Guilds made in a row fall on the shards in turn."""
        guild = Guild(FIRST_GUILD_ID + (len(self.guilds) << 22), name, locale, has_bot=False)
        self.guilds[guild.id] = guild
        guild.commands_only = not with_bot
        if with_bot:
            self.restore_guild(guild)
        return guild

    def channel(self, guild=None, name="cards", *, voice=False):
        guild, kind = guild or self.guild(), VOICE if voice else TEXT
        return self.open(Channel(next(self._channel_ids), name, guild, None, kind))

    def thread(self, parent, name="thread", *, private=False):
        """A thread that a person made. It shares its parent's permissions."""
        kind, may = PRIVATE_THREAD if private else PUBLIC_THREAD, parent.bot_permissions
        return self.open(Channel(next(self._channel_ids), name, parent.guild, parent, kind, may))

    def threads(self, parent):
        return [each for each in parent.guild.channels.values() if each.parent is parent]

    def person(self, name, *, locale="en-US", **permissions):
        """`permissions` are as discord.py names them, such as `manage_guild=True`."""
        granted = Permissions(BOT_PERMISSIONS.value, **permissions)
        return Person(self, self.snowflake(), name, locale, granted)

    def messages(self, channel):
        """The public messages, oldest first."""
        return self.chat.seen(channel)

    def current(self, message):
        """The latest version of a message, or None if it is gone."""
        return self.chat.get(message.id)

    def delete_message(self, message):
        """As a moderator does, or a reload of an ephemeral one. The bot is not told."""
        self.chat.delete(message)

    def delete_channel(self, channel):
        """Sends CHANNEL_DELETE or THREAD_DELETE. A channel's threads go with it, unannounced."""
        guild = channel.guild
        for each in [each for each in guild.channels.values() if channel in (each, each.parent)]:
            del guild.channels[each.id]
            self.chat.remove_channel(each)
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self._announce(event, channel)

    def remove_guild(self, guild, *, unavailable=False):
        """Sends GUILD_DELETE: an outage if `unavailable`, or else the bot was removed."""
        data = {"id": str(guild.id)}
        if unavailable:
            guild.available, data["unavailable"] = False, True
        else:
            guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", data)

    def restore_guild(self, guild):
        """Sends GUILD_CREATE: the outage is over, or the bot was invited."""
        data = guild.payload()
        if not guild.has_bot:
            del data["unavailable"]
        guild.available = guild.has_bot = True
        self.gateway.dispatch(guild, "GUILD_CREATE", data)

    def violation(self, text):
        if len(self.violations) < VIOLATIONS_KEPT:
            self.violations.append(text)

    def tell(self, hooks, subject):
        for hook in hooks:
            try:
                hook(subject)
            except Exception:
                self.violation(f"a hook failed\n{traceback.format_exc()}")

    def open(self, channel):
        channel.guild.channels[channel.id] = self.chat.channels[channel.id] = channel
        self._announce("THREAD_CREATE" if channel.parent else "CHANNEL_CREATE", channel)
        return channel

    def _announce(self, event, channel):
        if channel.guild.has_bot and channel.announced:
            self.gateway.dispatch(channel.guild, event, channel.payload())
