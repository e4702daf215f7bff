"""One version of a message, as a person reads it and as Discord describes it."""

from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from tests.loopback.components import BUTTON, SELECT, TEXT, media_of, walk
from tests.loopback.places import APPLICATION_ID, BOT_USER, Channel, made_at, timestamp

EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15


@lru_cache(maxsize=1024)
def _parts(layout):
    return tuple(walk(msgspec.json.decode(layout)))


@dataclass(frozen=True, slots=True)
class Attachment:
    id: int
    filename: str
    url: str
    content_type: str
    size: int
    data: bytes | None = field(repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "filename": self.filename,
            "url": self.url,
            "proxy_url": self.url,
            "content_type": self.content_type,
            "size": self.size,
        }


@dataclass(frozen=True, slots=True)
class Message:
    """Never changes: an edit makes a new version, so one that is kept is a stale copy."""

    id: int
    channel: Channel
    viewer_id: int | None = None  # the one person who sees it, if it is ephemeral
    interaction_id: int | None = None
    flags: int = 0
    content: str = ""
    layout: bytes = b"[]"  # the components, kept as JSON because that is several times smaller
    attachments: tuple[Attachment, ...] = ()
    mentions: frozenset = frozenset()  # user and role ids, "everyone" and "here"
    edited_at: float | None = None
    deleted: bool = False

    @property
    def ephemeral(self):
        return self.viewer_id is not None

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def parts(self):
        """Every component, in reading order."""
        return list(_parts(self.layout))

    @property
    def text(self):
        return self.content or "\n".join(p["content"] for p in self.parts if p["type"] == TEXT)

    @property
    def buttons(self):
        """The custom_id of each button that can be pressed, by label."""
        return {p.get("label"): p["custom_id"] for p in self.controls if p["type"] == BUTTON}

    @property
    def selects(self):
        """Each select that can be used, by custom_id."""
        return {p["custom_id"]: p for p in self.controls if p["type"] == SELECT}

    @property
    def controls(self):
        return [p for p in self.parts if p.get("custom_id") and not p.get("disabled")]

    @property
    def alt_texts(self):
        return [alt_text for _, alt_text in media_of(self.parts) if alt_text]

    @property
    def files(self):
        """The bytes of each picture or file, by name."""
        return {each.filename: each.data for each in self.attachments}

    def payload(self):
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT_USER,
            "content": self.content,
            "flags": self.flags,
            "components": msgspec.Raw(self.layout),
            "attachments": [] if self.flags & V2 else [each.payload() for each in self.attachments],
            "timestamp": timestamp(made_at(self.id)),
            "edited_timestamp": self.edited_at and timestamp(self.edited_at),
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
        if self.interaction_id:
            payload["webhook_id"] = payload["application_id"] = str(APPLICATION_ID)
        return payload
