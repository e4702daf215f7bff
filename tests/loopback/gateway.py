"""The gateway: sessions, shards, heartbeats and resuming, in plain JSON frames."""

import asyncio
import contextlib
import secrets
from collections import Counter, deque

import msgspec
from aiohttp import WSMsgType, web

from tests.loopback.places import APPLICATION_ID, BOT_USER, TOKEN

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
REPLAY_LIMIT = 2000
UNREAD_LIMIT = 50_000


def frame(op, data=None, event=None, sequence=None):
    return msgspec.json.encode({"op": op, "d": data, "t": event, "s": sequence})


class Link:
    """One connection, which sends its frames in order."""

    def __init__(self, socket, request):
        self.socket = socket
        self.transport = request.transport
        self.client = request.match_info["client"]
        self.outbox = asyncio.Queue()
        self.session = None

    def send(self, data):
        self.outbox.put_nowait(data)
        if self.outbox.qsize() > UNREAD_LIMIT:
            self.cut()

    def detach(self):
        if self.session and self.session.link is self:
            self.session.link = None

    def cut(self):
        self.detach()
        self.transport.abort()

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self.outbox.get(), WSMsgType.TEXT)


class Session:
    def __init__(self, link, shard, count):
        self.id = secrets.token_hex(16)
        self.client, self.shard, self.count = link.client, shard, count
        self.link = link
        self.sequence = 0
        self.recent = deque(maxlen=REPLAY_LIMIT)

    def dispatch(self, event, data):
        self.sequence += 1
        self.recent.append(frame(DISPATCH, data, event, self.sequence))
        if self.link:
            self.link.send(self.recent[-1])


class Gateway:
    def __init__(self, guilds, violation):
        self.url = None
        self.sessions = {}
        self.counts = Counter()  # of "identify" and "resume"
        self._guilds = guilds
        self._violation = violation
        self._links = set()
        self._clients = 0

    def new_client(self):
        """A name for the next process that starts."""
        self._clients += 1
        return f"process-{self._clients}"

    def connected(self, client=None):
        """The sessions that are connected, of one client or of all."""
        return [s for s in self.sessions.values() if s.link and client in (None, s.client)]

    def dispatch(self, guild, event, data):
        """Sends an event to each session of the guild's shard; true if one is connected."""
        sessions = [s for s in self.sessions.values() if guild.shard(s.count) == s.shard]
        for session in sessions:
            session.dispatch(event, data)
        return any(session.link for session in sessions)

    def drop(self, shard=None):
        """Cuts the connection without a word. The session can be resumed."""
        for link in self._links_of(shard):
            link.cut()

    def stall(self, shard=None):
        """Stops reading, as a dead connection does that nobody has noticed yet."""
        for link in self._links_of(shard):
            link.transport.pause_reading()

    def ask_to_reconnect(self, shard=None):
        for link in self._links_of(shard):
            link.send(frame(RECONNECT))
            link.detach()

    def invalidate(self, shard=None):
        """Ends the session: the bot must identify again, and what it misses is lost."""
        for link in self._links_of(shard):
            link.send(frame(INVALID, False))
            del self.sessions[link.session.id]

    def close(self):
        for link in self._links:
            link.cut()

    def _links_of(self, shard):
        return [session.link for session in self.connected() if shard in (None, session.shard)]

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        link = Link(socket, request)
        self._links.add(link)
        writer = asyncio.create_task(link.write())
        link.send(frame(HELLO, {"heartbeat_interval": 41_250}))
        try:
            while (message := await socket.receive()).type is WSMsgType.TEXT:
                if code := self._hear(link, msgspec.json.decode(message.data)):
                    await socket.close(code=code)
            said_goodbye = message.type is WSMsgType.CLOSE and message.data in (1000, 1001)
            if said_goodbye and link.session and link.session.link is link:
                self.sessions.pop(link.session.id, None)
        finally:
            writer.cancel()
            link.detach()
            self._links.discard(link)
        return socket

    def _hear(self, link, message):
        """Returns a close code if the connection is to end."""
        op, data = message["op"], message.get("d")
        if op == HEARTBEAT:
            link.send(frame(ACK))
        elif op in (IDENTIFY, RESUME):
            if data["token"] != TOKEN:
                return 4004
            return self._identify(link, data) if op == IDENTIFY else self._resume(link, data)
        return None

    def _identify(self, link, data):
        shard, count = data.get("shard") or (0, 1)
        if not 0 <= shard < count:
            self._violation(f"gateway: there is no shard {shard} of {count}")
            return 4010
        self.counts["identify"] += 1
        # A killed process leaves its sessions behind, and nobody will resume those.
        for old in list(self.sessions.values()):
            if not old.link and (old.shard == shard or old.count != count):
                del self.sessions[old.id]
        session = link.session = Session(link, shard, count)
        self.sessions[session.id] = session
        guilds = [g for g in self._guilds.values() if g.has_bot and g.shard(count) == shard]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": f"{self.url}/{link.client}",
            "shard": [shard, count],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload())
        return None

    def _resume(self, link, data):
        session = self.sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if missed < 0 or missed > len(session.recent):
            link.send(frame(INVALID, False))
            return
        self.counts["resume"] += 1
        if session.link:
            session.link.cut()
        session.link, link.session = link, session
        for event in list(session.recent)[len(session.recent) - missed :]:
            link.send(event)
        session.dispatch("RESUMED", {})
