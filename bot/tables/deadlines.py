"""What a table does by itself when its time comes."""

from msgspec.structs import replace

from bot.tables import play
from bot.tables.ending import close, if_unwanted
from bot.tables.table import Table
from bot.tables.view import DAY, Phase
from db.values import Ending, Maker, Presence, TurnProgress

MISSES_UNTIL_AWAY = 2
CLOSING_SPREAD_SECONDS = 60
"""An overdue table takes no more moves, so many that close together need not be written at once."""


def due_at(table: Table) -> float:
    """When the table next needs a `tick`: for a reminder, or else for its deadline."""
    if table.closes_at is not None:
        return table.closes_at + table.id % CLOSING_SPREAD_SECONDS
    if _to_remind(table):
        clock = table.options.clock
        return table.deadline - (clock if clock == DAY else clock / 2)
    return table.deadline


def tick(table: Table, now: float) -> Table:
    """Do what is due: remind, close, deal again, or move for someone who is out of time."""
    if now < due_at(table) or play.computers_turn(table):
        return table
    if now < table.deadline:
        return replace(table, stage=TurnProgress.REMINDED)
    if table.phase is Phase.LOBBY:
        return close(table, now, Ending.IDLE)
    if not table.timed and table.winnable:
        return close(table, now, Ending.WIN_TAKEN)
    if not table.timed:
        return if_unwanted(table.with_seat(table.staying[0], presence=Presence.AWAY), now)
    if table.turn is None:
        return play.next_deal(table, now)
    return _time_out(table, now, table.turn)


def postponed(table: Table, seconds: float) -> Table:
    return replace(
        table, deadline=table.deadline + seconds, host_deadline=table.host_deadline + seconds
    )


def _to_remind(table: Table) -> bool:
    return table.stage is TurnProgress.WAITING and table.timed and table.turn in table.present


def _time_out(table: Table, now: float, seat: int) -> Table:
    misses = table.seats[seat].misses + 1
    presence = Presence.AWAY if misses >= MISSES_UNTIL_AWAY else Presence.PRESENT
    table = table.with_seat(seat, misses=misses, presence=presence)
    while table.turn == seat and table.deadline <= now:
        table = play.moved(table, now, table.game.easy(table.seen_by(seat)), Maker.CLOCK)
    return table if table.ending else if_unwanted(table, now)
