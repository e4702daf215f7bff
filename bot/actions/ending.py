"""Leaving a table, and ending one early. Whatever would cost a result is asked about first."""

from functools import partial

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import _
from bot.screens import controls, early_end
from bot.screens.controls import Request
from bot.screens.look import Look, looking
from bot.screens.parts import screen
from bot.tables import ending, lobby, seats
from bot.tables.kinds import EarlyEnd
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables, Transition


class End(Request, frozen=True):
    """The command `end`, whose meaning depends on who types it and on their table."""


class EarlyEndings:
    """Leaving, giving up, voting to end, taking the win, and a moderator's closing."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    @handles(controls.Leave)
    async def leave(self, caller: Caller, control: controls.Leave) -> None:
        table = await caller.table_of_game(self._tables, control.table_id)
        if table.kind.early_end is EarlyEnd.RESIGN and not table.ending:
            await caller.send(early_end.ask_to_give_up(table.view(table.own_seat(caller.user_id))))
            return
        leaves = partial(seats.leave, user_id=caller.user_id)
        table = await self._tables.change(table, leaves, late_ok=caller.clicked)
        if caller.clicked or table.match:
            await caller.show(table)
        else:
            await caller.tell(_("You have left the table."))

    @handles(early_end.GiveUp)
    async def give_up(self, caller: Caller, control: early_end.GiveUp) -> None:
        await self._change(caller, control, partial(seats.leave, user_id=caller.user_id))

    @handles(End)
    async def end(self, caller: Caller, request: End) -> None:
        own, here = caller.own_table(self._tables), caller.tables_here(self._tables)
        # At a table of their own, even one that they have left, a moderator is a player.
        others = [table for table in here if table.seat_of(caller.user_id) is None]
        playing_here = own is not None and own.kind.public and own.game_name == caller.game
        if others and not playing_here and caller.manages_messages:
            await caller.send(early_end.ask_which_to_close([table.view() for table in others]))
            return
        if own is None and here and others == here:
            raise Refusal(No.NOT_A_MODERATOR)
        table = await caller.table_of_game(self._tables)
        if table.match is None:
            await self._tables.apply(table.id, partial(lobby.cancel, user_id=caller.user_id))
            await caller.tell(_("This table was cancelled."))
        else:
            await self.vote(caller, controls.VoteToEnd(table.id, wanted=True))

    @handles(controls.VoteToEnd)
    async def vote(self, caller: Caller, control: controls.VoteToEnd) -> None:
        table = await caller.table(self._tables, control.table_id)
        if control.wanted and not table.ending:
            view = table.view(table.own_seat(caller.user_id))
            if table.kind.early_end is EarlyEnd.RESIGN:
                return await caller.send(early_end.ask_to_give_up(view))
            if table.winnable:
                return await caller.send(early_end.ask_how_to_end(view))
        votes = partial(ending.vote, user_id=caller.user_id, wants_end=control.wanted)
        return await self._change(caller, control, votes)

    @handles(early_end.EndAlone)
    async def end_alone(self, caller: Caller, control: early_end.EndAlone) -> None:
        await self._change(caller, control, partial(ending.end_alone, user_id=caller.user_id))

    @handles(controls.TakeWin)
    async def take_win(self, caller: Caller, control: controls.TakeWin) -> None:
        table = await caller.table(self._tables, control.table_id)
        if not table.ending:
            seat = table.own_seat(caller.user_id)
            if seat == table.last_person and table.needs_a_move_to_count:
                return await caller.send(early_end.ask_to_move_first(table.view(seat)))
        return await self.take_win_anyway(caller, control)

    @handles(early_end.TakeWinAnyway)
    async def take_win_anyway(self, caller: Caller, control: controls.AtTable) -> None:
        await self._change(caller, control, partial(ending.take_win, user_id=caller.user_id))

    @handles(controls.CloseTable)
    async def close(self, caller: Caller, control: controls.CloseTable) -> None:
        if not caller.manages_messages:
            raise Refusal(No.NOT_A_MODERATOR)
        table = await caller.open_table(self._tables, control.table_id)
        table = await self._tables.apply(table.id, partial(ending.moderate, user_id=caller.user_id))
        await caller.turn_to(screen(_("The table is closed.")))
        with looking(Look(caller.public_language)):
            notice = early_end.closed_notice(table.view(), caller.name)
        await caller.reply.send(notice, private=False)

    async def _change(self, caller: Caller, control: controls.AtTable, how: Transition) -> None:
        table = await caller.table(self._tables, control.table_id)
        await caller.show(await self._tables.change(table, how, late_ok=caller.clicked))
