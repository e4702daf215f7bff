"""What came of a command or a click, for a test to await."""

import asyncio
import time

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE, CHOICES = 4, 5, 6, 7, 8


class Interaction:
    """Awaiting it gives itself, once it is answered or the time to answer has run out."""

    def __init__(self, interaction_id, person, channel, data):
        self.id = interaction_id
        self.person = person
        self.channel = channel
        self.data = data
        self.sent_at = time.monotonic()
        self.delivered = False  # whether a shard was connected to hear of it
        self.type = None  # the callback's type
        self.latency = None
        self.choices = None
        self.messages = {}  # by id, the last version of each that its token made or changed
        self._over = asyncio.Event()
        self._shown = asyncio.Event()
        self._last_shown = None

    def __repr__(self):
        return f"<Interaction by {self.person.name} of {self.data} answered with {self.type}>"

    def __await__(self):
        yield from self._over.wait().__await__()
        return self

    @property
    def answered(self):
        return self.type is not None

    async def reply(self, timeout=5):
        """The last message that its token made or changed, waiting past a deferral for one."""
        try:
            await asyncio.wait_for(self._shown.wait(), timeout)
        except TimeoutError:
            raise TimeoutError(f"No message in {timeout} s for {self}") from None
        return self._last_shown

    def show(self, message):
        self.messages[message.id] = message
        if not (message.loading or message.deleted):
            self._last_shown = message
            self._shown.set()

    def finish(self, callback_type=None):
        if callback_type:
            self.type, self.latency = callback_type, time.monotonic() - self.sent_at
        self._over.set()
