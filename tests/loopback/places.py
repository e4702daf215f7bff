"""Ids, guilds and channels, and how Discord describes them."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from discord import Permissions

EPOCH_MS = 1_420_070_400_000
APPLICATION_ID = 1_100_000_000_000_000_000
TOKEN = "MTEwMDAwMDAwMDAwMDAwMDAwMA.loopbk.not-a-real-token-only-for-loopback-tests"
BOT_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)
WITHOUT_BOT = Permissions(attach_files=True, embed_links=True, mention_everyone=True)
TEXT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD = 0, 2, 11, 12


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


@dataclass
class Application:
    """The settings of the developer portal. With no `scopes`, there are no install settings."""

    scopes: tuple = ("applications.commands", "bot")
    permissions: int = BOT_PERMISSIONS.value
    user_install: bool = False
    public: bool = True
    requires_code_grant: bool = False
    interactions_url: str | None = None

    def payload(self):
        install = {"scopes": list(self.scopes), "permissions": str(self.permissions)}
        contexts = {"0": {"oauth2_install_params": install} if self.scopes else {}}
        return {
            "id": str(APPLICATION_ID),
            "name": "Tunge",
            "description": "",
            "icon": None,
            "bot_public": self.public,
            "bot_require_code_grant": self.requires_code_grant,
            "owner": user_payload(1, "Owner"),
            "verify_key": "0" * 64,
            "flags": 0,
            "interactions_endpoint_url": self.interactions_url,
            "integration_types_config": contexts | ({"1": {}} if self.user_install else {}),
        }


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    locale: str
    available: bool = True
    has_bot: bool = True
    commands_only: bool = False  # the app was added without its bot
    uploads_blocked: bool = False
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
            "threads": [
                each.payload()
                for each in channels
                if each.parent and each.announced and not each.archived
            ],
        }


@dataclass(eq=False)
class Channel:
    """A text or voice channel, or a thread if it has a parent."""

    id: int
    name: str
    guild: Guild = field(repr=False)
    parent: "Channel | None" = field(repr=False)
    type: int = TEXT
    bot_permissions: Permissions = field(default_factory=lambda: Permissions(BOT_PERMISSIONS.value))
    archived: bool = False
    locked: bool = False
    owner_id: int = 1
    members: set = field(default_factory=set)  # of a thread, by id
    last_message_id: int | None = None

    @property
    def announced(self):
        """Whether the bot is told that it exists."""
        return self.type != PRIVATE_THREAD or APPLICATION_ID in self.members

    @property
    def admits_bot(self):
        """Whether requests made as the bot are let in."""
        may = self.bot_permissions
        connects = may.connect or self.type != VOICE
        return self.guild.has_bot and may.view_channel and connects and self.announced

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        common["type"] = self.type
        common["last_message_id"] = self.last_message_id and str(self.last_message_id)
        if self.type == VOICE:
            common |= {"bitrate": 64_000, "user_limit": 0}
        if not self.parent:
            return common | {"position": 0, "permission_overwrites": []}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner_id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(made_at(self.id)),
            },
        }
