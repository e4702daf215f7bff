"""A line for each request and each version of a message, for finding out why a storm failed."""

from datetime import UTC, datetime

from tests.loopback.message import Message
from tests.loopback.reading import table_of
from tests.loopback.traffic import Request


class Journal:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def saw(self, message: Message) -> None:
        text = "deleted" if message.deleted else repr(message.text[:80])
        where = f"channel={message.channel.id} person={message.viewer_id} table={table_of(message)}"
        self._write(f"message {message.id} {where} {text}")

    def heard(self, request: Request) -> None:
        who = f"channel={request.channel_id} person={request.person_id}"
        what = f"{request.params.get('message', '')} token={request.params.get('token', '')[-6:]}"
        self._write(f"{request.kind} {what} {who} {request.status}/{request.code}")

    def _write(self, line: str) -> None:
        self.lines.append(f"{datetime.now(UTC):%H:%M:%S.%f} {line}\n")
