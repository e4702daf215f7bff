"""Ending a table early."""

from bot.actions import showing
from bot.actions.caller import Caller
from bot.language import _
from bot.screens import seats
from bot.screens.games import SCREENS
from bot.screens.ids import Verb
from bot.screens.look import Look, looking
from bot.screens.parts import option, screen, select
from bot.screens.text import escaped, plain
from bot.tables import ending, lobby
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from db.values import Ending


async def end(caller: Caller) -> None:
    tables = caller.app.tables
    own, here = (
        tables.seating(caller.channel_id, caller.user_id),
        tables.in_channel(caller.channel_id),
    )
    elsewhere = own is None or (own.game_name != caller.game and caller.manages_messages)
    if elsewhere and here:
        await _choose_table(caller, here)
        return
    table = await showing.find_by_game(caller)
    if table.match is None and (
        table.host == table.seat_of(caller.user_id) or not caller.manages_messages
    ):
        await tables.apply(table.id, lambda t, now: lobby.cancel(t, now, caller.user_id))
        await caller.tell(_("This table was cancelled."))
    elif caller.manages_messages and len(table.people) > 1:
        await moderate(caller, table.id)
    else:
        await vote(caller, table.id, wanted=True)


async def vote(caller: Caller, table_id: int, *, wanted: bool) -> None:
    table = await showing.find(caller, table_id)
    table = await showing.change(
        caller, table, lambda t, now: ending.vote(t, now, caller.user_id, wanted)
    )
    await showing.show(caller, table)


async def take_win(caller: Caller, table_id: int) -> None:
    table = await showing.find(caller, table_id)
    table = await showing.change(
        caller, table, lambda t, now: ending.take_win(t, now, caller.user_id)
    )
    await showing.show(caller, table)


async def moderate(caller: Caller, table_id: int) -> None:
    if not caller.manages_messages:
        raise Refusal(No.NOT_A_MODERATOR)
    await showing.find(caller, table_id)
    table = await caller.app.tables.apply(
        table_id, lambda t, now: ending.moderate(t, now, caller.user_id)
    )
    if table.ending is not Ending.MODERATED:
        await showing.show_hand(caller, table, anew=True)
        return
    with looking(Look(table.language)):
        players = seats.these(seats.names(table), list(range(len(table.seats))))
        text = _("{name} closed the table of {players}. It scores nothing.")
        notice = screen(text.format(name=escaped(caller.name), players=players))
    await caller.reply.send(notice, private=False)


async def _choose_table(caller: Caller, here: list[Table]) -> None:
    if not caller.manages_messages:
        raise Refusal(No.NOT_A_MODERATOR)
    if len(here) == 1 and here[0].game_name == caller.game:
        await moderate(caller, here[0].id)
        return
    choices = [
        option(", ".join(map(plain, seats.names(table))), table.id, SCREENS[table.game_name].title)
        for table in here
    ]
    await caller.tell(
        _("Which table should close? It will score nothing."),
        select(_("Table"), Verb.MODERATE.of(""), choices),
    )
