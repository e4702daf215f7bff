"""During the match. People, computers and the clock all move through `moved`."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.tables.ending import close
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from bot.tables.view import Phase
from db.values import Ending, Maker, Presence, StoredMove, TurnProgress
from engine.game import Move, View
from engine.match import Match

BETWEEN_DEALS_SECONDS = 30


def person_moves(
    table: Table, now: float, user_id: int, number: int | None, choose: Callable[[View], Move]
) -> Table:
    """Make a person's move. `number` names the position that they saw, if they clicked."""
    seat = on_turn(table, user_id, number)
    move = choose(table.seen_by(seat))
    table = table.with_seat(seat, presence=Presence.PRESENT, misses=0, refused_by=None)
    return moved(table, now, move, Maker.PERSON)


def computer_moves(table: Table, now: float, number: int, move: Move) -> Table:
    if table.number != number or not computers_turn(table):
        return table
    return moved(table, now, move, Maker.COMPUTER)


def computers_turn(table: Table) -> bool:
    """Whether a computer is to move, for itself or for someone who is not there."""
    return table.turn is not None and table.turn not in table.present


def on_turn(table: Table, user_id: int, number: int | None) -> int:
    """The person's seat, if they may move now."""
    seat = table.own_seat(user_id)
    table.started_match()
    if number not in (None, table.number):
        raise Refusal(No.STALE)
    if table.turn is None:
        raise Refusal(No.BETWEEN_DEALS)
    if table.turn != seat:
        raise Refusal(No.NOT_YOUR_TURN)
    return seat


def take_hint(table: Table, now: float, user_id: int, number: int) -> Table:
    seat = on_turn(table, user_id, number)
    return table.with_seat(seat, hints=table.seats[seat].hints + 1)


def moved(table: Table, now: float, move: Move, maker: Maker) -> Table:
    """The table after a move by the seat on turn. Raises `Illegal`."""
    match, seat = table.started_match(), table.turn
    if seat is None:
        raise Refusal(No.BETWEEN_DEALS)
    after = match.play(move)
    made = StoredMove(table.number, match.dealt, seat, str(move), maker)
    table = replace(table, match=after, number=table.number + 1, unsaved=(*table.unsaved, made))
    if maker is Maker.PERSON:
        table = replace(table, moved=table.moved | {seat})
    # The turn can also come straight back to a seat, but only after something befell another.
    if after.deal.turn == seat and after.deal.view(seat).events[-1].seat == seat:
        return replace(table, stage=TurnProgress.BEGUN)
    return _waiting(table, now)


def ready(table: Table, now: float, user_id: int, number: int) -> Table:
    """A person asks for the next deal, which comes when all who are present have asked."""
    seat = table.own_seat(user_id)
    if table.phase is not Phase.BETWEEN_DEALS or table.number != number:
        return table
    return if_all_ready(table.with_seat(seat, ready=True), now)


def if_all_ready(table: Table, now: float) -> Table:
    between = table.phase is Phase.BETWEEN_DEALS
    if between and all(table.seats[seat].ready for seat in table.present):
        return next_deal(table, now)
    return table


def next_deal(table: Table, now: float) -> Table:
    return dealt(table, now, table.started_match().next_deal())


def dealt(table: Table, now: float, match: Match) -> Table:
    """The table once `match` has had its newest deal dealt."""
    seats = tuple(replace(seat, ready=False, wants_end=False) for seat in table.seats)
    table = replace(table, previous_deal=table.match and table.match.deal)
    table = replace(table, match=match, dealt=match.dealt, number=table.number + 1, seats=seats)
    return _waiting(table, now)


def time_allowed(table: Table) -> int:
    """How long the table waits for what it now needs."""
    if not table.timed:
        return table.kind.waits_seconds
    return BETWEEN_DEALS_SECONDS if table.turn is None else table.options.clock


def _waiting(table: Table, now: float) -> Table:
    if table.started_match().over:
        return close(table, now, Ending.PLAYED_OUT)
    return replace(table, deadline=now + time_allowed(table), stage=TurnProgress.WAITING)
