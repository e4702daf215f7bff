"""Every command and click passes through here, so that each is answered whatever goes wrong."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.actions.caller import Caller, Origin
from bot.actions.rate_limit import RateLimit
from bot.actions.routing import Router
from bot.delivery.delivery import Delivery
from bot.delivery.errors import Undelivered
from bot.delivery.reply import Reply, note_lost_answer
from bot.language import of_locale
from bot.logs import about
from bot.screens import refusals
from bot.screens.controls import OWN_TABLE, AtTable, ForGame, Request
from bot.screens.game import Names
from bot.screens.look import looking
from bot.screens.parts import MOST_OPTIONS
from bot.screens.seats import names
from bot.screens.text import shortened
from bot.tables import seats
from bot.tables.outages import Outages
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tasks import Tasks
from db.database import StorageError
from db.values import ServerSettings
from engine.games import GAMES

MOST_AT_ONCE = 250
"""Any more are refused, since a longer queue would outlast Discord's 3 seconds for an answer."""
KEYSTROKE_COST = 0.1
ANY_GAME = next(iter(GAMES))
"""Whose commands a refusal suggests, when no game is in question."""

Suggestions = Callable[[Any, Names], Iterable[tuple[str, str]]]
"""From a player's view of the deal, and the seats' names, to autocomplete's labels and values."""

log = logging.getLogger(__name__)


