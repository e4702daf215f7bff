"""Joining a table, and the lobby's controls."""

from functools import partial

from msgspec.structs import replace

from bot.actions.caller import Caller, Origin
from bot.actions.routing import handles
from bot.screens import controls
from bot.screens.controls import OWN_TABLE
from bot.screens.invitation import OpenSeats, RemovePerson
from bot.screens.options import read_form
from bot.tables import guests, lobby
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables, Transition
from bot.tables.table import Table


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
            table = await caller.join(self._tables, self._profiles, table)
        await caller.show(table, with_hand=True)

    @handles(controls.AddComputer)
    async def add_computer(self, caller: Caller, control: controls.AddComputer) -> None:
        table = await caller.table(self._tables, control.table_id)
        adds = partial(lobby.add_computer, user_id=caller.user_id)
        table = await self._tables.change(table, adds, late_ok=True)
        if caller.origin is Origin.PUBLIC:  # A lobby of 1.0.0 has this button itself.
            await caller.show(table)
        else:
            await caller.show_hand(table, options=True)

    @handles(controls.Start)
    async def start(self, caller: Caller, control: controls.Start) -> None:
        def starts(latest: Table, now: float) -> Table:
            if latest.match and latest.holds(caller.user_id):  # A second click.
                return latest
            started = lobby.start(latest, now, caller.user_id, str(caller.interaction_id))
            language = caller.look.language if started.one_player else started.language
            return replace(started, language=language)

        table = await caller.table(self._tables, control.table_id)
        await caller.show(await self._tables.change(table, starts, late_ok=True), with_hand=True)

    @handles(controls.OpenOptions)
    async def options(self, caller: Caller, control: controls.OpenOptions) -> None:
        table = await caller.open_table(self._tables, control.table_id)
        lobby.as_host(table, caller.user_id)
        await caller.show_hand(table, options=True)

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

    @handles(RemovePerson)
    async def remove_person(self, caller: Caller, control: RemovePerson) -> None:
        removes = partial(guests.remove, user_id=caller.user_id, player_id=control.player_id)
        await self._in_options(caller, control, removes)

    @handles(OpenSeats)
    async def open_seats(self, caller: Caller, control: OpenSeats) -> None:
        await self._in_options(caller, control, partial(guests.open_seats, user_id=caller.user_id))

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
                    await caller.show_hand(table, options=True)
                raise
        await caller.show_hand(table, options=True)

    def _waiting_for(self, caller: Caller) -> Table:
        """A table of this game at which the caller has a seat, or else its newest open lobby."""
        here = reversed(caller.tables_here(self._tables))
        tables = [table for table in here if table.game_name == caller.game]
        user_id = caller.user_id
        found = (
            [table for table in tables if table.holds(user_id)]
            or [table for table in tables if user_id in table.user_ids]
            or [table for table in tables if guests.has_room_for(table, user_id)]
        )
        if not found:
            raise Refusal(No.NO_LOBBY)
        return found[0]
