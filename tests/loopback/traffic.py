"""The kinds of request, one request as it arrived, and the count of them all."""

import re
import time
from collections import Counter
from dataclasses import dataclass, field

import msgspec

STARTUP_KINDS = frozenset({"user", "application", "gateway", "get_commands", "put_commands"})
MESSAGE_KINDS = frozenset({"channel_create", "channel_edit", "channel_delete"})
THREAD_KINDS = frozenset({"thread_create", "thread_edit", "thread_join", "thread_delete"})
CHANNEL_KINDS = MESSAGE_KINDS | THREAD_KINDS | {"channel_read"}
WEBHOOK_KINDS = frozenset({"follow_up", "token_read", "token_edit", "token_delete"})
INTERACTION_KINDS = WEBHOOK_KINDS | {"callback"}

FILE_PART = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')


@dataclass(slots=True)
class Request:
    kind: str
    params: dict = field(repr=False)  # from the path
    query: dict
    at: float = field(default_factory=time.monotonic)
    body: object = field(default_factory=dict)
    uploads: dict = field(default_factory=dict, repr=False)  # n -> (file name, bytes)
    channel_id: int | None = None
    person_id: int | None = None  # whose interaction's token it uses
    travelled: float = 0  # the seconds of latency on its way in
    applied: bool = False
    status: int | None = None
    code: int | None = None  # Discord's error code
    limit: str | None = None  # which limit answered 429

    def read(self, content_type, raw):
        if content_type.startswith("multipart/form-data"):
            self._read_form(content_type.partition("boundary=")[2].strip('"').encode(), raw)
        elif raw:
            self.body = msgspec.json.decode(raw)

    def _read_form(self, boundary, raw):
        # The body is whole already, so one split does the work of a streaming reader.
        for part in (b"\r\n" + raw).split(b"\r\n--" + boundary)[1:-1]:
            head, _, data = part.partition(b"\r\n\r\n")
            if file := FILE_PART.search(head):
                self.uploads[int(file[1])] = (file[2].decode(), data)
            elif b'name="payload_json"' in head:
                self.body = msgspec.json.decode(data)
            else:
                raise ValueError(f"unknown form part {head!r}")


class Traffic:
    def __init__(self):
        self.reset()

    def reset(self):
        self.kinds, self.statuses, self.codes = Counter(), Counter(), Counter()
        self.limits = Counter()
        self.uploads = self.uploaded_bytes = 0

    @property
    def exempt(self):
        """Requests to interaction endpoints."""
        return sum(self.kinds[kind] for kind in INTERACTION_KINDS)

    @property
    def limited(self):
        """Requests that count against the global limit."""
        return self.kinds.total() - self.exempt

    def count(self, request):
        self.kinds[request.kind] += 1
        self.statuses[request.status] += 1
        if request.code:
            self.codes[request.code] += 1
        if request.limit:
            self.limits[request.limit] += 1
        self.uploads += len(request.uploads)
        self.uploaded_bytes += sum(len(data) for _, data in request.uploads.values())