class Dispatcher:
    """Turns an interaction into a caller and a request, and runs the request's handler."""

    def __init__(
        self,
        router: Router,
        tables: Tables,
        profiles: Profiles,
        delivery: Delivery,
        outages: Outages,
        rate_limit: RateLimit,
    ) -> None:
        self.router = router
        self.tasks = Tasks()
        self.stopping = False
        self.invite_link = ""
        self.answer_listeners: list[Callable[[float], None]] = []
        """Each is told how many seconds an interaction waited for its answer."""
        self._tables = tables
        self._profiles = profiles
        self._delivery = delivery
        self._outages = outages
        self._rate_limit = rate_limit

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Handle a button or a select. Commands arrive through their cogs."""
        if interaction.type is discord.InteractionType.component:
            data = cast(dict[str, Any], interaction.data)
            control = self.router.read(data["custom_id"], data.get("values", ()))
            game = control.game if isinstance(control, ForGame) else ANY_GAME
            await self.handle(interaction, control, game)

    async def handle(
        self, interaction: discord.Interaction, request: Request | None, game: str = ANY_GAME
    ) -> None:
        """Run a request. None stands for one that the bot does not know."""
        caller = self._caller(interaction, game)
        began = asyncio.get_running_loop().time()
        if task := asyncio.current_task():
            self.tasks.keep(task)
        try:
            try:
                self._admit(caller)
                caller.preferences = await self._profiles.preferences(caller.user_id)
                caller.settings = await self._settings(interaction, caller.server_id)
                await self._bring_back(caller, request)
                with looking(caller.look):
                    await self.router.run(caller, request)
            except Undelivered:
                raise
            except Exception as error:
                with looking(caller.look):
                    await self._explain(caller, request, error)
            if caller.clicked:
                await caller.reply.defer()
        except Undelivered as error:
            note_lost_answer(error, self._about(caller, request))
        finally:
            caller.reply.forget()
        if caller.reply.answered_at is not None:
            for listener in self.answer_listeners:
                listener(caller.reply.answered_at - began)

    def suggest(
        self, interaction: discord.Interaction, game: str, suggestions: Suggestions
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete for a player on turn. It cannot be deferred, so it waits for nothing."""
        caller = self._caller(interaction, game)
        caller.reply.forget()
        table, user_id = self._table_in_use(caller, None), caller.user_id
        if not (self._rate_limit.admits(user_id, KEYSTROKE_COST) and table):
            return []
        if table.game_name != game or table.turn != table.seat_of(user_id):
            return []
        caller.preferences, caller.settings = self._profiles.cached(user_id, caller.server_id)
        try:
            with looking(caller.look):
                view = table.view(table.turn)
                found = list(suggestions(view.deal, names(view)))[:MOST_OPTIONS]
        except Exception:
            log.exception("autocomplete failed", extra=self._about(caller, None))
            return []
        return [app_commands.Choice(name=shortened(name, 100), value=text) for name, text in found]

    def _admit(self, caller: Caller) -> None:
        if not caller.server_id:
            raise Refusal(No.NOT_IN_A_SERVER)
        self._outages.heard_from(caller.server_id)
        if not self._rate_limit.admits(caller.user_id):
            raise Refusal(No.TOO_FAST)
        if self.stopping or len(self.tasks) > MOST_AT_ONCE:
            raise Refusal(No.BUSY)
        if caller.origin is Origin.PRIVATE and not caller.owns_message:
            raise Refusal(No.NOT_YOURS)

    async def _settings(self, interaction: discord.Interaction, server_id: int) -> ServerSettings:
        """The server's settings, rid of any channel that has been deleted since."""
        settings = await self._profiles.settings(server_id)
        server = interaction.client.get_guild(server_id)
        if server is None or server.unavailable or all(map(server.get_channel, settings.channels)):
            return settings
        return await self._profiles.configure(
            server_id,
            lambda old: replace(old, channels=tuple(filter(server.get_channel, old.channels))),
        )

    async def _bring_back(self, caller: Caller, request: Request | None) -> None:
        """A person who was away from their table is back as soon as they ask for anything."""
        table = self._table_in_use(caller, request)
        if table and table.is_away(caller.user_id):
            with suppress(Refusal):
                await self._tables.apply(table.id, partial(seats.wake, user_id=caller.user_id))

    def _table_in_use(self, caller: Caller, request: Request | None) -> Table | None:
        """The open table that a control names, or else the caller's own."""
        if not isinstance(request, AtTable) or request.table_id == OWN_TABLE:
            return caller.own_table(self._tables)
        table = self._tables.get(request.table_id) if request.table_id in self._tables else None
        return table if table and table.server_id == caller.server_id else None

    async def _explain(self, caller: Caller, request: Request | None, error: Exception) -> None:
        if isinstance(error, Refusal):
            await self._refuse(caller, request, error)
            return
        reference, where = secrets.token_hex(4), self._about(caller, request)
        if isinstance(error, StorageError):
            log.error("the database failed (%s): %s", reference, error, extra=where)
            await caller.tell(refusals.not_saved(reference))
        else:
            log.error("an action failed (%s)", reference, exc_info=error, extra=where)
            await caller.tell(refusals.apology(reference))

    async def _refuse(self, caller: Caller, request: Request | None, refusal: Refusal) -> None:
        """Say why not. In play, the hand says it, so that refusals do not pile up under it."""
        table = self._table_in_use(caller, request)
        named = table if isinstance(request, AtTable) and caller.clicked else None
        game = refusal.game or (named.game_name if named else caller.game)
        why = refusals.of_table(refusal, game)
        if table and refusal.reason in refusals.SAID_IN_THE_HAND and table.holds(caller.user_id):
            await caller.show_hand(table, refusal=why)
        else:
            await caller.tell(why, *refusals.way_on(refusal, game))

    def _about(self, caller: Caller, request: Request | None) -> dict[str, object]:
        table = self._table_in_use(caller, request)
        return about(caller.server_id, table.id if table else None)

    def _caller(self, interaction: discord.Interaction, game: str) -> Caller:
        message, channel, user = interaction.message, interaction.channel, interaction.user
        origin, owner = Origin.COMMAND, user.id
        if message:
            origin = Origin.PRIVATE if message.flags.ephemeral else Origin.PUBLIC
            if message.interaction_metadata:
                owner = message.interaction_metadata.user.id
        in_thread = isinstance(channel, discord.Thread)
        needed = [
            "view_channel",
            "send_messages_in_threads" if in_thread else "send_messages",
            "attach_files",
        ]
        is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
        granted, theirs = interaction.app_permissions, interaction.permissions
        return Caller(
            delivery=self._delivery,
            note_look=self._tables.note_look,
            reply=Reply.to(interaction, self._delivery.sender),
            interaction_id=interaction.id,
            chosen=cast(dict[str, Any], interaction.data or {}).get("values", ()),
            origin=origin,
            game=game,
            server_id=interaction.guild_id or 0,
            channel_id=_home_channel(interaction),
            parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
            user_id=user.id,
            name=user.display_name,
            owns_message=owner == user.id,
            manages_server=theirs.administrator or theirs.manage_guild,
            manages_messages=theirs.administrator or theirs.manage_messages,
            lacking=[
                name for name in needed if not (granted.administrator or getattr(granted, name))
            ],
            invite_link=None if is_member else self.invite_link,
            own_language=of_locale(interaction.locale.value),
            server_language=of_locale(interaction.guild_locale and interaction.guild_locale.value),
        )


def _home_channel(interaction: discord.Interaction) -> int:
    """The bot starts threads only for tables, and those belong to the channel that holds them."""
    channel, bot = interaction.channel, interaction.client.user
    if isinstance(channel, discord.Thread) and bot and channel.owner_id == bot.id:
        return channel.parent_id
    return interaction.channel_id or 0
