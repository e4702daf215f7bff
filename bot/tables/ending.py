"""How a table ends. Nobody can erase a loss by themselves."""

from msgspec.structs import replace

from bot.tables.kinds import EarlyEnd
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from db.values import Ending, Presence, TurnProgress


def close(table: Table, now: float, ending: Ending) -> Table:
    return replace(table, ending=ending, ended_at=now, stage=TurnProgress.WAITING)


def if_unwanted(table: Table, now: float) -> Table:
    """Close a match that nobody is present for, or that everyone still there wants ended."""
    if not table.present:
        return close(table, now, Ending.ABANDONED)
    if table.timed and all(table.seats[seat].wants_end for seat in table.staying):
        return close(table, now, Ending.AGREED)
    return table


def vote(table: Table, now: float, user_id: int, wants_end: bool) -> Table:
    """Vote for or against ending the match. One vote to play on withdraws the proposal."""
    seat = table.own_seat(user_id)
    table.started_match()
    if table.kind.early_end is EarlyEnd.REFUSED:
        raise Refusal(No.PLAYED_TO_THE_END)
    if not wants_end:
        for each in table.people:
            table = table.with_seat(each, wants_end=False)
        return table
    if table.kind.early_end is EarlyEnd.RESIGN:
        return if_unwanted(table.with_seat(seat, presence=Presence.GONE), now)
    return if_unwanted(table.with_seat(seat, wants_end=table.timed), now)


def take_win(table: Table, now: float, user_id: int) -> Table:
    seat = table.own_seat(user_id)
    if not table.winnable:
        raise Refusal(No.OTHERS_REMAIN)
    return close(table.with_seat(seat, presence=Presence.PRESENT), now, Ending.WIN_TAKEN)


def moderate(table: Table, now: float, user_id: int) -> Table:
    """End a table for a member with Manage Messages. Their own lone match is still a loss."""
    if table.kind.early_end is EarlyEnd.RESIGN and table.holds(user_id):
        return vote(table, now, user_id, wants_end=True)
    return close(table, now, Ending.MODERATED)
