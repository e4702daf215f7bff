"""Each request that the bot makes of Discord, as a value, and what is read from the answer.

Screens are already in Discord's own form, so no `View` is built, stored or left to time out.
"""

import hashlib
from collections.abc import Iterator, Mapping
from enum import IntEnum, StrEnum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.screens.parts import Component, ComponentType, File, Screen

ORIGINAL = "@original"
_COMMANDS = "/applications/{application}/commands"
_EPHEMERAL, _COMPONENTS_V2 = 1 << 6, 1 << 15

Attachments = Mapping[str, str]
"""The ids of a message's files, by name. An edit that lists an id need not upload it again."""
NO_FILES: Attachments = {}


class Answer(IntEnum):
    """The kinds of first answer to an interaction."""

    MESSAGE = 4
    DEFER_MESSAGE = 5
    DEFER_UPDATE = 6
    UPDATE = 7


class Barrier(StrEnum):
    """What can keep the bot's own requests out of a channel in which its tokens work."""

    PRIVATE_THREAD = auto()
    NO_CONNECT = auto()


class Token(Struct, frozen=True, omit_defaults=True):
    """An interaction's token, and the message that it edits."""

    value: str
    expires: float
    """On the event loop's clock, which a step of the wall clock does not move."""
    message: str = ORIGINAL
    channel_id: int = 0
    barrier: Barrier | None = None

    def __repr__(self) -> str:
        return f"<token for {self.message}>"


class Route(Struct, frozen=True):
    """The requests that share one rate limit: those of a group, for one channel or token."""

    group: str
    owner: int | str

    @classmethod
    def of_channel(cls, channel_id: int) -> "Route":
        return cls("messages", channel_id)

    @classmethod
    def of_threads(cls, channel_id: int) -> "Route":
        return cls("threads", channel_id)

    @classmethod
    def of_token(cls, token: Token) -> "Route":
        return cls("messages", token.value)

    @property
    def by_bot(self) -> bool:
        """Whether it is made as the bot, and so counts against the global limit."""
        return isinstance(self.owner, int)

    def __repr__(self) -> str:
        return f"<{self.group} of {self.owner if self.by_bot else 'a token'}>"


class HttpRequest(Struct, frozen=True):
    """One request. `{application}` in its path stands for the application's id."""

    method: str
    path: str
    route: Route
    channel_id: int = 0
    screen: Screen | None = None
    kept: Attachments = {}
    private: bool = False
    answer: Answer | None = None
    fields: Any = None
    """The body's JSON, beside what the screen gives."""
    query: dict[str, str] | None = None

    def __repr__(self) -> str:
        return f"<{self.method} {self.route}>"

    @property
    def has_pictures(self) -> bool:
        return bool(self.screen and any(not isinstance(a, File) for a in self.screen.attached))

    def in_text(self) -> "HttpRequest":
        """The same request without its pictures."""
        if self.screen is None:
            return self
        files = tuple(each for each in self.screen.attached if isinstance(each, File))
        components = _without_galleries(self.screen.components)
        return replace(self, screen=replace(self.screen, components=components, attached=files))

    def body(self) -> tuple[Any, list[File]]:
        """The JSON and the files to upload. Pictures are drawn only now."""
        flags = _EPHEMERAL if self.private else 0
        data: Any = {"flags": flags} if flags else self.fields
        uploads: list[File] = []
        if self.screen:
            data, uploads = _message(self.screen, self.kept, flags)
            data |= self.fields or {}
        if self.answer:
            data = {"type": self.answer} | ({} if data is None else {"data": data})
        return data, uploads


class Sent(Struct, frozen=True):
    """What Discord's answer says of the message."""

    message_id: int | None = None
    attachments: Attachments = {}

    @classmethod
    def read(cls, body: Any) -> "Sent":
        message = body.get("resource", {}).get("message", body) if isinstance(body, dict) else {}
        if "id" not in message:
            return cls()
        return cls(int(message["id"]), dict(_attachments_of(message)))


def answer(
    interaction_id: int,
    token: Token,
    kind: Answer,
    screen: Screen | None = None,
    kept: Attachments = NO_FILES,
    *,
    private: bool = False,
) -> HttpRequest:
    """An interaction's first answer. An update with no screen only resets the message's selects."""
    path = f"/interactions/{interaction_id}/{token.value}/callback"
    return HttpRequest(
        *("POST", path, Route("answer", token.value), token.channel_id),
        *(screen, kept, private, kind),
        fields={} if kind is Answer.UPDATE else None,
        query={"with_response": "true"} if screen else None,
    )


