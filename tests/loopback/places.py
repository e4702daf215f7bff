"""Ids, guilds and channels, and how Discord describes them."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from discord import Permissions

EPOCH_MS = 1_420_070_400_000
APPLICATION_ID = 1_100_000_000_000_000_000
TOKEN = "MTEwMDAwMDAwMDAwMDAwMDAwMA.loopbk.not-a-real-token-only-for-loopback-tests"
BOT_PERMISSIONS = Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def user_payload(user_id, name):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def member_payload(user):
    return {"user": user, "roles": [], "flags": 0, "joined_at": "2024-01-01T00:00:00+00:00"}


BOT_USER = user_payload(APPLICATION_ID, None) | {"username": "Tunge", "bot": True}


def timestamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def made_at(snowflake):
    return ((snowflake >> 22) + EPOCH_MS) / 1000


class Snowflakes:
    """Rising ids that carry the time at which they were made."""

    def __init__(self):
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (time.time_ns() // 1_000_000 - EPOCH_MS) << 22)
        return self._last


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    locale: str
    available: bool = True
    has_bot: bool = True
    channels: dict = field(default_factory=dict, repr=False)

    def shard(self, count):
        return (self.id >> 22) % count

    def payload(self):
        channels = self.channels.values()
        everyone = {
            "id": str(self.id),
            "name": "@everyone",
            "permissions": str(BOT_PERMISSIONS.value),
        }
        return {
            "id": str(self.id),
            "name": self.name,
            "unavailable": False,
            "owner_id": "1",
            "preferred_locale": self.locale,
            "member_count": 2,
            "roles": [everyone],
            "members": [member_payload(BOT_USER)],
            "channels": [each.payload() for each in channels if not each.parent],
            "threads": [each.payload() for each in channels if each.parent and not each.archived],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, or a thread if it has a parent. Tests may set its last three fields."""

    id: int
    name: str
    guild: Guild = field(repr=False)
    parent: "Channel | None" = field(repr=False)
    bot_permissions: Permissions = field(default_factory=lambda: Permissions(BOT_PERMISSIONS.value))
    archived: bool = False
    locked: bool = False

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            return common | {"type": 0, "position": 0, "permission_overwrites": []}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(made_at(self.id)),
            },
        }
