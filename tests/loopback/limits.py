"""Discord's rate limits, their headers, and Cloudflare's ban."""

import math
import time
from collections import OrderedDict, deque
from dataclasses import dataclass
from typing import NamedTuple

from tests.loopback.traffic import INTERACTION_KINDS, MESSAGE_KINDS, WEBHOOK_KINDS


class Rate(NamedTuple):
    requests: int
    seconds: float


class Limited(Exception):
    """An answer of 429. Cloudflare's has no body."""

    def __init__(self, scope, seconds, code=None):
        super().__init__(scope, seconds)
        self.scope = scope
        self.code = code
        self.headers = {"Retry-After": str(math.ceil(seconds))}
        self.body = None
        if scope != "ban":
            self.headers["X-RateLimit-Scope"] = "global" if scope == "global" else "user"
            self.body = {
                "message": "You are being rate limited.",
                "retry_after": math.ceil(seconds * 1000) / 1000,
                "global": scope == "global",
            } | ({"code": code} if code else {})
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"


@dataclass(slots=True)
class _Window:
    ends: float
    left: int


class Limits:
    """A limit's window opens with its first request. Tests may change any public field."""

    def __init__(self, enforced):
        self.enforced = enforced
        self.overall = Rate(50, 1)
        self.channel = Rate(5, 5)
        self.token = Rate(5, 2)
        self.old_edits = Rate(3, 6)
        self.old_after = 3600
        self.refusals = Rate(10_000, 600)
        self.ban_seconds = 3600
        self._banned_until = 0
        self._refused_at = deque()
        self._windows = OrderedDict()

    def ban(self, seconds):
        """Cloudflare refuses every request for so long, whether or not limits are enforced."""
        self._banned_until = time.monotonic() + seconds

    def admit(self, request, headers, age):
        """Fills in the limit's headers, or raises `Limited`. `age` is an edited message's."""
        now = time.monotonic()
        if now < self._banned_until:
            raise Limited("ban", self._banned_until - now)
        if not self.enforced:
            headers |= _headers(request.kind, 50, 49, 1)
            return
        if request.kind not in INTERACTION_KINDS:
            self._take("global", None, self.overall, now, {})
        if request.kind in WEBHOOK_KINDS:
            self._take("token", request.params["token"], self.token, now, headers)
        elif "channel" in request.params:
            bucket = "channel" if request.kind in MESSAGE_KINDS else request.kind
            self._take(bucket, request.channel_id, self.channel, now, headers)
        if request.kind == "channel_edit" and age > self.old_after:
            self._take("old", request.channel_id, self.old_edits, now, {}, code=30046)

    def count(self, request):
        """Too many answers of 401, 403 and 429 earn a ban. Returns whether this one did."""
        if request.status not in (401, 403, 429) or request.limit == "ban":
            return False
        now = time.monotonic()
        self._refused_at.append(now)
        while self._refused_at[0] < now - self.refusals.seconds:
            self._refused_at.popleft()
        if not self.enforced or len(self._refused_at) < self.refusals.requests:
            return False
        self._refused_at.clear()
        self.ban(self.ban_seconds)
        return True

    def _take(self, bucket, key, rate, now, headers, code=None):
        windows = self._windows
        while windows and next(iter(windows.values())).ends <= now:
            windows.popitem(last=False)
        window = windows.get((bucket, key))
        if window is None or window.ends <= now:
            window = windows[bucket, key] = _Window(now + rate.seconds, rate.requests)
            windows.move_to_end((bucket, key))
        headers |= _headers(bucket, rate.requests, max(window.left - 1, 0), window.ends - now)
        if not window.left:
            raise Limited(bucket, window.ends - now, code)
        window.left -= 1


def _headers(bucket, limit, left, seconds):
    return {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(left),
        "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
        "X-RateLimit-Reset-After": f"{math.ceil(seconds * 1000) / 1000:.3f}",
    }
