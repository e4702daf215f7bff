"""What the gateway tells us: of shards, of servers that come and go, of lost channels."""

from collections import defaultdict

import discord
from discord.ext import commands

from bot.actions.app import App
from db import servers
from db.postings import Shards


class Membership(commands.Cog):
    def __init__(self, app: App, client: discord.Client) -> None:
        self._app = app
        self._client = client
        self._announced: defaultdict[int, set[int]] = defaultdict(set)
        """Each shard's servers since it last identified. discord.py's cache also keeps any that
        removed the bot while the shard was away."""

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def came_up(self, shard_id: int) -> None:
        self._app.outages.came_up(shard_id)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._announced[shard_id].clear()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def announced(self, guild: discord.Guild) -> None:
        self._announced[guild.shard_id].add(guild.id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._app.outages.went_down(shard_id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on who came and went. A server in an outage is still listed, so it stays."""
        app = self._app
        app.outages.came_up(shard_id)
        async with app.database.reading() as session:
            known = await servers.ids(session, Shards(app.shards.count, (shard_id,)))
        announced = self._announced[shard_id]
        present = known & {
            guild.id for guild in self._client.guilds if guild.unavailable or guild.id in announced
        }
        async with app.database.transaction() as session:
            await servers.mark_present(session, present)
            await servers.mark_removed(session, known - present, app.now())
        await app.sweep()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self._app.database.transaction() as session:
            await servers.mark_present(session, [guild.id])

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """An invitation can arrive as this too. At start-up, `on_shard_ready` notes them all."""
        if self._client.is_ready():
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self._app.tables:
            if table.server_id == guild.id:
                self._app.office.channel_gone(table)
        async with self._app.database.transaction() as session:
            await servers.mark_removed(session, [guild.id], self._app.now())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._close_tables_in(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._close_tables_in(event.thread_id)

    def _close_tables_in(self, channel_id: int) -> None:
        for table in self._app.tables.in_channel(channel_id):
            self._app.office.channel_gone(table)
