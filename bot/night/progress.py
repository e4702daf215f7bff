"""A night's life as pure functions, each from one state to the next or to a refusal."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import Any

from msgspec.structs import replace

from bot.night import reading, seating
from bot.night.reading import FEWEST, MOST
from bot.tables.view import MINUTE, TableView
from db.nights import Attendance, Entry, Night, NightStage, Sitting
from db.values import Player
from engine.game import most_players
from engine.games import GAMES

ROUNDS, DEALS, CLOCK = 3, 3, 90
"""The defaults. A deal of either game has about 18 moves, so these make about half an hour."""
MOST_ROUNDS, MOST_MINUTES_AHEAD = 10, 7 * 24 * 60
CLOCKS = (30, 90, 5 * MINUTE)
SIGN_UP_SECONDS = 180 * MINUTE
ORGANISER_STARTS_FOR = 15 * MINUTE
"""After this, anyone who has signed up may start a night that has no time set."""
BREAK_SECONDS = 30
MOST_WAITS = 20
"""How many breaks in a row a round waits for players who sit at other tables."""


class NightReason(Enum):
    """The reason why a night says no."""

    OVER = auto()
    TOO_FEW = auto()
    FULL = auto()
    LAST_ROUND = auto()
    REMOVED = auto()
    NOT_ORGANISER = auto()
    ORGANISER_STARTS = auto()
    NOT_IN_THE_NIGHT = auto()


class NightRefusal(Exception):
    """A request that a night cannot grant. `figure` is a number or a time that its words quote."""

    def __init__(self, why: NightReason, figure: float = 0) -> None:
        super().__init__(why)
        self.why = why
        self.figure = figure


def join(night: Night, player: Player) -> Night:
    """Count a person in from the next round."""
    check_live(night)
    user_id = player.user_id or 0
    if reading.is_removed(night, user_id):
        raise NightRefusal(NightReason.REMOVED)
    if reading.is_attending(night, user_id):
        return night
    if night.round == night.rounds and not reading.table_of(night, user_id):
        raise NightRefusal(NightReason.LAST_ROUND)
    if reading.entry_of(night, user_id):
        night = _with_entry(night, player.id, attendance=Attendance.IN)
    else:
        night = replace(night, entries=(*night.entries, Entry(player)))
    if len(reading.field(night)) > MOST:
        raise NightRefusal(NightReason.FULL, MOST)
    return night


def leave(night: Night, user_id: int) -> Night:
    """Count a person out from the next round. They keep their points."""
    check_live(night)
    entry = reading.entry_of(night, user_id)
    if entry is None:
        raise NightRefusal(NightReason.NOT_IN_THE_NIGHT)
    return _sitting_out(night, entry.player.id)


def remove(night: Night, player_id: int) -> Night:
    """Take a person out of the night and its standings, for good."""
    check_live(night)
    return _with_entry(night, player_id, attendance=Attendance.REMOVED)


def without_the_erased(night: Night) -> Night:
    for entry in night.entries:
        if entry.player.user_id is None:
            night = _with_entry(night, entry.player.id, attendance=Attendance.REMOVED)
    return night


def check_live(night: Night) -> None:
    if night.over:
        raise NightRefusal(NightReason.OVER)


def check_organises(night: Night, user_id: int, moderates: bool) -> None:
    check_live(night)
    if not _organises(night, user_id, moderates):
        raise NightRefusal(NightReason.NOT_ORGANISER)


def check_may_start(night: Night, now: float, user_id: int, moderates: bool) -> None:
    if not _organises(night, user_id, moderates):
        if night.scheduled or not reading.is_attending(night, user_id):
            raise NightRefusal(NightReason.NOT_ORGANISER)
        if now < (anyone_from := night.opened_at + ORGANISER_STARTS_FOR):
            raise NightRefusal(NightReason.ORGANISER_STARTS, anyone_from)
    if (signed_up := len(reading.attending(night))) < FEWEST:
        raise NightRefusal(NightReason.TOO_FEW, signed_up)


def end_after_this_round(night: Night) -> Night:
    check_live(night)
    night = replace(night, rounds=max(1, night.round))
    return finish(night) if night.stage is NightStage.BREAK else night


def cancel(night: Night) -> Night:
    """End it with no champion. Its tables play on, or cancelling would be a way to dodge a loss."""
    return night if night.over else replace(night, stage=NightStage.CANCELLED)


def time_is_up(night: Night) -> Night:
    """Call off a sign-up whose time is up, unless it is scheduled and has enough people."""
    if night.stage is not NightStage.SIGN_UP:
        return night
    if len(reading.attending(night)) < FEWEST:
        return replace(night, stage=NightStage.TOO_FEW)
    return night if night.scheduled else cancel(night)


def next_tables(night: Night, free: Sequence[Player], seed: int) -> list[list[Player]]:
    """Seat the next round. Lots decide among those who are level, as all are at first."""
    by_id = {player.id: player for player in Random(seed).sample(free, len(free))}
    ranked = [line.player_id for line in reading.standings(night, list(by_id.values()))]
    most = most_players(GAMES[night.game], night.options.rules)
    earlier = [[each.player_id for each in table] for table in reading.tables(night)]
    return [[by_id[id] for id in table] for table in seating.seat(ranked, most, earlier)]


def seated(night: Night, now: float, tables: Sequence[TableView]) -> Night:
    """The night once its next round's tables are open."""
    number = night.round + 1
    new = [Sitting(number, table.id, id) for table in tables for id in _players(table)]
    night = replace(night, round=number, stage=NightStage.PLAYING, due_at=now, waits=0)
    night = replace(night, sittings=(*night.sittings, *new))
    for table in tables:
        if table.ending:  # A match of one deal can be won as it is dealt.
            night = table_ended(night, now, table)
    return night


