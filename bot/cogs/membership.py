"""What the gateway tells us: of shards, of servers that come and go, of lost channels."""

from collections import defaultdict
from datetime import timedelta

import discord
from discord.ext import commands

from bot.actions.front_door import FrontDoor
from bot.delivery.delivery import Delivery
from bot.language import of_locale
from bot.removals import Removals
from bot.tables.outages import Outages
from bot.tables.service import Tables

JUST_JOINED = timedelta(minutes=10)


class Membership(commands.Cog):
    """Passes the gateway's events on to the parts that they concern."""

    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        delivery: Delivery,
        outages: Outages,
        removals: Removals,
        front_door: FrontDoor,
    ) -> None:
        self._tables = tables
        self._delivery = delivery
        self._outages = outages
        self._removals = removals
        self._front_door = front_door
        self._client = client
        self._announced: defaultdict[int, set[int]] = defaultdict(set)
        """Each shard's servers since it last identified. discord.py's cache also keeps any that
        removed the bot while the shard was away."""

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def came_up(self, shard_id: int) -> None:
        self._outages.came_up(shard_id)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._announced[shard_id].clear()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def announced(self, guild: discord.Guild) -> None:
        self._announced[guild.shard_id].add(guild.id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._outages.went_down(shard_id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on who came and went. A server in an outage is still listed, so it stays."""
        self._outages.came_up(shard_id)
        announced, guilds = self._announced[shard_id], self._client.guilds
        present = {guild.id for guild in guilds if guild.unavailable or guild.id in announced}
        await self._removals.compare(shard_id, present)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        language = of_locale(guild.preferred_locale.value)
        await self._front_door.greet(guild.id, _places_to_greet(guild), language)
        await self._removals.invited(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """An invitation can arrive as this too. At start-up, `on_shard_ready` notes them all."""
        if not self._client.is_ready():
            return
        joined = guild.me and guild.me.joined_at
        if joined and discord.utils.utcnow() - joined < JUST_JOINED:
            await self.on_guild_join(guild)
        else:
            await self._removals.invited(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self._tables:
            if table.server_id == guild.id:
                self._delivery.channel_gone(table)
        await self._removals.removed(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._close_tables_in(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._delivery.thread_gone(event.thread_id)
        self._close_tables_in(event.thread_id)

    def _close_tables_in(self, channel_id: int) -> None:
        for table in self._tables.in_channel(channel_id):
            self._delivery.channel_gone(table)


def _places_to_greet(guild: discord.Guild) -> list[int]:
    """The channels where the bot may post: the server's own for greetings, then open ones."""

    def may_post(who: discord.Member | discord.Role, channel: discord.TextChannel) -> bool:
        permissions = channel.permissions_for(who)
        return permissions.view_channel and permissions.send_messages

    ours = [each for each in guild.text_channels if guild.me and may_post(guild.me, each)]
    open_to_all = [each for each in ours if may_post(guild.default_role, each)]
    return [each.id for each in (guild.system_channel, *open_to_all) if each and each in ours]
