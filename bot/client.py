"""The bot as discord.py runs it. The live service, the demo and the tests all use this one."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.app import App
from bot.cogs.membership import Membership
from bot.cogs.registration import COGS, Registration
from bot.delivery.sender import Sender
from bot.delivery.transport import Transport, skip_components
from bot.pictures import warm_up
from bot.screens.front_door import STATUS
from db.database import Database
from db.postings import Shards

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
)
GOODBYE_SECONDS = 0.5

log = logging.getLogger(__name__)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Bot(commands.AutoShardedBot):
    """The connection to Discord, with the commands and the `App` behind them."""

    app: App

    def __init__(
        self,
        database: Database,
        shards: Shards,
        pause: float,
        trace: aiohttp.TraceConfig | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            activity=discord.CustomActivity(STATUS),
            max_messages=None,
            shard_count=shards.count,
            shard_ids=list(shards.ids),
            http_trace=trace,  # type: ignore[arg-type]  # Its default is None.
        )
        skip_components(self)
        self.sender = Sender(Transport(self))
        self.app = App(database, self.sender, shards, _now, pause)
        self.registration = Registration(self.sender)
        self._started = False
        self.tree.error(self._command_failed)

    async def setup_hook(self) -> None:
        app = self.app
        self.sender.open(app.shards)
        warm_up()
        app.dispatcher.invite_link = invite_link(self.application_id or 0)
        for cog in COGS:
            await self.add_cog(cog(app.dispatcher))
        self.add_listener(app.dispatcher.on_interaction)
        await self.add_cog(
            Membership(self, app.tables, app.delivery, app.outages, app.removals, app.front_door)
        )
        if 0 in app.shards.ids:
            await self.registration.start()
        await app.start()
        self._started = True

    async def close(self) -> None:
        if self._started:
            self._started = False
            await self.app.stop()
        await self.registration.tasks.finish(0)
        # discord.py would wait half a minute for a silent gateway to say goodbye.
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                await super().close()
        await self.app.dispatcher.tasks.finish(0)
        await self.sender.close()

    async def _command_failed(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that never reached the dispatcher, as one that only Discord knows."""
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("a command failed", exc_info=error.original)
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.app.dispatcher.handle(interaction, None)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
