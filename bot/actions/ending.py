"""Ending a table early."""

from functools import partial

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import _
from bot.screens import controls, seats
from bot.screens.controls import Request
from bot.screens.games import SCREENS
from bot.screens.look import Look, looking
from bot.screens.parts import option, screen, select
from bot.screens.text import escaped, plain
from bot.tables import ending, lobby
from bot.tables.kinds import EarlyEnd
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from bot.tables.table import Table
from db.values import Ending


class End(Request, frozen=True):
    """The command `end`, whose meaning depends on who types it and on their table."""


class EarlyEndings:
    """Cancelling a lobby, voting to end a match, taking the win, and a moderator's closing."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    @handles(End)
    async def end(self, caller: Caller, request: End) -> None:
        own = caller.own_table(self._tables)
        here = self._tables.in_channel(caller.channel_id)
        if here and (own is None or (own.game_name != caller.game and caller.manages_messages)):
            await self._choose_table(caller, here)
            return
        table = await caller.table_of_game(self._tables)
        is_host = table.host == table.seat_of(caller.user_id)
        if table.match is None and (is_host or not caller.manages_messages):
            await self._tables.apply(table.id, partial(lobby.cancel, user_id=caller.user_id))
            await caller.tell(_("This table was cancelled."))
        elif caller.manages_messages and table.kind.early_end is EarlyEnd.VOTE:
            await self.close(caller, controls.CloseTable(table.id))
        else:
            await self.vote(caller, controls.VoteToEnd(table.id, wanted=True))

    @handles(controls.VoteToEnd)
    async def vote(self, caller: Caller, control: controls.VoteToEnd) -> None:
        table = await caller.table(self._tables, control.table_id)
        votes = partial(ending.vote, user_id=caller.user_id, wants_end=control.wanted)
        await caller.show(await self._tables.change(table, votes, late_ok=caller.clicked))

    @handles(controls.TakeWin)
    async def take_win(self, caller: Caller, control: controls.TakeWin) -> None:
        table = await caller.table(self._tables, control.table_id)
        wins = partial(ending.take_win, user_id=caller.user_id)
        await caller.show(await self._tables.change(table, wins, late_ok=True))

    @handles(controls.CloseTable)
    async def close(self, caller: Caller, control: controls.CloseTable) -> None:
        if not caller.manages_messages:
            raise Refusal(No.NOT_A_MODERATOR)
        table = await caller.open_table(self._tables, control.table_id)
        table = await self._tables.apply(table.id, partial(ending.moderate, user_id=caller.user_id))
        if table.ending is not Ending.MODERATED:
            await caller.show_hand(table, anew=True)
            return
        with looking(Look(table.language)):
            players = seats.these(seats.names(table.view()), list(range(len(table.seats))))
            text = _("{name} closed the table of {players}. It scores nothing.")
            notice = screen(text.format(name=escaped(caller.name), players=players))
        await caller.reply.send(notice, private=False)

    async def _choose_table(self, caller: Caller, here: list[Table]) -> None:
        if not caller.manages_messages:
            raise Refusal(No.NOT_A_MODERATOR)
        if len(here) == 1 and here[0].game_name == caller.game:
            await self.close(caller, controls.CloseTable(here[0].id))
            return
        choices = [
            option(", ".join(map(plain, seats.names(t.view()))), t.id, SCREENS[t.game_name].title)
            for t in here
        ]
        await caller.tell(
            _("Which table should close? It will score nothing."),
            select(_("Table"), controls.CloseTable(controls.CHOSEN), choices),
        )