def nobody_to_seat(night: Night, now: float) -> Night:
    """With fewer than two free, wait a while for those at other tables, or else end the night."""
    if len(reading.attending(night)) < 2 or night.waits == MOST_WAITS:
        return finish(night)
    return replace(night, stage=NightStage.BREAK, due_at=now + BREAK_SECONDS, waits=night.waits + 1)


def table_ended(night: Night, now: float, table: TableView) -> Night:
    """Take in a table's result. The round's last begins the break, or finishes the night.

    A table that closed with no result is a tie among those who were still playing.
    """
    if night.over:
        return night
    results = {}
    for seat, player_id in enumerate(_players(table)):
        place = None
        if seat in table.present:
            place = table.places[seat] if table.places else 1
        else:
            night = _sitting_out(night, player_id)
        results[table.id, player_id] = Sitting(
            night.round, table.id, player_id, table.totals[seat], place
        )
    sittings = (results.get((each.match_id, each.player_id), each) for each in night.sittings)
    night = replace(night, sittings=tuple(sittings))
    if reading.in_play(night):
        return night
    if night.round == night.rounds:
        return finish(night)
    return replace(night, stage=NightStage.BREAK, due_at=now + BREAK_SECONDS)


def finish(night: Night) -> Night:
    """End the night on its standings. It has a champion unless nothing sets anyone apart."""
    lines = reading.standings(night)
    if lines and lines[0].points and (len(lines) == 1 or lines[-1].rank > 1):
        for line in lines:
            night = _with_entry(night, line.player_id, place=line.rank)
    return replace(night, stage=NightStage.FINISHED)


def _organises(night: Night, user_id: int, moderates: bool) -> bool:
    """A moderator may do all that the organiser may, so that no night depends on one person."""
    return moderates or reading.organiser(night).user_id == user_id


def _sitting_out(night: Night, player_id: int) -> Night:
    if player_id not in (player.id for player in reading.attending(night)):
        return night
    return _with_entry(night, player_id, attendance=Attendance.OUT)


def _players(table: TableView) -> list[int]:
    return [seat.player.id for seat in table.seats if seat.player]


def _with_entry(night: Night, player_id: int, **changes: Any) -> Night:
    entries = (replace(e, **changes) if e.player.id == player_id else e for e in night.entries)
    return replace(night, entries=tuple(entries))
