"""Who may sit in a lobby: invitations, held seats, and people whom the host has removed."""

from msgspec.structs import replace

from bot.tables import lobby
from bot.tables.kinds import OPEN
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from db.values import Guest, GuestStatus, Player


def admit(table: Table, now: float, player: Player, salt: str) -> Table:
    """Seat a person in the lobby. The last of those invited to arrive starts the match."""
    guest = table.guest(player.user_id)
    if not (guest or table.kind.open_seats or table.match):
        raise Refusal(No.NOT_INVITED)
    if guest:
        table = _with_guest(table, replace(guest, player=player, status=GuestStatus.JOINED))
    table = lobby.sit(table, now, player)
    if table.kind.open_seats or table.expected:
        return table
    return lobby.deal_at_once(table, now, salt)


def has_room_for(table: Table, user_id: int) -> bool:
    """Whether the table is a lobby with a free seat that this person may take."""
    guest = table.guest(user_id)
    welcome = guest.status is not GuestStatus.REMOVED if guest else table.kind.open_seats
    return welcome and not table.dealt and table.free_seats > 0


def decline(table: Table, now: float, user_id: int) -> Table:
    guest = table.guest(user_id)
    if table.match:
        raise Refusal(No.STARTED)
    if guest is None:
        raise Refusal(No.NOT_INVITED)
    if table.holds(user_id):
        table = lobby.stand(table, now, table.own_seat(user_id))
    if guest.status in (GuestStatus.INVITED, GuestStatus.JOINED):
        table = _with_guest(table, replace(guest, status=GuestStatus.DECLINED))
    return table


def keep_welcome(table: Table, seat: int) -> Table:
    """Count a challenge's host among its guests, so that they too can leave and come back."""
    player = table.seats[seat].player
    if table.match or table.kind.open_seats or not player or table.guest(player.user_id):
        return table
    return _with_guest(table, Guest(player, GuestStatus.JOINED))


def remove(table: Table, now: float, user_id: int, player_id: int) -> Table:
    """The host takes someone's seat or invitation away, and they cannot come back."""
    host, seat = lobby.as_host(table, user_id), table.seat_of_player(player_id)
    guest = next((guest for guest in table.guests if guest.player.id == player_id), None)
    if seat is not None and seat != host and (player := table.seats[seat].player):
        table, guest = lobby.stand(table, now, seat), guest or Guest(player)
    if guest is None or seat == host:
        return table
    return shut_out(table, guest)


def shut_out(table: Table, guest: Guest) -> Table:
    return _with_guest(table, replace(guest, status=GuestStatus.REMOVED))


def open_seats(table: Table, now: float, user_id: int) -> Table:
    """The host lets anyone sit, and no seat is held any longer."""
    lobby.as_host(table, user_id)
    return replace(table, kind_name=OPEN.name)


def forget(table: Table, player_id: int) -> Table:
    """Drop an erased person's invitation."""
    kept = tuple(guest for guest in table.guests if guest.player.id != player_id)
    return table if kept == table.guests else replace(table, guests=kept)


def _with_guest(table: Table, guest: Guest) -> Table:
    by_player = {each.player.id: each for each in (*table.guests, guest)}
    return replace(table, guests=tuple(by_player.values()))