def follow_up(token: Token, screen: Screen, *, private: bool) -> HttpRequest:
    return _by_token("POST", token, "", screen=screen, private=private, query={"wait": "true"})


def edit_by_token(token: Token, screen: Screen, kept: Attachments = NO_FILES) -> HttpRequest:
    return _by_token("PATCH", token, f"/messages/{token.message}", screen=screen, kept=kept)


def read_by_token(token: Token) -> HttpRequest:
    return _by_token("GET", token, f"/messages/{token.message}")


def delete_by_token(token: Token) -> HttpRequest:
    return _by_token("DELETE", token, f"/messages/{token.message}")


def post(channel_id: int, screen: Screen, key: str) -> HttpRequest:
    """A new message. For a few minutes, Discord makes one message of all that share a key."""
    once = {"nonce": hashlib.sha256(key.encode()).hexdigest()[:24], "enforce_nonce": True}
    return _by_bot("POST", channel_id, "/messages", screen=screen, fields=once)


def edit(
    channel_id: int, message_id: int, screen: Screen, kept: Attachments = NO_FILES
) -> HttpRequest:
    return _by_bot("PATCH", channel_id, f"/messages/{message_id}", screen=screen, kept=kept)


def delete(channel_id: int, message_id: int) -> HttpRequest:
    return _by_bot("DELETE", channel_id, f"/messages/{message_id}")


def read_channel(channel_id: int) -> HttpRequest:
    return HttpRequest("GET", f"/channels/{channel_id}", Route("channel", channel_id))


def start_thread(channel_id: int, message_id: int, name: str, archive_minutes: int) -> HttpRequest:
    path = f"/channels/{channel_id}/messages/{message_id}/threads"
    fields = {"name": name, "auto_archive_duration": archive_minutes}
    return HttpRequest("POST", path, Route.of_threads(channel_id), fields=fields)


def join_thread(thread_id: int) -> HttpRequest:
    return HttpRequest(
        "PUT", f"/channels/{thread_id}/thread-members/@me", Route("members", thread_id)
    )


def read_commands() -> HttpRequest:
    return HttpRequest("GET", _COMMANDS, Route("commands", 0), query={"with_localizations": "true"})


def overwrite_commands(commands: list[dict[str, Any]]) -> HttpRequest:
    return HttpRequest("PUT", _COMMANDS, Route("new commands", 0), fields=commands)


def _by_token(method: str, token: Token, rest: str, **details: Any) -> HttpRequest:
    path = f"/webhooks/{{application}}/{token.value}{rest}"
    return HttpRequest(method, path, Route.of_token(token), token.channel_id, **details)


def _by_bot(method: str, channel_id: int, rest: str, **details: Any) -> HttpRequest:
    path = f"/channels/{channel_id}{rest}"
    return HttpRequest(method, path, Route.of_channel(channel_id), channel_id, **details)


def _message(screen: Screen, kept: Attachments, flags: int) -> tuple[dict[str, Any], list[File]]:
    attachments: list[dict[str, str]] = []
    uploads: list[File] = []
    for attached in screen.attached:
        name = attached.filename
        attachments.append({"id": kept.get(name, str(len(uploads))), "filename": name})
        if name not in kept:
            uploads.append(attached if isinstance(attached, File) else File(name, attached.png()))
    message = {
        "flags": flags if screen.content else flags | _COMPONENTS_V2,
        "components": screen.components,
        "attachments": attachments,
        "allowed_mentions": {"parse": [], "users": [str(id) for id in screen.mentions]},
    }
    return message | ({"content": screen.content} if screen.content else {}), uploads


def _without_galleries(components: list[Component]) -> list[Component]:
    return [
        part | {"components": _without_galleries(part["components"])}
        if part["type"] == ComponentType.CONTAINER
        else part
        for part in components
        if part["type"] != ComponentType.GALLERY
    ]


def _attachments_of(part: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Discord names a V2 message's files in its components, and may leave `attachments` empty."""
    for attachment in part.get("attachments", ()):
        yield attachment["filename"], attachment["id"]
    for item in part.get("items", ()):
        if id := item["media"].get("attachment_id"):
            yield item["media"]["url"].partition("?")[0].rpartition("/")[2], id
    for inner in part.get("components", ()):
        if inner["type"] in (ComponentType.CONTAINER, ComponentType.GALLERY):
            yield from _attachments_of(inner)
