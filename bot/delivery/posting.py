"""All of one table's messages, and what a restart must remember of them."""

from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.delivery.closing import Closing
from bot.delivery.messages import LiveMessage, PrivateMessage, SentMessage
from bot.delivery.notices import Reminder
from bot.delivery.pacer import Priority
from bot.delivery.placement import Placement
from bot.delivery.reconciler import State
from bot.delivery.requests import Token
from bot.delivery.sender import Sender
from bot.logs import about
from bot.screens.hand import Aside, hand_screen, removed_screen
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from bot.tables.profiles import Profiles
from bot.tables.table import Table
from bot.tasks import monotonic
from db.database import as_json
from db.postings import StoredPosting

ACTIVE_SECONDS = 15
"""For this long after a click, a table's edits go ahead of those that only a clock has caused."""


class _StoredHand(Struct):
    message_id: int | None
    token: Token
    look: Look


class _StoredMessages(Struct, omit_defaults=True):
    """The JSON of `postings.messages`. Its tokens expire by the wall clock."""

    message_id: int | None = None
    token: Token | None = None
    hands: dict[int, _StoredHand] = {}
    reminder_id: int | None = None
    reminded: int | None = None
    line_id: int | None = None
    thread_id: int | None = None
    result_line_id: int | None = None


class HandMessage(PrivateMessage):
    """One player's hand, drawn for their eyes."""

    def __init__(self, posting: "Posting", player_id: int) -> None:
        def render() -> Screen:
            table = posting.table
            with looking(self.look):
                if table.has_removed(player_id):
                    return removed_screen()
                return hand_screen(table.view(table.seat_of_player(player_id)), self.aside)

        super().__init__(posting.sender, posting.where, render, posting.take_stock)
        self.look = Look()
        self.aside = Aside()


