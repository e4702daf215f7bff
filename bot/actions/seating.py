"""Joining, leaving and the lobby's controls."""

from collections.abc import Callable

from bot.actions import showing
from bot.actions.caller import Caller, Origin
from bot.language import _
from bot.screens.options import lobby_options
from bot.screens.parts import screen
from bot.tables import lobby, seats
from bot.tables.refusals import No, Refusal
from bot.tables.table import Phase, Table
from db.values import Options


async def join(caller: Caller, table_id: int | None = None) -> None:
    if table_id is None:
        await sit_down(caller, _waiting_for(caller))
        return
    table = await showing.find(caller, table_id)
    if not table.ending:
        table = await caller.app.tables.join(table.id, await caller.enrol())
    await showing.show(caller, table, with_hand=True)


async def sit_down(caller: Caller, table: Table) -> None:
    table = await caller.app.tables.join(table.id, await caller.enrol())
    await showing.show_hand(caller, table, anew=True)


async def leave(caller: Caller, table_id: int | None = None) -> None:
    table = await (showing.find(caller, table_id) if table_id else showing.find_by_game(caller))
    table = await showing.change(caller, table, lambda t, now: seats.leave(t, now, caller.user_id))
    if caller.origin is Origin.COMMAND and table.match is None:
        await caller.tell(_("You have left the table."))
    else:
        await showing.show(caller, table)


async def add_computer(caller: Caller, table_id: int) -> None:
    table = await showing.find(caller, table_id)
    table = await showing.change(
        caller, table, lambda t, now: lobby.add_computer(t, now, caller.user_id)
    )
    await showing.show(caller, table)


async def start(caller: Caller, table_id: int) -> None:
    table, salt = await showing.find(caller, table_id), str(caller.id)

    def started(latest: Table, now: float) -> Table:
        second_click = latest.match and latest.holds(caller.user_id)
        return latest if second_click else lobby.start(latest, now, caller.user_id, salt)

    await showing.show(caller, await showing.change(caller, table, started), with_hand=True)


async def options(caller: Caller, table_id: int) -> None:
    await showing.find(caller, table_id)
    table = caller.app.tables.get(table_id)
    lobby.as_host(table, caller.user_id)
    await caller.send(lobby_options(table))


async def choose(caller: Caller, table_id: int, change: Callable[[Options], Options]) -> None:
    await _in_options(caller, table_id, lambda t, now: lobby.choose(t, now, caller.user_id, change))


async def remove_computer(caller: Caller, table_id: int) -> None:
    await _in_options(
        caller, table_id, lambda t, now: lobby.remove_computer(t, now, caller.user_id)
    )


async def cancel(caller: Caller, table_id: int) -> None:
    await _in_options(caller, table_id, lambda t, now: lobby.cancel(t, now, caller.user_id))


async def _in_options(
    caller: Caller, table_id: int, transition: Callable[[Table, float], Table]
) -> None:
    table = await showing.find(caller, table_id)
    try:
        table = await caller.app.tables.apply(table_id, transition)
    except Refusal as refusal:
        if refusal.reason is No.TOO_MANY_SEATED:
            # The select would otherwise go on showing the choice that was refused.
            await caller.turn_to(lobby_options(table))
        raise
    await caller.turn_to(
        screen(_("This table was cancelled.")) if table.ending else lobby_options(table)
    )


def _waiting_for(caller: Caller) -> Table:
    """A match of this game in which the caller still has a seat, or else its newest open lobby."""
    tables = caller.app.tables
    own = tables.seating(caller.channel_id, caller.user_id)
    if own and own.game_name == caller.game:
        return own
    newest_first = [
        t for t in reversed(tables.in_channel(caller.channel_id)) if t.game_name == caller.game
    ]
    for table in newest_first:
        if table.seat_of(caller.user_id) is not None:
            return table
    for table in newest_first:
        if table.phase is Phase.LOBBY and len(table.seats) < lobby.most_seats(table):
            return table
    raise Refusal(No.NO_LOBBY)
