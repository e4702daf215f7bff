"""Before the match: sitting down, choosing options, starting."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.tables import play
from bot.tables.ending import close
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from bot.tables.view import DAY, MINUTE
from db.values import Ending, Options, Player, Seat, ServerSettings
from engine.game import Game
from engine.house_rules import complete
from engine.match import Match
from engine.shuffle import Shuffle

IDLE_SECONDS = 15 * MINUTE
HOST_SILENCE_SECONDS = 2 * MINUTE


def default_options(game: Game, settings: ServerSettings) -> Options:
    preset = next(iter(game.presets.values()))
    built_in = Options(game.default_deals, dict(complete(game.house_rules, preset)))
    return settings.options.get(game.name, built_in)


def opened(table: Table, now: float) -> Table:
    """A new table, as a lobby that is waiting."""
    if table.free_seats < 0:
        raise Refusal(No.TABLE_FULL, table.most_seats)
    return _active(table, now, by=0)


def sit(table: Table, now: float, player: Player) -> Table:
    if not table.match and table.free_seats < 1:
        raise Refusal(No.LOBBY_FULL, table.most_seats)
    return _active(_seated(table, Seat(player)), now, by=len(table.seats))


def stand(table: Table, now: float, seat: int) -> Table:
    """Take a seat out of the lobby, which closes when its last person goes."""
    left = replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])
    if not left.people:
        return close(left, now, Ending.CANCELLED)
    return _active(left, now, by=left.host if seat == table.host else None)


def add_computer(table: Table, now: float, user_id: int) -> Table:
    return _active(_seated(table, Seat()), now, by=as_host(table, user_id))


def remove_computer(table: Table, now: float, user_id: int) -> Table:
    table = _active(table, now, by=as_host(table, user_id))
    computers = [number for number, seat in enumerate(table.seats) if not seat.player]
    kept = (seat for number, seat in enumerate(table.seats) if number not in computers[-1:])
    return replace(table, seats=tuple(kept))


def choose(table: Table, now: float, user_id: int, change: Callable[[Options], Options]) -> Table:
    host = as_host(table, user_id)
    table = _active(replace(table, options=change(table.options)), now, by=host)
    if table.free_seats < 0:
        raise Refusal(No.TOO_MANY_SEATED, table.most_seats)
    return table


def cancel(table: Table, now: float, user_id: int) -> Table:
    as_host(table, user_id)
    return close(table, now, Ending.CANCELLED)


def start(table: Table, now: float, user_id: int, salt: str) -> Table:
    """Start the match. The host may, and once the host has fallen silent anyone seated may.

    Only the host may start without someone who is invited. A host who is alone gets computers.
    """
    if _lobby_seat(table, user_id) != table.host:
        if table.expected:
            raise Refusal(No.NOT_HOST)
        if now < table.host_deadline:
            raise Refusal(No.HOST_STARTS, table.host_deadline)
    if len(table.seats) == 1:
        table = replace(table, seats=(*table.seats, *[Seat()] * (table.most_seats - 1)))
    return deal_at_once(table, now, salt)


def deal_at_once(table: Table, now: float, salt: str) -> Table:
    """Start the match with whoever is seated."""
    table = replace(table, salt=salt, kind_name=table.kind_at_start.name)
    return play.dealt(table, now, first_deal(table))


def first_deal(table: Table) -> Match:
    shuffle = Shuffle(table.secret, table.salt or "")
    return Match.start(table.game, table.rules, len(table.seats), table.options.deals, shuffle)


def as_host(table: Table, user_id: int) -> int:
    """The seat of someone who does what only the host may."""
    seat = _lobby_seat(table, user_id)
    if seat != table.host:
        raise Refusal(No.NOT_HOST)
    return seat


def _lobby_seat(table: Table, user_id: int) -> int:
    if table.match:
        raise Refusal(No.STARTED)
    return table.own_seat(user_id)


def _seated(table: Table, seat: Seat) -> Table:
    if table.match:
        raise Refusal(No.STARTED)
    if table.free_seats < 1:
        raise Refusal(No.TABLE_FULL, table.most_seats)
    return replace(table, seats=(*table.seats, seat))


def _active(table: Table, now: float, by: int | None) -> Table:
    """The lobby after the seat `by` has done something, which restarts its waiting."""
    host_deadline = now + HOST_SILENCE_SECONDS if by == table.host else table.host_deadline
    idle_seconds = DAY if table.options.clock == DAY else IDLE_SECONDS
    return replace(table, deadline=now + idle_seconds, host_deadline=host_deadline)
