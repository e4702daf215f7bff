"""Every table's posting: told of each change, stored now and then, and taken up after a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from cachetools import LRUCache

from bot.delivery.courier import Courier
from bot.delivery.posting import Posting
from bot.delivery.reply import Reply
from bot.screens.hand import Aside
from bot.screens.look import Look
from bot.tables.ending import close
from bot.tables.refusals import Refusal
from bot.tables.service import Tables
from bot.tables.table import Table
from db import postings
from db.database import Database, StorageError
from db.postings import StoredPosting
from db.values import Ending, Preferences

CATCH_UP_PAUSE_SECONDS = 0.2
CLOSED_REMEMBERED = 50

log = logging.getLogger(__name__)


class Delivery:
    """Keeps every table's messages current."""

    def __init__(
        self,
        courier: Courier,
        database: Database,
        tables: Tables,
        preferences: Callable[[int], Awaitable[Preferences]],
    ) -> None:
        self.courier = courier
        self.preferences = preferences
        self._database = database
        self._tables = tables
        self._postings: dict[int, Posting] = {}
        self._closed: LRUCache[int, Posting] = LRUCache(CLOSED_REMEMBERED)
        """An action can outlast its table, and must then show the end, not what it last saw."""
        self._unsaved: dict[int, Posting] = {}
        self._landmarks: dict[int, object] = {}
        self._urgent: set[int] = set()
        self._saving = asyncio.Lock()

    def __len__(self) -> int:
        return len(self._postings)

    def posting(self, table: Table) -> Posting:
        if table.id not in self._postings:
            posting = self._closed.pop(table.id, None) or Posting(self, table)
            posting.table = table if table.ending else posting.table
            self._postings[table.id] = posting
        return self._postings[table.id]

    def changed(self, table: Table) -> None:
        self.posting(table).show(table)

    async def show_table(self, table: Table, reply: Reply, *, anew: bool) -> None:
        """Answer with the public table: as a new message, or in the one that was clicked."""
        public = self.posting(table).public
        await (public.send if anew else public.update)(reply)

    async def show_hand(
        self, table: Table, player_id: int, look: Look, aside: Aside, reply: Reply, *, anew: bool
    ) -> None:
        """Answer with a player's hand: as a new message, or in the one that was clicked."""
        hand = self.posting(table).hand(player_id)
        hand.look, hand.aside = look, aside
        await (hand.send if anew else hand.update)(reply)

    def has_live_hand(self, table: Table, user_id: int) -> bool:
        posting = self._postings.get(table.id)
        return bool(posting and posting.live_hand(user_id))

    def message_id(self, table: Table) -> int | None:
        posting = self._postings.get(table.id)
        return posting.public.copy.id if posting and posting.public.copy else None

    def take_refusal(self, table: Table) -> int | None:
        """The code with which Discord refuses the public table, which is then tried again."""
        posting = self._postings.get(table.id) or self._closed.get(table.id)
        if posting is None or (code := posting.public.shut_out) is None:
            return None
        self.posting(table).public.let_in()
        return code

    def restyle(self, user_id: int, look: Look) -> None:
        for posting in list(self._postings.values()):
            if hand := posting.live_hand(user_id):
                hand.look = look
                hand.touch()

    def restore(self, loaded: Iterable[tuple[Table, StoredPosting]]) -> None:
        behind = []
        for table, stored in loaded:
            posting = self.posting(table)
            posting.restore(stored)
            self._landmarks[table.id] = posting.landmarks
            if not posting.at_rest:
                behind.append(posting)
        self.courier.tasks.start(self._catch_up(behind))

    def rested(self, posting: Posting) -> None:
        id = posting.table.id
        if self._postings.get(id) is not posting:
            return
        self._unsaved[id] = posting
        if id not in self._tables and posting.at_rest:
            self._closed[id] = self._postings.pop(id)
            if self._landmarks.pop(id, None):
                self._save_soon(id)
        elif id in self._tables and self._landmarks.get(id) != posting.landmarks:
            self._landmarks[id] = posting.landmarks
            self._save_soon(id)

    def channel_gone(self, table: Table) -> None:
        self.courier.tasks.start(self._close(table))

    async def save(self, *, urgent_only: bool = False) -> None:
        """Store the postings that have changed, with the time that we were up."""
        async with self._saving:
            wanted, self._urgent = list(self._urgent if urgent_only else self._unsaved), set()
            batch = {id: self._unsaved.pop(id) for id in wanted if id in self._unsaved}
            if urgent_only and not batch:
                return
            live = [posting.stored() for id, posting in batch.items() if id in self._postings]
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

    def _save_soon(self, id: int) -> None:
        """All that gather while one write is on its way share the next."""
        if not self._urgent:
            self.courier.tasks.start(self.save(urgent_only=True))
        self._urgent.add(id)

    async def _catch_up(self, behind: list[Posting]) -> None:
        """One at a time, so that a restart sends no burst of edits."""
        for number, posting in enumerate(behind):
            if number:
                await asyncio.sleep(CATCH_UP_PAUSE_SECONDS)
            if self._postings.get(posting.table.id) is posting:
                posting.show(posting.table)

    async def _close(self, table: Table) -> None:
        # If this fails, the table's own clock closes it in the end.
        with suppress(Refusal, StorageError):
            await self._tables.apply(table.id, lambda t, now: close(t, now, Ending.CHANNEL_GONE))