class Posting:
    """A table's public message, its hands and its reminder."""

    def __init__(
        self,
        sender: Sender,
        table: Table,
        profiles: Profiles,
        on_change: Callable[["Posting"], None],
    ) -> None:
        self.sender = sender
        self.table = table
        self.where = about(table.server_id, table.id)
        self.shown = 0
        """The latest revision known to be on all of its messages."""
        self.hands: dict[int, HandMessage] = {}
        """By player id."""
        self.placement = Placement(sender, table, profiles, self._hands_tokens, self.take_stock)
        self.reminder = Reminder(sender, table, profiles, self.take_stock)
        self.closing = Closing(self.placement, profiles, self.take_stock)
        self._on_change = on_change
        self._active_until = 0.0
        self._seen_number: int | None = None
        self._hidden_since: float | None = None
        self._hidden_before = 0.0

    @property
    def idle(self) -> bool:
        others = (self.reminder, self.closing, *self.hands.values())
        return self.placement.settled and all(each.idle for each in others)

    @property
    def message_ids(self) -> tuple[int | None, ...]:
        """These are stored at once: a restart without one would lose track of its message."""
        notices = self.reminder.message_id, self.closing.line_id, self.placement.thread_id
        return *notices, *(message.message_id for message in self._messages())

    @property
    def is_hidden(self) -> bool:
        """Whether the position is still on its way to someone who must act on it."""
        return self._hidden_since is not None

    @property
    def hidden_for(self) -> float:
        """The seconds for which that has been so, all positions together."""
        since = self._hidden_since
        return self._hidden_before + (0 if since is None else monotonic() - since)

    def show(self, table: Table) -> None:
        """Bring every message to this state of the table."""
        self.table = table
        self._set_priority()
        self.placement.follow(table)
        self.closing.follow(table)
        for hand in self.hands.values():
            if hand.token() or not hand.idle:
                hand.touch()
        self.reminder.follow(table)
        self.take_stock()

    def note_click(self) -> None:
        self._active_until = monotonic() + ACTIVE_SECONDS
        self._set_priority()

    def hand(self, player_id: int) -> HandMessage:
        if player_id not in self.hands:
            self.hands[player_id] = HandMessage(self, player_id)
        return self.hands[player_id]

    def live_hand(self, seat: int | None) -> HandMessage | None:
        """The seat's hand, if it can still be edited."""
        player = None if seat is None else self.table.seats[seat].player
        hand = self.hands.get(player.id) if player else None
        return hand if hand and hand.token() else None

    def take_stock(self) -> None:
        """Note how far the messages have come, and start whatever waited for that."""
        self.reminder.move_to(self.placement.channel_id)
        self.closing.resume()
        if self.idle and all(each.state is State.CURRENT for each in self.placement.messages):
            self.shown = self.table.revision
        if self._seen_number != self.table.number and self._reached_its_players():
            self._seen_number = self.table.number
        if self._seen_number == self.table.number:
            self._hidden_before, self._hidden_since = self.hidden_for, None
        elif self._hidden_since is None:
            self._hidden_since = monotonic()
        self._on_change(self)

    def stored(self, now: float) -> StoredPosting:
        def by_the_wall(token: Token) -> Token:
            return replace(token, expires=token.expires - monotonic() + now)

        named = {seat.player.id for seat in self.table.seats if seat.player and seat.player.user_id}
        public, line = self.placement.message, self.placement.line
        token = public.token()
        messages = _StoredMessages(
            message_id=public.message_id,
            token=token and by_the_wall(token),
            hands={
                player_id: _StoredHand(hand.message_id, by_the_wall(own), hand.look)
                for player_id, hand in self.hands.items()
                if player_id in named and (own := hand.token())
            },
            reminder_id=self.reminder.message_id,
            reminded=self.reminder.number,
            line_id=line.message_id if line else None,
            thread_id=self.placement.thread_id,
            result_line_id=self.closing.line_id,
        )
        return StoredPosting(self.table.id, self.shown, as_json(messages))

    def restore(self, stored: StoredPosting, now: float) -> None:
        """Take up an earlier run's messages."""

        def by_the_loop(token: Token) -> Token:
            channel_id = token.channel_id or self.table.channel_id
            return replace(token, expires=token.expires - now + monotonic(), channel_id=channel_id)

        try:
            messages = msgspec.json.decode(stored.messages, type=_StoredMessages)
            self.shown = stored.shown
        except msgspec.DecodeError:
            messages = _StoredMessages()  # The table is then posted again.
        token = messages.token and by_the_loop(messages.token)
        self.placement.restore(messages.message_id, token, messages.line_id, messages.thread_id)
        self.reminder.channel_id = self.placement.channel_id
        self.closing.line_id = messages.result_line_id
        for player_id, kept in messages.hands.items():
            hand = self.hand(player_id)
            hand.sent, hand.look = SentMessage(kept.message_id, by_the_loop(kept.token)), kept.look
        self.reminder.message_id, self.reminder.number = messages.reminder_id, messages.reminded

    def catch_up(self) -> None:
        """Send what the earlier run left unsent, and nothing if it had shown everything."""
        if self.shown < self.table.revision or self.table.ending:
            self.show(self.table)
        else:
            self._seen_number = self.table.number
            self.reminder.follow(self.table)

    def _reached_its_players(self) -> bool:
        """A message that is out of reach for good is idle, and so holds nothing up."""
        table = self.table
        acting = table.present if table.turn is None else [table.turn]
        seats = [seat for seat in acting if table.seats[seat].player]
        hands = map(self.live_hand, seats)
        return all(hand.idle if hand else self.placement.settled for hand in hands)

    def _set_priority(self) -> None:
        priority = Priority.ACTIVE if monotonic() < self._active_until else Priority.EDIT
        for message in self._messages():
            message.priority = priority

    def _hands_tokens(self) -> list[Token]:
        return [token for hand in self.hands.values() if (token := hand.token())]

    def _messages(self) -> list[LiveMessage]:
        return [*self.placement.messages, *self.hands.values()]
