"""A screen as the body of a request, and the files that Discord's answer says a message has."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import discord
import msgspec

from bot.screens.parts import File, Kind, Screen

EPHEMERAL, _COMPONENTS_V2 = 1 << 6, 1 << 15

Attachments = Mapping[str, str]
"""The ids of a message's files, by name. An edit that lists an id need not upload it again."""
NO_FILES: Attachments = {}


def message(
    screen: Screen, kept: Attachments, private: bool = False
) -> tuple[dict[str, Any], list[discord.File]]:
    attachments: list[dict[str, object]] = []
    files: list[discord.File] = []
    for attached in screen.attached:
        name = attached.filename
        attachments.append({"id": kept.get(name, str(len(files))), "filename": name})
        if name not in kept:
            content = attached.content if isinstance(attached, File) else attached.png()
            files.append(discord.File(io.BytesIO(content), name))
    mentions = {"parse": [], "users": [str(screen.mention)] if screen.mention else []}
    payload = {
        "flags": _COMPONENTS_V2 | (EPHEMERAL if private else 0),
        "components": screen.components,
        "attachments": attachments,
        "allowed_mentions": mentions,
    }
    return payload, files


def form(payload: object, files: list[discord.File]) -> list[dict[str, Any]]:
    return [
        {"name": "payload_json", "value": msgspec.json.encode(payload).decode()},
        *(
            {"name": f"files[{number}]", "value": file.fp, "filename": file.filename}
            | {"content_type": "application/octet-stream"}
            for number, file in enumerate(files)
        ),
    ]


def attachments_of(part: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Discord names a V2 message's files in its components, and may leave `attachments` empty."""
    for attachment in part.get("attachments", ()):
        yield attachment["filename"], attachment["id"]
    for item in part.get("items", ()):
        if id := item["media"].get("attachment_id"):
            yield item["media"]["url"].partition("?")[0].rpartition("/")[2], id
    for inner in part.get("components", ()):
        if inner["type"] in (Kind.CONTAINER, Kind.GALLERY):
            yield from attachments_of(inner)
