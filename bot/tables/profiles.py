"""People's preferences and servers' settings, cached so that a click need not read them."""

import asyncio
from collections.abc import Callable

from cachetools import TTLCache

from db import players, servers
from db.database import Database
from db.values import Player, Preferences, ServerSettings

CACHED = 20_000
# Another process may change a person's preferences, through a server of its own.
CACHED_SECONDS = 1800


class Profiles:
    """Reads and changes preferences and settings, and caches them."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._preferences: TTLCache[int, Preferences] = TTLCache(CACHED, CACHED_SECONDS, now)
        self._settings: TTLCache[int, ServerSettings] = TTLCache(CACHED, CACHED_SECONDS, now)
        self._changing = asyncio.Lock()

    async def preferences(self, user_id: int) -> Preferences:
        if (known := self._preferences.get(user_id)) is not None:
            return known
        async with self._database.reading() as session:
            return self._preferences.setdefault(
                user_id, await players.preferences(session, user_id)
            )

    async def settings(self, server_id: int) -> ServerSettings:
        if (known := self._settings.get(server_id)) is not None:
            return known
        async with self._database.reading() as session:
            return self._settings.setdefault(server_id, await servers.settings(session, server_id))

    def cached(self, user_id: int, server_id: int) -> tuple[Preferences, ServerSettings]:
        """What is cached, or else the defaults, for a caller who cannot wait."""
        preferences = self._preferences.get(user_id, Preferences())
        return preferences, self._settings.get(server_id, ServerSettings())

    async def enrol(self, server_id: int, user_id: int, name: str, new_id: int) -> Player:
        async with self._database.transaction() as session:
            return await players.enrol(session, server_id, user_id, name, new_id)

    async def prefer(
        self, user_id: int, change: Callable[[Preferences], Preferences]
    ) -> Preferences:
        async with self._database.transaction() as session:
            chosen = await players.change_preferences(session, user_id, change)
        self._preferences[user_id] = chosen
        return chosen

    async def configure(
        self, server_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        async with self._changing:
            settings = change(await self.settings(server_id))
            async with self._database.transaction() as session:
                await servers.save_settings(session, server_id, settings)
            self._settings[server_id] = settings
        return settings

    async def erase(self, user_id: int, server_id: int | None) -> None:
        async with self._database.transaction() as session:
            await players.erase(session, user_id, server_id)
        self._preferences.pop(user_id, None)
        await self._database.scrub()
