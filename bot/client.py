"""The bot as discord.py runs it. The live service, the demo and the tests all use this one."""

import asyncio
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.app import App
from bot.actions.caller import Caller
from bot.cogs.attend import ANY_GAME, attend
from bot.cogs.cards import CardsCommands
from bot.cogs.controls import Controls
from bot.cogs.membership import Membership
from bot.cogs.registration import register
from bot.cogs.tonk import TonkCommands
from bot.cogs.tunge import TungeCommands
from bot.delivery.wire import Wire
from bot.pictures import warm_up
from bot.tables.refusals import No, Refusal
from db.database import Database
from db.postings import Shards

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
REQUEST_SECONDS = 30
GOODBYE_SECONDS = 0.5


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Bot(commands.AutoShardedBot):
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
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shards.count,
            shard_ids=list(shards.ids),
            http_trace=trace,  # type: ignore[arg-type]  # Its default is None.
        )
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": self.http.user_agent},
            timeout=aiohttp.ClientTimeout(total=REQUEST_SECONDS),
            trace_configs=[trace] if trace else None,
        )
        self.app = App(database, Wire(self, self._session), shards, _now, pause)
        self._started = False
        self.tree.error(self._command_failed)

    async def setup_hook(self) -> None:
        app = self.app
        warm_up()
        for cog in (TungeCommands, TonkCommands, CardsCommands, Controls):
            await self.add_cog(cog(app))
        await self.add_cog(Membership(app, self))
        if 0 in app.shards.ids:
            await register(self)
        await app.start()
        self._started = True

    async def close(self) -> None:
        if self._started:
            self._started = False
            await self.app.stop()
        # discord.py would wait half a minute for a silent gateway to say goodbye.
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                await super().close()
        await self.app.attending.finish(0)
        await self.http.close()
        await self._session.close()

    async def _command_failed(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """For a command that never reached its action, such as one that only Discord knows."""

        async def explain(caller: Caller) -> None:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            raise Refusal(No.UNKNOWN_CONTROL)

        if interaction.type is not discord.InteractionType.autocomplete:
            await attend(self.app, interaction, ANY_GAME, explain)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
