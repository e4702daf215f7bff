"""Reaching Discord, or a proxy in its place, and saying why if that fails."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import aiohttp
import discord
import msgspec
from msgspec import Struct

from bot.cli.operating import OutOfReach
from bot.delivery import transport
from bot.settings import BadSetting, Settings
from db.postings import Shards

PATIENCE_SECONDS = 30
SPARE_CONNECTIONS = 50
"""Kept back from the day's allowance: Discord resets the token of a bot that runs out."""
_REFUSED_FOR_GOOD = (4004, 4010, 4011)
"""The gateway's codes for a bad token, a bad shard, and too few shards."""

Answer = TypeVar("Answer")


class _Allowance(Struct):
    remaining: int = 1000
    reset_after: int = 0


class _Advice(Struct):
    url: str
    shards: int
    session_start_limit: _Allowance = msgspec.field(default_factory=_Allowance)


async def point_at_discord(settings: Settings, token: str) -> Shards:
    """Set discord.py's addresses, check the token, and find this process's shards."""
    advice = await ask(settings, token, "/gateway/bot", _Advice)
    # A sharded client uses this address only if it is also given the count.
    transport.point_at(gateway=settings.gateway_url or advice.url)
    count = settings.shard_count or advice.shards
    shards = Shards(count, settings.shard_ids or tuple(range(count)))
    allowance = advice.session_start_limit
    if allowance.remaining < len(shards.ids) + SPARE_CONNECTIONS:
        raise OutOfReach(
            f"Discord allows this bot only {allowance.remaining} more connections today: find out "
            f"why it keeps restarting, and wait {allowance.reset_after // 60_000 + 1} minutes."
        )
    return shards


def api_proxy(settings: Settings) -> str | None:
    return settings.proxy_for(transport.api_address())


def gateway_proxy(settings: Settings) -> str | None:
    return settings.proxy_for(str(transport.gateway_address()))


async def ask(settings: Settings, token: str, path: str, shape: type[Answer]) -> Answer:
    transport.point_at(api=settings.api_url)
    try:
        with explained():
            async with asyncio.timeout(PATIENCE_SECONDS):
                found = await transport.fetch(token, path, api_proxy(settings))
                return msgspec.convert(found, shape)
    except ValueError:
        raise OutOfReach(
            "Something other than Discord answered: check this machine's connection, "
            "and DISCORD_API_URL if you have set it."
        ) from None


async def knock_at_gateway(settings: Settings) -> None:
    """Wait for the gateway's greeting, and leave. This uses none of the day's connections."""
    address = transport.gateway_address().with_query(v=10, encoding="json")
    with explained("DISCORD_GATEWAY_URL"):
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            aiohttp.ClientSession() as session,
            session.ws_connect(address, proxy=gateway_proxy(settings)) as socket,
        ):
            await socket.receive()


@contextmanager
def explained(address: str = "DISCORD_API_URL") -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadSetting(
            "Discord rejected DISCORD_TOKEN: on your application's Bot page, press Reset Token "
            "and use the new one."
        ) from None
    except discord.ConnectionClosed as closed:
        failure = BadSetting if closed.code in _REFUSED_FOR_GOOD else OutOfReach
        raise failure(
            f"Discord's gateway refused the bot (code {closed.code}): "
            "check DISCORD_TOKEN and the TUNGE_SHARD settings."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "it is not trusted")
        raise OutOfReach(
            f"This Python cannot verify Discord's certificate ({cause}): on macOS, open "
            "Install Certificates.command in Python's folder under Applications; elsewhere, "
            "install the system's root certificates (ca-certificates) and check the date."
        ) from None
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError) as error:
        cause = getattr(error, "status", "no answer")
        raise OutOfReach(
            f"The proxy did not let the bot through ({cause}): check HTTPS_PROXY."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        cause = getattr(error, "status", None) or type(error).__name__
        raise OutOfReach(
            f"Discord is out of reach ({cause}): check this machine's connection, "
            f"and {address} if you have set it."
        ) from None
