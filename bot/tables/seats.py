"""Coming and going. A seat and its cards outlast its player's leaving."""

from msgspec.structs import replace

from bot.tables import guests, lobby, play
from bot.tables.ending import close, if_unwanted
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from db.values import Ending, Guest, GuestStatus, Player, Presence


def join(table: Table, now: float, player: Player, salt: str, language: str) -> Table:
    """Seat a person in the lobby, or give them back the seat that they have in the match."""
    seat, guest = table.seat_of(player.user_id or 0), table.guest(player.user_id)
    if guest and guest.status is GuestStatus.REMOVED:
        raise Refusal(No.REMOVED)
    if seat is None:
        return guests.admit(replace(table, language=language), now, player, salt)
    if seat in table.present:
        return table
    back = table.with_seat(seat, player=player, presence=Presence.PRESENT, misses=0)
    # Never later than it was, or leaving and joining would wind the clock back.
    return replace(back, deadline=min(table.deadline, now + play.time_allowed(back)))


def wake(table: Table, now: float, user_id: int) -> Table:
    """Bring back a person who was away."""
    if not table.is_away(user_id):
        return table
    return table.with_seat(table.own_seat(user_id), presence=Presence.PRESENT, misses=0)


def leave(table: Table, now: float, user_id: int) -> Table:
    seat = table.own_seat(user_id)
    return _vacate(guests.keep_welcome(table, seat), now, seat)


def unseat(table: Table, now: float, user_id: int) -> Table:
    """Make a person leave. Unlike leaving by choice, this never gives them the win."""
    return _vacate(table, now, table.own_seat(user_id), may_win=False)


def expel(table: Table, now: float, player: Player) -> Table:
    """As `unseat`, with no way back to their seat."""
    table, seat = guests.shut_out(table, Guest(player)), table.seat_of_player(player.id)
    return _vacate(table, now, seat, may_win=False) if seat in table.staying else table


def forget(table: Table, now: float, player_id: int) -> Table:
    """Take an erased person's name off their seat, which they leave."""
    table, seat = guests.forget(table, player_id), table.seat_of_player(player_id)
    if seat is None:
        return table
    table = table.with_seat(seat, player=Player(player_id, None, ""))
    return _vacate(table, now, seat) if seat in table.staying else table


def _vacate(table: Table, now: float, seat: int, *, may_win: bool = True) -> Table:
    if table.match is None:
        return lobby.stand(table, now, seat)
    if may_win and seat == table.last_person:
        return close(table.with_seat(seat, presence=Presence.PRESENT), now, Ending.WIN_TAKEN)
    table = table.with_seat(seat, presence=Presence.GONE, ready=False, wants_end=False)
    # In a round, coming and going would otherwise keep a silent player's time from running out.
    if not (table.timed or table.turn == seat or table.kind.in_a_round):
        table = replace(table, deadline=now + play.time_allowed(table))
    return play.if_all_ready(if_unwanted(table, now), now)
