"""People who hold game nights, and each night's standings worked out afresh from its moves."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from benchmarks.storm.ledger import Ledger, LiveNight, OpenTable
from benchmarks.storm.players import Player
from bot.tables.table import Table
from db.values import Ending
from engine.match import merit
from tests.loopback.interaction import Interaction
from tests.loopback.message import Message
from tests.loopback.reading import table_of

FEWEST = 4
ORGANISER_WAITS_SECONDS = 8
_FIGURES = tuple[Fraction, Fraction, float]


class NightOwl(Player):
    _night, _start_by = 0, 0.0

    def _act(self) -> Interaction | None:
        seated = [table for table in self._in_channel() if self.person.id in table.seats]
        if seated:
            return self._in_match(seated[-1])
        self._back_at = 0
        if night := self._live_night():
            return self._waiting(night)
        if self.leads and not self._crowd.finishing:
            rounds = self._random.randint(1, self._crowd.most_rounds)
            return self._slash("night", rounds=rounds, deals=1, clock=30)
        return None

    def _live_night(self) -> LiveNight | None:
        nights = self._crowd.ledger.lately().nights
        return next((each for each in nights if each.channel_id == self.party.channel.id), None)

    def _waiting(self, night: LiveNight) -> Interaction | None:
        if self.person.id not in night.attending:
            if not self._chance(0.3 if night.signing_up else 0.02):
                return None
            return self._press(night.id, "night-join") or self._slash("night")
        if not night.signing_up:
            if self._does("standings asked for", 0.005):
                return self._press(night.id, "night-standings")
            return self._press(night.id, "night-leave") if self._chance(0.01) else None
        if self._night != night.id:
            self._night, self._start_by = night.id, time.monotonic() + ORGANISER_WAITS_SECONDS
        late = time.monotonic() > self._start_by
        # Whoever typed `night` just as the last one ended is its organiser, so anyone may try.
        tries = self.leads or (late and self._chance(0.05))
        if tries and len(night.attending) >= (FEWEST if late else len(self.party.people)):
            if self._does("double clicks", 0.3):
                self._press(night.id, "night-start")
            return self._press(night.id, "night-start") or self._slash("night")
        return None

    def _ask_for_hand(self, table: OpenTable) -> Interaction:
        night = self._live_night()
        by_mention = self._press(night.id, "night-hand") if night and self._chance(0.7) else None
        return by_mention or super()._ask_for_hand(table)


class Nights:
    """This shares no code with the bot's scoring."""

    def __init__(self, ledger: Ledger) -> None:
        self.checked = 0
        self.podiums: defaultdict[int, dict[int, str]] = defaultdict(dict)
        """By night and message, the line that announced a champion."""
        self._ledger = ledger

    def saw(self, message: Message) -> None:
        for line in message.text.splitlines() if not message.ephemeral else ():
            if "is the champion" in line:
                self.podiums[table_of(message)][message.id] = line

    def faults(self, tables: Sequence[Table]) -> Iterator[str]:
        self.checked = 0
        unclaimed = {table.id: table for table in tables if table.kind_name == "night"}
        for night_id, stage, round in self._ledger.rows("SELECT id, stage, round FROM nights"):
            sql = "SELECT DISTINCT round, match_id FROM night_seats WHERE night_id = ?"
            own = [(number, unclaimed.pop(id)) for number, id in self._ledger.rows(sql, night_id)]
            found = [*_seating_faults(own, round)]
            if stage == "finished":
                self.checked += 1
                found += self._standing_faults(night_id, [table for _, table in own])
            elif stage not in ("cancelled", "too_few"):
                found.append(f"it is still at its {stage}")
            yield from (f"night {night_id}: {fault}" for fault in found)
        yield from (f"table {id} is a night's, and in none" for id in unclaimed)

    def _standing_faults(self, night_id: int, tables: Sequence[Table]) -> Iterator[str]:
        figures = _figures(tables)
        ranks = {
            id: 1 + sum(other > own for other in figures.values()) for id, own in figures.items()
        }
        if not any(points for points, *_ in figures.values()) or {*ranks.values()} == {1}:
            ranks = {}  # Nothing sets anyone apart.
        sql = "SELECT player_id, place FROM night_entries WHERE night_id = ? AND place IS NOT NULL"
        if (stored := dict(self._ledger.rows(sql, night_id))) != ranks:
            yield f"its places are {stored}, and the moves give {ranks}"
        names = {s.player.id: s.player.name for table in tables for s in table.seats if s.player}
        for line in self.podiums[night_id].values():
            if {id for id, name in names.items() if name in line} != {
                id for id, rank in ranks.items() if rank == 1
            }:
                yield f"it announced {line!r}, and the moves give {ranks}"


def _seating_faults(tables: Sequence[tuple[int, Table]], rounds: int) -> Iterator[str]:
    if (seated := sorted({number for number, _ in tables})) != list(range(1, rounds + 1)):
        yield f"it reached round {rounds}, and seated rounds {seated}"
    sittings = Counter((n, seat.player.id) for n, table in tables for seat in table.seats)
    yield from (f"{id} sat twice in round {n}" for (n, id), times in sittings.items() if times > 1)


def _figures(tables: Sequence[Table]) -> dict[int, _FIGURES]:
    """By player: their points, their opponents' mean points, and their score with the cards."""
    points: defaultdict[int, Fraction] = defaultdict(Fraction)
    cards: Counter[int] = Counter()
    met = defaultdict(list)
    for table in tables:
        ids = [seat.player.id for seat in table.seats]
        merits = [merit(table.game, total) for total in table.started_match().totals]
        # Only a match that was played out is decided by the cards.
        standing = merits if table.ending is Ending.PLAYED_OUT else [0] * len(ids)
        for seat, id in enumerate(ids):
            others = [other for other in range(len(ids)) if other != seat]
            halves = sum(
                2 if other not in table.present else _halves(standing[seat], standing[other])
                for other in others
            )
            points[id] += Fraction(halves if seat in table.present else 0, 2 * len(others))
            cards[id] += merits[seat]
            met[id] += [ids[other] for other in others]
    return {
        id: (points[id], sum(points[o] for o in met[id]) / len(met[id]), cards[id]) for id in met
    }


def _halves(own: float, other: float) -> int:
    return 2 if own > other else int(own == other)
