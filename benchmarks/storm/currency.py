"""Every message that the bot can reach ends on the latest position."""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks.storm.ledger import Ledger
from bot.night.screens import table_result
from bot.screens import result
from bot.screens.hand import Aside, hand_screen
from bot.screens.table import table_screen
from bot.tables.kinds import NIGHT
from bot.tables.table import Table
from tests.loopback.message import Message
from tests.loopback.places import Channel
from tests.loopback.reading import control, shows, table_of
from tests.loopback.server import Loopback
from tests.loopback.traffic import Request

SHUT_OUT = (10003, 50001, 50013, 160005)


class Currency:
    def __init__(self, server: Loopback, ledger: Ledger) -> None:
        self.checked = 0
        self.out_of_reach: set[int] = set()
        """Tables whose message was deleted or forbidden, and has not changed since."""
        self.hands: dict[int, Message] = {}
        """By person, a hand whose token is known to live."""
        result.BY_KIND[NIGHT.name] = table_result  # As in the bot, to draw the same screens.
        self._server = server
        self._ledger = ledger

    def saw(self, message: Message) -> None:
        if message.deleted:
            return
        if message.viewer_id and control(message, "refresh") and not control(message, "resign"):
            self.hands[message.viewer_id] = message
        elif message.attachments and not message.ephemeral:
            self.out_of_reach.discard(table_of(message))

    def heard(self, request: Request) -> None:
        if request.code:
            self.hands.pop(request.person_id, None)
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
                user_id: (hand.channel, hand_screen(table.view(table.seat_of(user_id)), Aside()))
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
                    if not any(shows(each, screen) for each in self._seen(place, viewer_id)):
                        whose = f"the hand of {viewer_id}" if viewer_id else "its message"
                        yield f"table {table.id}: {whose} is behind position {table.number}"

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
