"""What the rest of the bot asks of delivery, and the registry of every table's messages."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.delivery.notices import Notice
from bot.delivery.pacer import Priority
from bot.delivery.placement import message_link
from bot.delivery.posting import Posting
from bot.delivery.reply import Reply
from bot.delivery.sender import Sender
from bot.logs import about
from bot.screens.hand import Aside
from bot.screens.look import Look
from bot.screens.parts import Screen
from bot.tables.ending import close
from bot.tables.profiles import Profiles
from bot.tables.refusals import Refusal
from bot.tables.service import Tables
from bot.tables.table import Table
from db import postings
from db.database import Database, StorageError
from db.postings import StoredPosting
from db.values import Ending

CLOSED_REMEMBERED = 50
SAVED_AT_ONCE = 100

log = logging.getLogger(__name__)


class Delivery:
    """Keeps every table's messages current, stores where they are, and posts notices."""

    def __init__(
        self, sender: Sender, database: Database, tables: Tables, profiles: Profiles
    ) -> None:
        self.sender = sender
        self.link_listeners: list[Callable[[Table], None]] = []
        """Each is told when the `link` to a table may have changed."""
        self._database = database
        self._tables = tables
        self._profiles = profiles
        self._postings: dict[int, Posting] = {}
        self._closed: LRUCache[int, Posting] = LRUCache(CLOSED_REMEMBERED)
        """An action can outlast its table, and must then show the end, not what it last saw."""
        self._threads: WeakValueDictionary[int, Posting] = WeakValueDictionary()
        self._unsaved: dict[int, Posting] = {}
        self._stored_ids: dict[int, tuple[int | None, ...]] = {}
        """The message ids of each posting that has a row."""
        self._urgent: set[int] = set()
        self._saving = asyncio.Lock()

    def __len__(self) -> int:
        return len(self._postings)

    def changed(self, table: Table) -> None:
        """Show a table's new state on all its messages."""
        self._stored_ids.setdefault(table.id, ())
        self._posting(table).show(table)

    async def show_table(self, table: Table, reply: Reply, *, anew: bool) -> None:
        """Answer with the public table: as a new message, or in the one that was clicked."""
        posting = self._posting(table)
        posting.note_click()
        await posting.placement.answer(reply, anew=anew)

    async def show_hand(
        self, table: Table, player_id: int, look: Look, aside: Aside, reply: Reply, *, anew: bool
    ) -> None:
        """Answer with a player's hand: as a new message, or in the one that was clicked."""
        posting = self._posting(table)
        hand = posting.hand(player_id)
        hand.look, hand.aside = look, aside
        posting.note_click()
        await (hand.send if anew else hand.update)(reply)

    async def notify(
        self,
        key: str,
        server_id: int,
        channel_id: int,
        render: Callable[[], Screen | None],
        priority: Priority,
    ) -> int | None:
        """Post a message once as the bot, and return its id; None if it was dropped or refused.

        `render` is called again when its turn comes, and drops it by giving None. Call this from
        a stored job, so that a kill runs it again: Discord then knows the message by its `key`.
        """
        ended = asyncio.Event()
        notice = Notice(
            *(self.sender, about(server_id), render, ended.set),
            key=key,
            channel_id=channel_id,
            priority=priority,
        )
        notice.touch()
        try:
            await ended.wait()
        finally:
            notice.done = True
        return notice.message_id

    def has_live_hand(self, table: Table, user_id: int) -> bool:
        posting = self._postings.get(table.id)
        return bool(posting and posting.live_hand(posting.table.seat_of(user_id)))

    def link(self, table: Table) -> str:
        """A link to the table's public message."""
        posting = self._postings.get(table.id) or self._closed.get(table.id)
        if posting is None:
            return message_link(table.server_id, table.channel_id, None)
        return posting.placement.link

    def table_in_thread(self, thread_id: int) -> Table | None:
        """The open table whose own thread this is."""
        posting = self._threads.get(thread_id)
        in_it = posting and posting.placement.thread_id == thread_id and not posting.table.ending
        return posting.table if posting and in_it else None

    def thread_gone(self, thread_id: int) -> None:
        if posting := self._threads.pop(thread_id, None):
            posting.placement.lose_thread()

    @property
    def failing_since(self) -> float | None:
        return self.sender.failing_since

    def is_hidden(self, table_id: int) -> bool:
        """Whether the table's position is still on its way to someone who must act on it."""
        return table_id in self._postings and self._postings[table_id].is_hidden

    def hidden_for(self, table_id: int) -> float:
        """The seconds for which that has been so in this run, ordinary latency included."""
        return self._postings[table_id].hidden_for if table_id in self._postings else 0

    def take_refusal(self, table: Table) -> int | None:
        """The code with which Discord refuses the public table, which is then tried again."""
        posting = self._postings.get(table.id) or self._closed.get(table.id)
        codes = [each.take_refusal() for each in posting.placement.messages] if posting else []
        return next(filter(None, codes), None)

    def restyle(self, user_id: int, look: Look) -> None:
        for posting in list(self._postings.values()):
            if hand := posting.live_hand(posting.table.seat_of(user_id)):
                hand.look = look
                hand.touch()

    def channel_gone(self, table: Table) -> None:
        self.sender.tasks.start(self._close(table))

    def restore(self, loaded: Iterable[tuple[Table, StoredPosting]]) -> None:
        """Take up the messages of the tables that a starting bot has loaded."""
        for table, stored in loaded:
            posting = self._posting(table)
            posting.restore(stored, self._tables.now())
            self._stored_ids[table.id] = posting.message_ids
            self._note_thread(posting)
            posting.catch_up()

    async def save(self) -> None:
        """Store the postings that have changed, in batches between which clicks are answered."""
        ids = list(self._unsaved)
        for first in range(0, len(ids), SAVED_AT_ONCE):
            async with self._saving:
                if not await self._store(ids[first : first + SAVED_AT_ONCE]):
                    return

    async def _save_urgent(self) -> None:
        async with self._saving:
            ids, self._urgent = self._urgent, set()
            await self._store(ids)

    async def _store(self, ids: Iterable[int]) -> bool:
        """Whether it went through. If not, they are left for the next `save`."""
        batch = {id: self._unsaved.pop(id) for id in ids if id in self._unsaved}
        if not batch:
            return True
        now = self._tables.now()
        live = [posting.stored(now) for id, posting in batch.items() if id in self._postings]
        done = [id for id in batch if id not in self._postings]
        try:
            async with self._database.transaction() as session:
                if live:
                    await postings.save(session, live)
                if done:
                    await postings.drop(session, done)
        except StorageError as error:
            self._unsaved = batch | self._unsaved
            log.warning("could not note where the tables' messages are: %s", error)
            return False
        return True

    def _posting(self, table: Table) -> Posting:
        if table.id not in self._postings:
            posting = self._closed.pop(table.id, None) or Posting(
                self.sender, table, self._profiles, self._note_change
            )
            if table.ending:  # It may have been read anew, without someone who has been erased.
                posting.table = posting.placement.table = table
            self._postings[table.id] = posting
        return self._postings[table.id]

    def _note_change(self, posting: Posting) -> None:
        """Store a posting in good time, and let go of it once its table's end has been shown."""
        id = posting.table.id
        if self._postings.get(id) is not posting:
            return
        if id in self._tables and posting.placement.channel_gone:
            self.channel_gone(posting.table)
        self._note_thread(posting)
        has_row = id in self._stored_ids
        if has_row:
            self._unsaved[id] = posting
        if id not in self._tables and posting.idle:
            self._closed[id] = self._postings.pop(id)
            if self._stored_ids.pop(id, None) is not None:
                self._save_soon(id)
        elif has_row and any(ids := posting.message_ids) and ids != self._stored_ids[id]:
            self._stored_ids[id] = ids
            self._save_soon(id)
            for listener in self.link_listeners:
                listener(posting.table)

    def _note_thread(self, posting: Posting) -> None:
        if thread_id := posting.placement.thread_id:
            self._threads[thread_id] = posting

    def _save_soon(self, id: int) -> None:
        """All that gather while one write is on its way share the next."""
        if not self._urgent:
            self.sender.tasks.start(self._save_urgent())
        self._urgent.add(id)

    async def _close(self, table: Table) -> None:
        # If this fails, the table's own clock closes it in the end.
        with suppress(Refusal, StorageError):
            await self._tables.apply(table.id, lambda t, now: close(t, now, Ending.CHANNEL_GONE))
