"""The messages that stand in each channel, and the channel routes that change them."""

import time
from collections import OrderedDict, deque
from dataclasses import replace
from typing import NamedTuple

from tests.loopback.errors import Refusal, require, require_text
from tests.loopback.message import EPHEMERAL, LOADING, Message

# Memory stays bounded: past these, the message left unchanged for longest is forgotten.
PUBLIC_KEPT, EPHEMERAL_KEPT = 500, 50
NONCE_SECONDS = 300


class Notification(NamedTuple):
    """What a mention in a new message puts on a phone. A V2 message gives it no text."""

    user_id: int
    text: str
    message: Message
    at: float


class Chat:
    def __init__(self, snowflake, composer, changed):
        self.channels = {}
        self.notifications = deque(maxlen=10_000)
        self._snowflake = snowflake
        self._composer = composer
        self._changed = changed
        self._messages = {}
        self._shelves = {}  # channel id -> viewer id or None -> message ids, stalest first
        self._nonces = OrderedDict()

    def get(self, message_id):
        return self._messages.get(message_id)

    def seen(self, channel, viewer_id=None):
        shelves = self._shelves.get(channel.id, {})
        ids = {*shelves.get(None, ()), *shelves.get(viewer_id, ())}
        return [self._messages[each] for each in sorted(ids)]

    def channel(self, channel_id):
        if channel_id not in self.channels:
            raise Refusal(10003)
        return self.channels[channel_id]

    def find(self, channel_id, message_id):
        channel = self.channel(channel_id)
        message = self.get(message_id)
        if message is None or message.channel is not channel:
            raise Refusal(10008)
        return message

    def post(self, channel, body, uploads, viewer_id=None, interaction_id=None, loading=False):
        flags = (EPHEMERAL if viewer_id else 0) | (LOADING if loading else 0)
        message = Message(self._snowflake(), channel, viewer_id, interaction_id, flags)
        if not loading:
            message = self._composer.compose(message, body, uploads)
        if channel.archived and not viewer_id:
            if channel.locked:
                raise Refusal(160005)
            channel.archived = False
        if not viewer_id:
            channel.last_message_id = message.id
            self._notify(message)
        return self._shelve(message)

    def edit(self, message, body, uploads):
        if message.channel.archived and not message.ephemeral:
            raise Refusal(50083)
        message = self._composer.compose(message, body, uploads)
        return self._shelve(replace(message, edited_at=time.time()))

    def delete(self, message):
        message = replace(self._messages.pop(message.id), deleted=True)
        del self._shelves[message.channel.id][message.viewer_id][message.id]
        self._changed(message)
        return message

    def remove_channel(self, channel):
        del self.channels[channel.id]
        for shelf in self._shelves.pop(channel.id, {}).values():
            for message_id in shelf:
                del self._messages[message_id]

    def create_in_channel(self, request):
        channel, body = self.enter(request), request.body
        may = channel.bot_permissions
        if not (may.send_messages_in_threads if channel.parent else may.send_messages):
            raise Refusal(50013)
        require(not (body.get("flags") or 0) & EPHEMERAL, "only a token sends ephemeral messages")
        replied = body.get("message_reference") or {}
        if replied.get("fail_if_not_exists", bool(replied)):
            self.find(channel.id, int(replied["message_id"]))
        nonce = str(body.get("nonce") or "")
        require_text(nonce, 25, "a nonce", least=0)
        while self._nonces and next(iter(self._nonces.values()))[0] < request.at - NONCE_SECONDS:
            self._nonces.popitem(last=False)
        if body.get("enforce_nonce") and nonce in self._nonces:
            first = self.get(self._nonces[nonce][1])
            if first:
                return first.payload() | {"nonce": body["nonce"]}
        message = self.post(channel, body, request.uploads)
        if not nonce:
            return message.payload()
        self._nonces[nonce] = (request.at, message.id)
        return message.payload() | {"nonce": body["nonce"]}

    def edit_in_channel(self, request):
        return self.edit(self.public(request), request.body, request.uploads).payload()

    def delete_in_channel(self, request):
        self.delete(self.public(request))

    def enter(self, request):
        channel = self.channel(request.channel_id)
        if not channel.admits_bot:
            raise Refusal(50001)
        if request.uploads and not channel.bot_permissions.attach_files:
            raise Refusal(50013)
        return channel

    def public(self, request):
        message = self.find(self.enter(request).id, int(request.params["message"]))
        if message.ephemeral:
            raise Refusal(10008, "an ephemeral message can be reached only by token")
        return message

    def _notify(self, message):
        for user_id in message.mentions:
            if message.channel.parent:
                message.channel.members.add(user_id)
            note = Notification(user_id, message.content, message, time.monotonic())
            self.notifications.append(note)

    def _shelve(self, message):
        self._messages[message.id] = message
        shelf = self._shelves.setdefault(message.channel.id, {}).setdefault(message.viewer_id, {})
        shelf.pop(message.id, None)
        shelf[message.id] = None
        if len(shelf) > (EPHEMERAL_KEPT if message.ephemeral else PUBLIC_KEPT):
            stalest = next(iter(shelf))
            del shelf[stalest], self._messages[stalest]
        self._changed(message)
        return message
