"""Every message that the bot can reach ends on the latest position."""

from collections.abc import Iterator, Sequence

from benchmarks.storm.ledger import Ledger
from bot.screens.hand import Aside, hand_screen
from bot.screens.table import table_screen
from bot.tables.table import Table
from tests.loopback.message import Message
from tests.loopback.reading import control, shows, table_of
from tests.loopback.server import Loopback
from tests.loopback.traffic import Request

SHUT_OUT = (10003, 50001, 50013, 160005)


class Currency:
    def __init__(self, server: Loopback, ledger: Ledger) -> None:
        self.checked = 0
        self.out_of_reach: set[int] = set()
        """Tables whose message was deleted or forbidden, and has not changed since."""
        self.hands: dict[int, int] = {}
        """By person, the table of a hand whose token is known to live."""
        self._server = server
        self._ledger = ledger

    def saw(self, message: Message) -> None:
        table_id = table_of(message)
        if message.deleted:
            return
        if message.viewer_id and control(message, "refresh"):
            self.hands[message.viewer_id] = table_id
        elif not (message.ephemeral or message.mentions):
            self.out_of_reach.discard(table_id)

    def heard(self, request: Request) -> None:
        if request.code:
            self.hands.pop(request.person_id, None)
        if request.code in SHUT_OUT and (table := self._ledger.newest(request.channel_id)):
            self.out_of_reach.add(table.id)

    def faults(self, tables: Sequence[Table]) -> Iterator[str]:
        self.checked = 0
        for table in tables:
            channel = self._server.chat.channels.get(table.channel_id)
            wanted = {
                user_id: hand_screen(table.view(table.seat_of(user_id)), Aside())
                for user_id, table_id in self.hands.items()
                if table_id == table.id
            }
            if table.id not in self.out_of_reach:
                wanted[None] = table_screen(table.view())
            for viewer_id, screen in wanted.items() if channel else ():
                self.checked += 1
                seen = reversed(self._server.chat.seen(channel, viewer_id))
                if not any(each.viewer_id == viewer_id and shows(each, screen) for each in seen):
                    whose = f"the hand of {viewer_id}" if viewer_id else "its message"
                    yield f"table {table.id}: {whose} is behind position {table.number}"
