"""One table and its delivery, with neither Discord nor a database behind them."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

from msgspec.structs import replace

from bot.delivery.delivery import Delivery
from bot.delivery.reply import TOKEN_SECONDS, Reply
from bot.delivery.requests import Token
from bot.delivery.sender import Sender
from bot.screens.hand import Aside, hand_screen
from bot.screens.look import Look
from bot.screens.table import table_screen
from bot.tables import lobby, play
from bot.tables.table import Table
from bot.tasks import monotonic
from db.postings import Shards, StoredPosting
from db.values import Maker, Options, Player, Preferences, Seat, ServerSettings
from tests.delivery.transport import FakeTransport

ANA, BO = Player(1, 11, "Ana"), Player(2, 22, "Bo")
SERVER = CHANNEL = 1


def dealt(game, id=1, channel_id=CHANNEL):
    table = Table(
        **{"id": id, "server_id": SERVER, "channel_id": channel_id, "opened_at": 0},
        language="en",
        game_name=game,
        kind_name="open",
        secret=bytes(32),
        options=Options(20, {}),
        seats=(Seat(ANA), Seat(BO)),
    )
    return lobby.deal_at_once(table, 0, "1")


def screens_of(table):
    """The public table, and Ana's hand."""
    return table_screen(table.view()), hand_screen(table.view(0), Aside())


class Bench:
    """To delivery it is also the open tables, the profiles, the database and its session."""

    run_id = 1

    def __init__(self, game):
        self.discord = FakeTransport()
        self.wall_clock_ahead = 1_000_000
        self.stored = None
        self.table = dealt(game)
        self.delivery = self._start()
        self._interactions = count(1)

    def __contains__(self, table_id):
        return table_id != self.table.id or not self.table.ending

    def now(self):
        return monotonic() + self.wall_clock_ahead

    @property
    def sender(self):
        return self.delivery.sender

    @property
    def kinds(self):
        return [request.kind for request in self.discord.requests]

    @property
    def public(self):
        return list(self.discord.shown(private=False).values())

    @property
    def is_current(self):
        """Whether there is one table and one hand, and both show the latest position."""
        table, hand = screens_of(self.table)
        return self.public == [table] and list(self.discord.shown(private=True).values()) == [hand]

    def newest(self, *, private):
        return max(self.discord.shown(private=private))

    def reply(self, clicked=None, *, selected=False, channel_id=CHANNEL, barrier=None):
        id = next(self._interactions)
        self.discord.originals[str(id)] = clicked
        token = Token(str(id), monotonic() + TOKEN_SECONDS, channel_id=channel_id, barrier=barrier)
        return Reply(self.sender, id, token, clicked, selected=selected)

    async def ask(self, *, private, clicked=None, table=None, **where):
        """Ana asks for her hand or the table: by a click on that message, or else anew."""
        reply, table, anew = self.reply(clicked, **where), table or self.table, clicked is None
        if private:
            await self.delivery.show_hand(table, ANA.id, Look(), Aside(), reply, anew=anew)
        else:
            await self.delivery.show_table(table, reply, anew=anew)

    async def click(self, *, private, **where):
        await self.ask(private=private, clicked=self.newest(private=private), **where)

    def change(self, table):
        self.table = replace(table, revision=table.revision + 1)
        self.delivery.changed(self.table)

    def move(self):
        table = self.table
        if table.turn is None:
            self.change(play.next_deal(table, self.now()))
        else:
            move = table.game.easy(table.view(table.turn).deal)
            self.change(play.moved(table, self.now(), move, Maker.PERSON))

    async def rest(self, patience=600):
        await self.sender.tasks.finish(patience)

    async def outlive_tokens(self):
        await asyncio.sleep(TOKEN_SECONDS)

    async def kill(self):
        await self.rest(0)
        self.delivery = self._start()
        self.delivery.restore([(self.table, self.stored)])

    async def preferences(self, user_id):
        return Preferences()

    async def settings(self, server_id):
        return ServerSettings()

    @asynccontextmanager
    async def transaction(self):
        yield self

    async def run(self, sql, *values):
        return []

    async def run_many(self, sql, rows):
        for *saved, id in rows:
            if id == self.table.id:
                self.stored = StoredPosting(id, *saved) if saved else None

    def _start(self):
        sender = Sender(self.discord)
        sender.open(Shards())
        return Delivery(sender, self, self, self)
