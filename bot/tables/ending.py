"""How a table ends. Nobody can erase a loss by themselves."""

from msgspec.structs import replace

from bot.tables import results
from bot.tables.kinds import EarlyEnd
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from db.values import Ending, Presence, TurnProgress


def close(table: Table, now: float, ending: Ending) -> Table:
    """Close the table, and settle each person's part in its result."""
    table = replace(table, ending=ending, ended_at=now, stage=TurnProgress.WAITING)
    for seat in table.people if table.match else ():
        table = table.with_seat(seat, part=results.part(table, seat, table.places))
    return table


def if_unwanted(table: Table, now: float) -> Table:
    """Close a match that nobody is present for, or that all who are present want ended."""
    if not table.present:
        return close(table, now, Ending.ABANDONED)
    if table.winnable:
        # The last person may now win instead, and nobody may come back to an old proposal.
        return _without_proposal(table)
    if all(table.seats[seat].wants_end for seat in table.present):
        return close(table, now, Ending.AGREED)
    return table


def vote(table: Table, now: float, user_id: int, wants_end: bool) -> Table:
    """Vote for or against ending the match. One vote to play on withdraws the proposal."""
    seat = _may_agree(table, user_id)
    if wants_end:
        return if_unwanted(table.with_seat(seat, wants_end=True, refused_by=None), now)
    for proposer in table.people:
        if table.seats[proposer].wants_end and proposer != seat:
            table = table.with_seat(proposer, refused_by=seat)
    return _without_proposal(table)


def take_win(table: Table, now: float, user_id: int) -> Table:
    return close(_as_last_person(table, table.own_seat(user_id)), now, Ending.WIN_TAKEN)


def end_alone(table: Table, now: float, user_id: int) -> Table:
    """The last person, who could take the win, ends the match with no result instead."""
    return close(_as_last_person(table, _may_agree(table, user_id)), now, Ending.AGREED)


def moderate(table: Table, now: float, user_id: int) -> Table:
    """Close other people's public table, for a member with Manage Messages."""
    if not table.kind.public:
        raise Refusal(No.NO_SUCH_MATCH)
    if table.seat_of(user_id) is not None:
        raise Refusal(No.OWN_TABLE)
    return close(table, now, Ending.MODERATED)


def _may_agree(table: Table, user_id: int) -> int:
    seat = table.own_seat(user_id)
    table.started_match()
    if table.kind.early_end is not EarlyEnd.VOTE:
        raise Refusal(No.PLAYED_TO_THE_END)
    return seat


def _as_last_person(table: Table, seat: int) -> Table:
    if table.last_person != seat:
        raise Refusal(No.OTHERS_REMAIN)
    return table.with_seat(seat, presence=Presence.PRESENT)


def _without_proposal(table: Table) -> Table:
    for seat in table.people:
        table = table.with_seat(seat, wants_end=False)
    return table
