"""Reaching Discord, or a proxy in its place, and saying why if that fails."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route

from bot.cli.operating import OutOfReach
from bot.settings import BadSetting, Settings
from db.postings import Shards

PATIENCE_SECONDS = 30


async def point_at_discord(settings: Settings, token: str) -> Shards:
    """Set discord.py's addresses, check the token, and find this process's shards."""
    if settings.api_url:
        Route.BASE = settings.api_url
    http = HTTPClient(asyncio.get_running_loop())
    try:
        with explained():
            async with asyncio.timeout(PATIENCE_SECONDS):
                await http.static_login(token)
                advice = await http.request(Route("GET", "/gateway/bot"))
    finally:
        await http.close()
    # A sharded client uses this address only if it is also given the count.
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or advice["url"])
    count = settings.shard_count or int(advice["shards"])
    return Shards(count, settings.shard_ids or tuple(range(count)))


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadSetting(
            "Discord rejected DISCORD_TOKEN: on your application's Bot page, press Reset Token "
            "and use the new one."
        ) from None
    except discord.ConnectionClosed as closed:
        raise OutOfReach(
            f"Discord's gateway refused the bot (code {closed.code}): "
            "check DISCORD_TOKEN and the TUNGE_SHARD settings."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        cause = getattr(error, "status", None) or type(error).__name__
        raise OutOfReach(
            f"Discord is out of reach ({cause}): check this machine's connection, "
            "and DISCORD_API_URL if you have set it."
        ) from None
