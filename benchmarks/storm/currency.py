"""Every message that the bot can reach ends on the latest position."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from benchmarks.storm.ledger import Ledger
from bot.night.screens import table_result
from bot.screens import result
from bot.screens.hand import Aside, hand_screen, removed_screen
from bot.screens.parts import Screen
from bot.screens.table import table_screen
from bot.tables.kinds import NIGHT
from bot.tables.table import Table
from tests.loopback.components import walk
from tests.loopback.message import Message
from tests.loopback.places import Channel
from tests.loopback.reading import control, shows, substance, table_of
from tests.loopback.server import Loopback
from tests.loopback.traffic import Request

SHUT_OUT = (10003, 50001, 50013, 160005)
PICTURE_REFUSED = (50013, 400001)
TEXT_ONLY_SECONDS = 75
"""After a refused picture the bot sends a channel only text for a minute."""


class Currency:
    def __init__(self, server: Loopback, ledger: Ledger) -> None:
        self.checked = 0
        self.out_of_reach: set[int] = set()
        """Tables whose message was deleted or forbidden, and has not changed since."""
        self.hands: dict[int, Message] = {}
        """By person, a hand whose token is known to live."""
        result.BY_KIND[NIGHT.name] = table_result  # As in the bot, to draw the same screens.
        self._server = server
        self._refused_at: dict[int | None, float] = {}
        self._may_be_text: dict[int, bool] = {}
        self._ledger = ledger

    def saw(self, message: Message) -> None:
        if message.deleted:
            return
        refused_at = self._refused_at.get(message.channel.id, -math.inf)
        self._may_be_text[message.id] = time.monotonic() - refused_at < TEXT_ONLY_SECONDS
        if message.viewer_id and control(message, "refresh") and not control(message, "resign"):
            self.hands[message.viewer_id] = message
        elif not message.ephemeral and control(message, "rules", "record"):
            self.out_of_reach.discard(table_of(message))

    def heard(self, request: Request) -> None:
        if request.code:
            self.hands.pop(request.person_id, None)
        if request.code in PICTURE_REFUSED:
            self._refused_at[request.channel_id] = time.monotonic()
        channel = self._server.chat.channels.get(request.channel_id)
        if request.code in SHUT_OUT and channel:
            self.out_of_reach.update(self._tables_in(channel.parent or channel))

    def tables_to_check(self, channels: Iterable[Channel]) -> list[int]:
        in_view = (id for channel in channels for id in self._tables_in(channel))
        return sorted({*in_view, *map(table_of, self.hands.values())})

    def faults(self, tables: Sequence[Table]) -> Iterator[str]:
        self.checked = 0
        channels = self._server.chat.channels
        for table in tables:
            wanted = {
                user_id: (hand.channel, _hand(table, user_id))
                for user_id, hand in self.hands.items()
                # The result of a daily deal changes as others play, and is not edited for that.
                if table_of(hand) == table.id and not (table.ending and table.closes_at)
            }
            channel = channels.get(table.channel_id)
            if channel and table.id in self._tables_in(channel) - self.out_of_reach:
                wanted[None] = channel, table_screen(table.view())
            for viewer_id, (place, screen) in wanted.items():
                if place.id in channels:
                    self.checked += 1
                    if not any(self._shows(each, screen) for each in self._seen(place, viewer_id)):
                        whose = f"the hand of {viewer_id}" if viewer_id else "its message"
                        shown = (m for m in self._seen(place, viewer_id) if table_of(m) == table.id)
                        how = _difference(next(shown, None), screen)
                        yield f"table {table.id}: {whose} is behind position {table.number}: {how}"

    def _shows(self, message: Message, screen: Screen) -> bool:
        in_text = self._may_be_text[message.id] and not message.attachments
        return shows(message, replace(screen, attached=()) if in_text else screen)

    def _tables_in(self, channel: Channel) -> set[int]:
        """The open ones, and the newest."""
        tables, newest = self._ledger.lately().tables, self._ledger.newest(channel.id)
        found = {each.id for each in tables if each.public and each.channel_id == channel.id}
        return found | {newest.id} if newest else found

    def _seen(self, channel: Channel, viewer_id: int | None) -> Iterator[Message]:
        channel = channel.parent or channel
        for place in (channel, *reversed(self._server.threads(channel))):
            seen = reversed(self._server.chat.seen(place, viewer_id))
            yield from (each for each in seen if each.viewer_id == viewer_id)


def _hand(table: Table, user_id: int) -> Screen:
    if (guest := table.guest(user_id)) and table.has_removed(guest.player.id):
        return removed_screen()
    return hand_screen(table.view(table.seat_of(user_id)), Aside())


def _difference(message: Message | None, screen: Screen) -> str:
    if message is None:
        return "there is none"
    has, wanted = (
        {*"\n".join(substance(p)).splitlines()} for p in (message.parts, walk(screen.components))
    )
    return f"{message.id} has {sorted(has - wanted)} for {sorted(wanted - has)}"
