"""What goes wrong in Discord."""

import asyncio
import random
from collections import Counter
from collections.abc import Sequence

from benchmarks.storm.currency import Currency
from benchmarks.storm.outages import Outages
from benchmarks.storm.players import Party
from tests.loopback.reading import table_of
from tests.loopback.server import Loopback
from tests.loopback.traffic import Request

GUST_SECONDS = (0.1, 0.9)
CODES = (10008, 10015, 30046, 50001, 50013, 50027, 50083, 160005)
GUSTS = {
    "error codes": 20,
    "gateway drops": 3,
    "gateway reconnects": 2,
    "tables' messages deleted": 4,
    "expiries of every token": 1,
    "channels deleted": 0.5,
    "threads archived": 1,
    "threads deleted": 1,
    "uploads blocked": 0.3,
    "outages": 0.7,
}


class Weather:
    def __init__(
        self,
        server: Loopback,
        parties: Sequence[Party],
        currency: Currency,
        outages: Outages | None,
        seed: float,
    ) -> None:
        self.gusts: Counter[str] = Counter()
        self.deleted_channels: set[int] = set()
        self._server = server
        self._parties = parties
        self._currency = currency
        self._outages = outages
        self._random = random.Random(seed)

    def heard(self, request: Request) -> None:
        """A token that has once been refused stays dead."""
        if request.code in (10015, 50027):
            self._server.tokens.expire(request.params["token"])

    async def blow(self) -> None:
        faults = self._server.faults
        faults.rate_limit, faults.fail_before, faults.fail_after = 0.02, 0.01, 0.01
        faults.delay, faults.delay_seconds = 0.1, (0, 0.3)
        async with asyncio.TaskGroup() as group:
            while True:
                await asyncio.sleep(self._random.uniform(*GUST_SECONDS))
                (gust,) = self._random.choices(list(GUSTS), list(GUSTS.values()))
                self.gusts[gust] += 1
                if gust != "outages":
                    self._strike(gust, self._random.choice(self._parties))
                elif self._outages:
                    group.create_task(self._outages.strike())

    def _strike(self, gust: str, party: Party) -> None:
        server = self._server
        match gust:
            case "error codes":
                code = self._random.choice(CODES)
                server.faults.refuse(code, times=5 if code == 30046 else 1)
            case "gateway drops":
                server.gateway.drop()
            case "gateway reconnects":
                server.gateway.ask_to_reconnect()
            case "tables' messages deleted":
                for message in server.messages(party.channel)[-1:]:
                    self._currency.out_of_reach.add(table_of(message))
                    server.delete_message(message)
            case "expiries of every token":
                server.tokens.expire_all()
                self._currency.hands.clear()
            case "threads archived":
                for thread in server.threads(party.channel)[-1:]:
                    thread.archived = True
            case "threads deleted":
                for thread in server.threads(party.channel)[-1:]:
                    self._currency.out_of_reach.update(map(table_of, server.messages(thread)))
                    server.delete_channel(thread)
            case "uploads blocked":
                guild = party.channel.guild
                guild.uploads_blocked = True
                asyncio.get_running_loop().call_later(1, setattr, guild, "uploads_blocked", False)
            case "channels deleted":
                self.deleted_channels.add(party.channel.id)
                server.delete_channel(party.channel)
                party.channel = server.channel(party.channel.guild)
