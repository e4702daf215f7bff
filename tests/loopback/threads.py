"""The routes that read a channel, and that make, change, join and delete threads."""

from tests.loopback.errors import Refusal, require, require_text
from tests.loopback.places import APPLICATION_ID, PRIVATE_THREAD, PUBLIC_THREAD, TEXT, Channel

ARCHIVE_MINUTES = (60, 1440, 4320, 10080)


class Threads:
    def __init__(self, server):
        self._server = server

    def read(self, request):
        return self._server.chat.enter(request).payload()

    def create(self, request):
        """A thread that starts from a message takes its id. Any other is private by default."""
        server, body = self._server, request.body
        parent = server.chat.enter(request)
        require_text(body.get("name"), 100, "a thread's name")
        minutes = body.get("auto_archive_duration") or ARCHIVE_MINUTES[0]
        require(minutes in ARCHIVE_MINUTES, f"a thread cannot archive after {minutes} minutes")
        if parent.type != TEXT:
            raise Refusal(50024)
        if "message" in request.params:
            thread_id, kind = server.chat.public(request).id, PUBLIC_THREAD
        else:
            thread_id, kind = server.snowflake(), body.get("type") or PRIVATE_THREAD
        may = parent.bot_permissions
        if not (may.create_public_threads if kind == PUBLIC_THREAD else may.create_private_threads):
            raise Refusal(50013)
        if thread_id in server.chat.channels:
            raise Refusal(160004)
        thread = Channel(thread_id, body["name"], parent.guild, parent, kind, may)
        thread.owner_id = APPLICATION_ID
        thread.members.add(APPLICATION_ID)
        return server.open(thread).payload()

    def edit(self, request):
        thread, body = self._thread(request), request.body
        manages = thread.bot_permissions.manage_threads
        reopens = body.get("archived") is False
        if thread.locked and not manages:
            raise Refusal(160005)
        if thread.archived and not reopens:
            raise Refusal(50083)
        if not (manages or thread.owner_id == APPLICATION_ID or (reopens and len(body) == 1)):
            raise Refusal(50013)
        require_text(body.get("name", thread.name), 100, "a thread's name")
        for key in body.keys() & {"name", "archived", "locked"}:
            setattr(thread, key, body[key])
        self._server.gateway.dispatch(thread.guild, "THREAD_UPDATE", thread.payload())
        return thread.payload()

    def add_member(self, request):
        thread, who = self._thread(request), request.params["member"]
        if thread.archived:
            raise Refusal(50083)
        thread.members.add(APPLICATION_ID if who == "@me" else int(who))

    def delete(self, request):
        thread = self._thread(request)
        if not thread.bot_permissions.manage_threads:
            raise Refusal(50013)
        self._server.delete_channel(thread)
        return thread.payload()

    def _thread(self, request):
        channel = self._server.chat.enter(request)
        if not channel.parent:
            raise Refusal(50024)
        return channel
