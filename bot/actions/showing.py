"""Finding the caller's table, changing it, and answering with it."""

from bot.actions.caller import Caller, Origin
from bot.delivery.wire import Code
from bot.screens import refusals
from bot.screens.hand import Aside
from bot.tables import archive, seats
from bot.tables.refusals import No, Refusal
from bot.tables.service import Transition
from bot.tables.table import Table
from db.values import Presence
from engine.cards import Cards
from engine.game import Move


async def find(caller: Caller, table_id: int | None) -> Table:
    """The table that a control names, even a closed one; for a command, the caller's own.

    Someone who was away is back by asking.
    """
    tables = caller.app.tables
    if table_id is None:
        table = tables.seating(caller.channel_id, caller.user_id)
        if table is None:
            left = any(
                t.seat_of(caller.user_id) is not None for t in tables.in_channel(caller.channel_id)
            )
            raise Refusal(No.LEFT if left else No.NO_TABLE)
    elif table_id in tables:
        table = tables.get(table_id)
    else:
        table = await archive.closed(caller.app.database, caller.server_id, table_id)
    if table.server_id != caller.server_id:
        raise Refusal(No.NO_SUCH_MATCH)
    caller.game = table.game_name
    seat = table.seat_of(caller.user_id)
    if seat is not None and table.seats[seat].presence is Presence.AWAY:
        return await change(caller, table, lambda t, now: seats.wake(t, now, caller.user_id))
    return table


async def find_by_game(caller: Caller) -> Table:
    """The caller's own table, for a command that could cost them if it went to the other game."""
    game, table = caller.game, await find(caller, None)
    if table.game_name != game:
        raise Refusal(No.OTHER_GAME)
    return table


async def change(caller: Caller, table: Table, transition: Transition) -> Table:
    """The table after the change. A click that came too late changes nothing, and is no error."""
    tables = caller.app.tables
    try:
        return await tables.apply(table.id, transition)
    except Refusal as refusal:
        if caller.origin is Origin.COMMAND or refusal.reason not in (No.STALE, No.CLOSED):
            raise
    if table.id in tables:
        return tables.get(table.id)
    return (
        table
        if table.ending
        else await archive.closed(caller.app.database, caller.server_id, table.id)
    )


async def show(caller: Caller, table: Table, *, with_hand: bool = False) -> None:
    """Bring up to date whatever the caller used; a command gets the hand."""
    if caller.origin is Origin.PUBLIC:
        warning = _warning(caller, table)
        await caller.app.office.posting(table).public.update(caller.reply)
        if with_hand and not table.ending:
            await show_hand(caller, table, warning=warning)
        elif warning:
            await caller.tell(warning)
    else:
        await show_hand(caller, table)


async def show_hand(
    caller: Caller,
    table: Table,
    *,
    chosen: Cards = (),
    hint: Move | None = None,
    warning: str = "",
    anew: bool = False,
) -> None:
    seat = table.seat_of(caller.user_id)
    player = None if seat is None else table.seats[seat].player
    if player is None:
        raise Refusal(No.CLOSED if table.ending else No.NOT_SEATED)
    hand = caller.app.office.posting(table).hand(player.id)
    hand.look = caller.look
    hand.aside = Aside(table.number, chosen, hint, warning or _warning(caller, table))
    await (hand.update if caller.origin is Origin.PRIVATE and not anew else hand.send)(caller.reply)


def _warning(caller: Caller, table: Table) -> str:
    """Which permission keeps the table from being shown, if one does."""
    public = caller.app.office.posting(table).public
    by_code: dict[int | None, list[str]] = {
        Code.NO_ACCESS: ["view_channel"],
        Code.NO_PERMISSION: ["send_messages", "attach_files"],
    }
    lacking = caller.lacking or by_code.get(public.shut_out)
    public.let_in()
    return refusals.lacking(lacking) if lacking else ""
