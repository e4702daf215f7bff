"""What people do at a night: open it, join, leave, find their hand, and manage it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.actions.caller import Caller, Origin
from bot.actions.routing import handles
from bot.language import _
from bot.night import controls, progress, prompts, reading, screens
from bot.night.messages import NightMessages
from bot.night.progress import NightRefusal
from bot.night.service import Nights
from bot.screens.parts import Part
from bot.screens.text import escaped
from bot.tables import seats
from bot.tables.lobby import default_options
from bot.tables.profiles import Profiles
from bot.tables.refusals import Refusal
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tables.view import MINUTE
from db.nights import Entry, Night
from engine.games import GAMES

R = TypeVar("R")
Handler = Callable[[Any, Caller, R], Awaitable[None]]


def explained(handler: Handler[R]) -> Handler[R]:
    """Answer a night's refusal in words."""

    @wraps(handler)
    async def explaining(self: Any, caller: Caller, request: R) -> None:
        try:
            await handler(self, caller, request)
        except NightRefusal as refusal:
            await caller.send(prompts.refusal(refusal, caller.game))

    return explaining


class NightActions:
    """The command `night`, and every control of a night."""

    def __init__(
        self,
        nights: Nights,
        messages: NightMessages,
        tables: Tables,
        profiles: Profiles,
    ) -> None:
        self._nights = nights
        self._messages = messages
        self._tables = tables
        self._profiles = profiles

    @handles(controls.OpenNight)
    async def open(self, caller: Caller, asked: controls.OpenNight) -> None:
        if not await caller.may_open_here():
            return
        defaults, now = default_options(GAMES[caller.game], caller.settings), self._tables.now()
        wanted = Night(
            id=caller.interaction_id,
            server_id=caller.server_id,
            channel_id=caller.channel_id,
            game=caller.game,
            options=replace(defaults, deals=asked.deals, clock=asked.clock, hints=False),
            language=caller.public_language,
            opened_at=now,
            scheduled=asked.minutes is not None,
            rounds=asked.rounds,
            due_at=now + (asked.minutes * MINUTE if asked.minutes else progress.SIGN_UP_SECONDS),
            entries=(Entry(await caller.enrol(self._profiles)),),
        )
        night = await self._nights.open(wanted)
        if night.id != wanted.id:
            self._messages.move_down(night)
            await self._show_own(caller, night, _("This channel already has a night."))
        elif caller.reply.token.channel_id == night.channel_id:
            # Nothing is awaited between the commit and this answer, so it is not also posted.
            await self._messages.show(night, caller.reply, anew=True)
        else:  # The command was typed in a table's thread.
            where = _("The sign-up is in {channel}.")
            await caller.tell(where.format(channel=f"<#{night.channel_id}>"))

    @handles(controls.JoinNight)
    @explained
    async def join(self, caller: Caller, control: controls.JoinNight) -> None:
        """Count the caller in, and give them back their seat if they have left it."""
        night, player = await self._find(caller, control), await caller.enrol(self._profiles)
        night = await self._nights.join(night, player)
        if caller.origin is Origin.PUBLIC:
            await self._messages.show(night, caller.reply, anew=False)
        if table := self._table_of(night, caller.user_id):
            with suppress(Refusal):
                table = await self._tables.join(table.id, player, str(night.id), night.language)
                await caller.show_hand(table, anew=True)
                return
        if self._tables.seating(night.channel_id, caller.user_id):
            busy = _("You are at another table here. You enter at the first round after it ends.")
            await self._show_own(caller, night, busy, with_next=False)
        elif night.round or caller.origin is Origin.PRIVATE:
            await self._show_own(caller, night)

    @handles(controls.LeaveNight)
    @explained
    async def leave(self, caller: Caller, control: controls.LeaveNight) -> None:
        night = await self._find(caller, control)
        night = await self._nights.apply(night.id, partial(progress.leave, user_id=caller.user_id))
        if caller.origin is Origin.PUBLIC:
            await self._messages.show(night, caller.reply, anew=False)
        if night.round or caller.origin is Origin.PRIVATE:
            await self._show_own(caller, night)

    @handles(controls.StartNight)
    @explained
    async def start(self, caller: Caller, control: controls.StartNight) -> None:
        night = await self._find(caller, control)
        night = await self._nights.start(night, caller.user_id, caller.manages_messages)
        await self._messages.show(night, caller.reply, anew=False)

    @handles(controls.NightHand)
    @explained
    async def hand(self, caller: Caller, control: controls.NightHand) -> None:
        night = await self._find(caller, control)
        if table := self._table_of(night, caller.user_id):
            await caller.show_hand(table, anew=True)
        else:
            await self._show_own(caller, night, _("You have no table just now."))

    @handles(controls.ShowStandings)
    @explained
    async def standings(self, caller: Caller, control: controls.ShowStandings) -> None:
        await self._show_own(caller, await self._find(caller, control))

    @handles(controls.TablesStandings)
    @explained
    async def tables_standings(self, caller: Caller, control: controls.TablesStandings) -> None:
        night = await self._nights.of_table(caller.server_id, control.table_id)
        await self._show_own(caller, night, anew=True)

    @handles(controls.Manage)
    @explained
    async def manage(self, caller: Caller, control: controls.Manage) -> None:
        await caller.turn_to(prompts.panel(await self._managed(caller, control)))

    @handles(controls.RemovePlayer)
    @explained
    async def remove(self, caller: Caller, control: controls.RemovePlayer) -> None:
        """Remove a player from the night, and from their table unless the caller would gain."""
        night = await self._managed(caller, control)
        player = next((each for each in reading.field(night) if each.id == control.player_id), None)
        if player is None or player.user_id is None:
            await caller.turn_to(prompts.panel(night))
            return
        table = self._table_of(night, player.user_id)
        if table and table.seat_of(caller.user_id) is not None:
            table = None
        if not control.sure:
            await caller.turn_to(prompts.ask_to_remove(night, player.id, unseats=bool(table)))
            return
        night = await self._nights.apply(night.id, partial(progress.remove, player_id=player.id))
        if table:
            with suppress(Refusal):
                await self._tables.apply(table.id, partial(seats.expel, player=player))
        name = escaped(screens.names(night)[player.id])
        await caller.turn_to(prompts.panel(night, _("{name} is removed.").format(name=name)))

    @handles(controls.EndAfterRound)
    @explained
    async def end(self, caller: Caller, control: controls.EndAfterRound) -> None:
        night = await self._managed(caller, control)
        night = await self._nights.apply(night.id, progress.end_after_this_round)
        done = _("The night is over.") if night.over else _("This is the last round.")
        await caller.turn_to(prompts.panel(night, done))

    @handles(controls.CancelNight)
    @explained
    async def cancel(self, caller: Caller, control: controls.CancelNight) -> None:
        night = await self._managed(caller, control)
        if control.sure:
            night = await self._nights.apply(night.id, progress.cancel)
            await caller.turn_to(prompts.panel(night, _("The night is over.")))
        else:
            await caller.turn_to(prompts.ask_to_cancel(night))

    async def _find(self, caller: Caller, control: controls.AtNight) -> Night:
        return await self._nights.find(caller.server_id, control.night_id)

    async def _managed(self, caller: Caller, control: controls.AtNight) -> Night:
        night = await self._find(caller, control)
        progress.check_organises(night, caller.user_id, caller.manages_messages)
        await self._nights.check_not_barred(night, caller.user_id)
        return night

    def _table_of(self, night: Night, user_id: int) -> Table | None:
        """The person's table in this round, while it is in play."""
        table_id = reading.table_of(night, user_id)
        return self._tables.get(table_id) if table_id and table_id in self._tables else None

    async def _show_own(
        self,
        caller: Caller,
        night: Night,
        first: Part = None,
        *,
        with_next: bool = True,
        anew: bool = False,
    ) -> None:
        """Answer privately with the standings, and with what comes next for the caller."""
        table, user_id = self._table_of(night, caller.user_id), caller.user_id
        if table and not table.holds(user_id) and not night.over:
            night = progress.leave(night, user_id)  # As it will be when that table ends.
        coming = prompts.next_for(night, user_id) if with_next else None
        shown = prompts.own_standings(night, user_id, first, coming)
        await (caller.send if anew else caller.turn_to)(shown)
