"""One table and the office that posts it, with neither Discord nor a database behind them."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

from msgspec.structs import replace

from bot.delivery.courier import Courier
from bot.delivery.delivery import Delivery
from bot.delivery.reply import Reply
from bot.screens.hand import Aside, hand_screen
from bot.screens.table import table_screen
from bot.tables import lobby, play
from bot.tables.table import Table
from db.postings import StoredPosting
from db.values import Maker, Options, Player, Preferences, Seat
from tests.delivery.wire import FakeWire

ANA, BO = Player(1, 11, "Ana"), Player(2, 22, "Bo")


class Bench:
    """To the office it is also the open tables, the database and its session."""

    run_id = 1

    def __init__(self, game):
        self.now = asyncio.get_running_loop().time
        self.wire = FakeWire()
        self.stored = None
        self.office = self._office()
        self._interactions = count(1)
        table = Table(
            **{"id": 1, "server_id": 1, "channel_id": 1, "opened_at": 0, "language": "en"},
            game_name=game,
            secret=bytes(32),
            options=Options(20, {}),
            seats=(Seat(ANA), Seat(BO)),
        )
        self.table = lobby.start(table, self.now(), ANA.user_id, "1")

    def __contains__(self, table_id):
        return not self.table.ending

    @property
    def posting(self):
        return self.office.posting(self.table)

    @property
    def hand(self):
        return self.posting.hand(ANA.id)

    @property
    def kinds(self):
        return [request.kind for request in self.wire.requests]

    @property
    def is_current(self):
        """Whether there is one table and one hand, and both show the latest position."""
        shown = [list(self.wire.shown(private=private).values()) for private in (False, True)]
        return shown == [
            [table_screen(self.table.view())],
            [hand_screen(self.table.view(0), Aside())],
        ]

    def reply(self, clicked=None):
        id = next(self._interactions)
        self.wire.originals[str(id)] = clicked
        return Reply(self.wire, self.office.courier.tasks, id, str(id), clicked, self.now())

    def change(self, table):
        self.table = replace(table, revision=table.revision + 1)
        self.office.changed(self.table)

    def move(self):
        table = self.table
        if table.turn is None:
            self.change(play.next_deal(table, self.now()))
        else:
            move = table.game.easy(table.seen_by(table.turn))
            self.change(play.moved(table, self.now(), move, Maker.PERSON))

    async def rest(self, patience=600):
        await self.office.courier.tasks.finish(patience)

    async def kill(self):
        await self.rest(0)
        self.office = self._office()
        self.office.restore([(self.table, self.stored)])

    @asynccontextmanager
    async def transaction(self):
        yield self

    async def run(self, sql, *values):
        return []

    async def run_many(self, sql, rows):
        for *saved, id in rows:
            self.stored = StoredPosting(id, *saved) if saved else None

    def _office(self):
        async def preferences(user_id):
            return Preferences()

        return Delivery(Courier(self.wire, self.now), self, self, preferences)
