"""Turns a request's body and files into the next version of a message."""

import itertools
import mimetypes
import re
from dataclasses import replace

import msgspec

from tests.loopback import components
from tests.loopback.errors import Overtaken, Refusal, require, require_count, require_text
from tests.loopback.message import LOADING, V2, Attachment

FILE_LIMIT = 10 * 1024 * 1024
MENTION = re.compile(r"<@!?(?P<users>\d+)>|<@&(?P<roles>\d+)>|@(?P<everyone>everyone|here)")


class Composer:
    def __init__(self, snowflake, keep_files):
        self.origin = None
        self._snowflake = snowflake
        self._keep_files = keep_files

    def compose(self, old, body, uploads):
        """What the body leaves out stays as it is in `old`."""
        if uploads and old.channel.guild.uploads_blocked:
            raise Refusal(400001)
        flags = (old.flags & ~LOADING) | ((body.get("flags") or 0) & V2)
        content = body.get("content", old.content) or ""
        layout = body.get("components")
        # Resolving changes the components, and the request's own are kept for audits.
        layout = msgspec.json.decode(old.layout if layout is None else msgspec.json.encode(layout))
        parts = components.check(layout, v2=flags & V2)
        attachments = self._attachments(old, body.get("attachments"), uploads)
        require(not body.get("embeds"), "a V2 message has no embeds, and no other is served here")
        if flags & V2:
            require(not content, "a V2 message has no content")
            _resolve(parts, attachments)
        else:
            require_text(content, 2000, "content", least=0 if parts or attachments else 1)
        _number(parts)
        text = content or "\n".join(part.get("content", "") for part in parts)
        return replace(
            old,
            flags=flags,
            content=content,
            layout=msgspec.json.encode(layout),
            attachments=attachments,
            mentions=_mentions(text, body.get("allowed_mentions"), old.interaction_id),
        )

    def _attachments(self, old, listed, uploads):
        before = {each.id: each for each in old.attachments}
        if listed is None:
            listed = [{"id": each.id, "filename": each.filename} for each in old.attachments]
            listed += [{"id": number} for number in uploads]
        require_count(listed, 0, 10, "attachments")
        numbers = [int(entry["id"]) for entry in listed]
        require(set(uploads) <= set(numbers), "an uploaded file is not listed in attachments")
        attachments = []
        for number, entry in zip(numbers, listed, strict=True):
            if number in uploads:
                filename, data = uploads[number]
                attachments.append(self._store(entry.get("filename") or filename, data))
            else:
                if number not in before:
                    raise Overtaken(f"attachment {number} is not on the message", old.edited_at)
                named = entry.get("filename") == before[number].filename
                require(named, f"attachment {number} is kept without its file name")
                attachments.append(before[number])
        return tuple(attachments)

    def _store(self, filename, data):
        require(0 < len(data) <= FILE_LIMIT, f"{filename} must have 1 byte to 10 MiB")
        number = self._snowflake()
        url = f"{self.origin}/attachments/{number}/{filename}"
        kind = mimetypes.guess_type(filename)[0] or "application/octet-stream"
        kept = data if self._keep_files else None
        return Attachment(number, filename, url, kind, len(data), kept)


def _resolve(parts, attachments):
    known = {f"attachment://{each.filename}": each for each in attachments}
    require(len(known) == len(attachments), "two attachments share a name")
    known |= {each.url: each for each in attachments}
    unused = {each.filename for each in attachments}
    for media, _ in components.media_of(parts):
        require(media["url"] in known, f"{media['url']} is not among the attachments")
        attachment = known[media["url"]]
        unused.discard(attachment.filename)
        media.update(
            id=str(attachment.id),
            attachment_id=str(attachment.id),
            url=attachment.url,
            proxy_url=attachment.url,
            content_type=attachment.content_type,
        )
    require(not unused, f"no component uses {sorted(unused)}")
    for part in parts:
        if part["type"] == components.FILE:
            attachment = known[part["file"]["url"]]
            part.update(name=attachment.filename, size=attachment.size)


def _number(parts):
    taken = {part.get("id") for part in parts}
    free = (number for number in itertools.count(1) if number not in taken)
    for part in parts:
        part["id"] = part.get("id") or next(free)


def _mentions(text, allowed, by_interaction):
    if allowed is None:
        allowed = {"parse": ["users"] if by_interaction else ["users", "roles", "everyone"]}
    found = set()
    for match in MENTION.finditer(text) if "@" in text else ():
        kind, who = match.lastgroup, match[match.lastgroup]
        if kind in (allowed.get("parse") or ()) or who in map(str, allowed.get(kind) or ()):
            found.add(int(who) if who.isdigit() else who)
    return frozenset(found)
