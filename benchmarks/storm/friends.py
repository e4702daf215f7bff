"""People who open lobbies, challenge, decline and remove each other, and play alone in between."""

import time

from benchmarks.storm.ledger import OpenTable
from benchmarks.storm.players import Player
from bot.tables.lobby import default_options
from db.values import ServerSettings
from engine.games import GAMES
from tests.loopback.interaction import Interaction

HOST_WAITS_SECONDS = 8
INVITED_AS = ("with", "with2", "with3")


class Friend(Player):
    _last_table = 0
    _lobby, _start_by = 0, 0.0

    def _act(self) -> Interaction | None:
        for table in self._in_channel():
            if table.number and self.person.id in table.seats:
                self._last_table = table.id
                return self._in_match(table)
            if not table.number and (act := self._in_lobby(table)):
                return act
        self._back_at = 0 if self._private() is None else self._back_at
        free = not (self._in_channel() or self._crowd.finishing)
        if (table := self._private()) and not (free and self.leads and self._chance(0.02)):
            return self._in_match(table)
        if free and self.leads:
            return self._alone(0.15) or self._open()
        return None if self._crowd.finishing else self._alone(0.002)

    def _private(self) -> OpenTable | None:
        tables = self._crowd.ledger.lately().tables
        return next((t for t in tables if not t.public and self.person.id in t.seats), None)

    def _alone(self, chance: float) -> Interaction | None:
        if self._does("solos asked for", chance):
            return self._slash("solo", deals=1, level=self._random.choice(["easy", "normal"]))
        if self._crowd.daily and self._does("daily deals asked for", chance / 2):
            return self._slash("daily")
        finished = self._crowd.ledger.attempt_of(self.person.id) if self._chance(chance) else None
        if finished and (share := self._press(finished, "share")):
            self._crowd.deeds["shares"] += 1
            return share
        return None

    def _open(self) -> Interaction:
        if self._chance(0.3) and (rematch := self._press(self._last_table, "rematch")):
            self._crowd.deeds["rematches"] += 1
            return rematch
        game, others = GAMES[self.party.game], self.party.people[1:]
        free = game.players(default_options(game, ServerSettings()).rules)[-1] - 1 - len(others)
        guests = others if others and self._does("challenges", 0.4) else []
        return self._slash(
            "start",
            deals=self._random.randint(1, self._crowd.most_deals),
            computers=self._random.randint(0, free),
            level=self._random.choice(["easy", "normal"]),
            clock=30,
            **dict(zip(INVITED_AS, guests, strict=False)),
        )

    def _in_lobby(self, table: OpenTable) -> Interaction | None:
        status = table.guests.get(self.person.id)
        if self.person.id in table.seats:
            return self._host(table) if self.person.id == next(iter(table.seats)) else None
        if status in ("declined", "removed") or (table.kind == "challenge" and not status):
            # Whoever was removed tries the door now and then.
            return self._press(table.id, "join") if self._chance(0.02) else None
        if status and self._does("declines", 0.15):
            return self._press(table.id, "decline")
        accept = self._press(table.id, "accept") if self._chance(0.5) else None
        return accept or self._press(table.id, "join") or self._slash("join")

    def _host(self, table: OpenTable) -> Interaction | None:
        if self._lobby != table.id:
            self._lobby, self._start_by = table.id, time.monotonic() + HOST_WAITS_SECONDS
        out = sum(status in ("declined", "removed") for status in table.guests.values())
        if len(table.seats) + out < len(self.party.people) and time.monotonic() < self._start_by:
            return None
        if select := self._crowd.sights.find(self.person, "eject", table.id):
            if not out and self._does("removals", 0.7):
                (first, *_) = select.message.selects[select.custom_id]["options"]
                return self.person.select(select.message, select.custom_id, [first["value"]])
        elif len(table.seats) > 1 and self._chance(0.2):
            return self._press(table.id, "options")
        return self._press(table.id, "start") or self._slash("table")
