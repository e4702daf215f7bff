"""All of one table's messages, and what a restart must remember of them."""

from collections.abc import Awaitable, Callable
from typing import Protocol

import msgspec
from msgspec import Struct

from bot.delivery.copy import Copy
from bot.delivery.courier import Courier, Errand
from bot.delivery.hand import HandMessage
from bot.delivery.reminder import Reminder
from bot.delivery.table import TableMessage
from bot.delivery.wire import Token
from bot.screens.look import Look
from bot.tables.table import Table
from db.postings import StoredPosting
from db.values import Preferences

WORTH_BORROWING_SECONDS = 5 * 60


class _KeptHand(Struct):
    message_id: int | None
    token: Token
    look: Look


class _Kept(Struct, omit_defaults=True):
    message_id: int | None = None
    token: Token | None = None
    hands: dict[int, _KeptHand] = {}
    reminder_id: int | None = None
    reminded: int | None = None


class Office(Protocol):
    courier: Courier
    preferences: Callable[[int], Awaitable[Preferences]]

    def rested(self, posting: "Posting") -> None: ...

    def channel_gone(self, table: Table) -> None: ...


class Posting:
    def __init__(self, office: Office, table: Table) -> None:
        self.table = table
        self.shown = 0
        self.hands: dict[int, HandMessage] = {}
        """By player id."""
        self._office = office
        self.public = TableMessage(office.courier, self)
        self.reminder = Reminder(office.courier, self._latest, self.rested, office.preferences)

    @property
    def at_rest(self) -> bool:
        return all(errand.at_rest for errand in self._errands())

    @property
    def landmarks(self) -> tuple[int | None, ...]:
        """What must be stored at once: a restart without it would lose track of a message."""
        copies = (message.copy for message in (self.public, *self.hands.values()))
        return self.reminder.message_id, *(copy.id if copy else None for copy in copies)

    def show(self, table: Table) -> None:
        self.table = table
        if table.kind.public:
            self.public.touch()
        for hand in self.hands.values():
            if hand.token() or not hand.at_rest:
                hand.touch()
        if self.reminder.needed:
            self.reminder.touch()

    def hand(self, player_id: int) -> HandMessage:
        if player_id not in self.hands:
            self.hands[player_id] = HandMessage(
                self._office.courier, self._latest, self.rested, player_id
            )
        return self.hands[player_id]

    def live_hand(self, user_id: int) -> HandMessage | None:
        player = next(
            (s.player for s in self.table.seats if s.player and s.player.user_id == user_id), None
        )
        hand = self.hands.get(player.id) if player else None
        return hand if hand and hand.token() else None

    def rested(self) -> None:
        if self.at_rest and not self.public.shut_out:
            self.shown = self.table.revision
        self._office.rested(self)

    def borrow_token(self) -> Token | None:
        tokens = filter(None, (hand.token(WORTH_BORROWING_SECONDS) for hand in self.hands.values()))
        return max(tokens, key=lambda token: token.expires, default=None)

    def channel_gone(self) -> None:
        self._office.channel_gone(self.table)

    def stored(self) -> StoredPosting:
        named = {seat.player.id for seat in self.table.seats if seat.player and seat.player.user_id}
        hands = {
            player_id: _KeptHand(hand.copy.id, token, hand.look)
            for player_id, hand in self.hands.items()
            if hand.copy and (token := hand.token()) and player_id in named
        }
        reminder_id, message_id, *_ = self.landmarks
        kept = _Kept(message_id, self.public.token(), hands, reminder_id, self.reminder.number)
        return StoredPosting(self.table.id, self.shown, msgspec.json.encode(kept).decode())

    def restore(self, stored: StoredPosting) -> None:
        self.public.behind = self.table.kind.public
        try:
            kept = msgspec.json.decode(stored.messages, type=_Kept)
        except msgspec.DecodeError:
            return  # The table is then posted again.
        self.shown = stored.shown
        self.public.behind &= self.shown < self.table.revision or bool(self.table.ending)
        if kept.message_id or kept.token:
            self.public.copy = Copy(kept.message_id, kept.token)
        for player_id, kept_hand in kept.hands.items():
            hand = self.hand(player_id)
            hand.copy, hand.look = Copy(kept_hand.message_id, kept_hand.token), kept_hand.look
        self.reminder.message_id, self.reminder.number = kept.reminder_id, kept.reminded

    def _latest(self) -> Table:
        return self.table

    def _errands(self) -> list[Errand]:
        return [self.public, self.reminder, *self.hands.values()]
