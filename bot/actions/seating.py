"""Joining, leaving and the lobby's controls."""

from functools import partial

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import _
from bot.screens import controls
from bot.screens.controls import OWN_TABLE
from bot.screens.options import read_form
from bot.tables import lobby, seats
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables, Transition
from bot.tables.table import Table
from bot.tables.view import Phase


class Seating:
    """Who sits at a table, and what its host chooses before the match."""

    def __init__(self, tables: Tables, profiles: Profiles) -> None:
        self._tables = tables
        self._profiles = profiles

    @handles(controls.Join)
    async def join(self, caller: Caller, control: controls.Join) -> None:
        if control.table_id == OWN_TABLE:
            table = self._waiting_for(caller)
        else:
            table = await caller.table(self._tables, control.table_id)
        if not table.ending:
            table = await self._tables.join(table.id, await caller.enrol(self._profiles))
        await caller.show(table, with_hand=True)

    @handles(controls.Leave)
    async def leave(self, caller: Caller, control: controls.Leave) -> None:
        table = await caller.table_of_game(self._tables, control.table_id)
        leaves = partial(seats.leave, user_id=caller.user_id)
        table = await self._tables.change(table, leaves, late_ok=caller.clicked)
        if caller.clicked or table.match:
            await caller.show(table)
        else:
            await caller.tell(_("You have left the table."))

    @handles(controls.AddComputer)
    async def add_computer(self, caller: Caller, control: controls.AddComputer) -> None:
        table = await caller.table(self._tables, control.table_id)
        adds = partial(lobby.add_computer, user_id=caller.user_id)
        await caller.show(await self._tables.change(table, adds, late_ok=True))

    @handles(controls.Start)
    async def start(self, caller: Caller, control: controls.Start) -> None:
        def starts(latest: Table, now: float) -> Table:
            if latest.match and latest.holds(caller.user_id):  # A second click.
                return latest
            return lobby.start(latest, now, caller.user_id, str(caller.interaction_id))

        table = await caller.table(self._tables, control.table_id)
        await caller.show(await self._tables.change(table, starts, late_ok=True), with_hand=True)

    @handles(controls.OpenOptions)
    async def options(self, caller: Caller, control: controls.OpenOptions) -> None:
        table = await caller.open_table(self._tables, control.table_id)
        lobby.as_host(table, caller.user_id)
        await caller.show_hand(table, anew=True)

    @handles(controls.SetOption)
    async def set_option(self, caller: Caller, control: controls.SetOption) -> None:
        def chooses(table: Table, now: float) -> Table:
            change = partial(read_form, table.game, field=control.field, values=caller.chosen)
            return lobby.choose(table, now, caller.user_id, change)

        await self._in_options(caller, control, chooses)

    @handles(controls.RemoveComputer)
    async def remove_computer(self, caller: Caller, control: controls.RemoveComputer) -> None:
        removes = partial(lobby.remove_computer, user_id=caller.user_id)
        await self._in_options(caller, control, removes)

    @handles(controls.Cancel)
    async def cancel(self, caller: Caller, control: controls.Cancel) -> None:
        await self._in_options(caller, control, partial(lobby.cancel, user_id=caller.user_id))

    async def _in_options(
        self, caller: Caller, control: controls.AtTable, transition: Transition
    ) -> None:
        """Change the lobby from its options form, which is the host's hand until the start."""
        table = await caller.open_table(self._tables, control.table_id)
        if not table.dealt:
            try:
                table = await self._tables.apply(table.id, transition)
            except Refusal as refusal:
                if refusal.reason is No.TOO_MANY_SEATED:
                    # The select would otherwise go on showing the choice that was refused.
                    await caller.show_hand(table)
                raise
        await caller.show_hand(table)

    def _waiting_for(self, caller: Caller) -> Table:
        """A table of this game at which the caller has a seat, or else its newest open lobby."""
        here = reversed(self._tables.in_channel(caller.channel_id))
        tables = [table for table in here if table.game_name == caller.game]
        for table in (
            *(table for table in tables if table.holds(caller.user_id)),
            *(table for table in tables if table.seat_of(caller.user_id) is not None),
            *(t for t in tables if t.phase is Phase.LOBBY and len(t.seats) < lobby.most_seats(t)),
        ):
            return table
        raise Refusal(No.NO_LOBBY)
