"""Every interaction passes through here, so that each gets its answer whatever goes wrong."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable

import discord
from discord import app_commands

from bot.actions.app import App
from bot.actions.caller import Caller, Origin
from bot.delivery.reply import Reply, note_lost_answer
from bot.delivery.wire import Undelivered
from bot.language import of_locale
from bot.logs import about
from bot.screens import refusals
from bot.screens.look import looking
from bot.screens.parts import MOST_OPTIONS
from bot.screens.text import shortened
from bot.tables.refusals import No, Refusal
from db.database import StorageError
from engine.games import GAMES

MOST_AT_ONCE = 1000
KEYSTROKE_COST = 0.1
ANY_GAME = next(iter(GAMES))
"""Whose commands a refusal suggests, until the game in question is known."""

Action = Callable[[Caller], Awaitable[object]]

log = logging.getLogger(__name__)


async def attend(app: App, interaction: discord.Interaction, game: str, action: Action) -> None:
    loop, caller = asyncio.get_running_loop(), _caller(app, interaction, game)
    began = loop.time()
    if task := asyncio.current_task():
        app.attending.keep(task)
    try:
        try:
            _admit(caller)
            await _recognise(caller)
            with looking(caller.look):
                await action(caller)
        except Exception as error:
            with looking(caller.look):
                await _explain(caller, error)
        if caller.reply.clicked:
            await caller.reply.defer()
    except Undelivered as error:
        note_lost_answer(error, _about(caller))
    finally:
        caller.reply.forget()
    if caller.reply.answered_at is not None:
        for note in app.answer_times:
            note(caller.reply.answered_at - began)


async def suggest(
    app: App,
    interaction: discord.Interaction,
    game: str,
    suggestions: Callable[[Caller], Iterable[tuple[str, str]]],
) -> list[app_commands.Choice[str]]:
    """Autocomplete, from names and values. It cannot be deferred, so it waits for nothing."""
    caller = _caller(app, interaction, game)
    caller.reply.forget()
    if not app.flood.admits(caller.user_id, KEYSTROKE_COST):
        return []
    caller.preferences, caller.settings = app.directory.remembered(caller.user_id, caller.server_id)
    try:
        with looking(caller.look):
            found = list(suggestions(caller))[:MOST_OPTIONS]
    except Exception:
        log.exception("autocomplete failed", extra=_about(caller))
        return []
    return [app_commands.Choice(name=shortened(name, 100), value=value) for name, value in found]


def _admit(caller: Caller) -> None:
    app = caller.app
    if not caller.server_id:
        raise Refusal(No.NOT_IN_A_SERVER)
    app.outages.came_up(app.shards.of(caller.server_id))
    if not app.flood.admits(caller.user_id):
        raise Refusal(No.TOO_FAST)
    if app.stopping or len(app.attending) > MOST_AT_ONCE:
        raise Refusal(No.BUSY)
    if caller.origin is Origin.PRIVATE and not caller.owns_message:
        raise Refusal(No.NOT_YOURS)


async def _recognise(caller: Caller) -> None:
    caller.preferences = await caller.app.directory.preferences(caller.user_id)
    caller.settings = await caller.app.directory.settings(caller.server_id)


async def _explain(caller: Caller, error: Exception) -> None:
    if isinstance(error, Undelivered):
        raise error
    if isinstance(error, Refusal):
        await caller.tell(refusals.of_table(error, caller.game))
        return
    reference = secrets.token_hex(4)
    if isinstance(error, StorageError):
        log.error("the database failed (%s): %s", reference, error, extra=_about(caller))
        await caller.tell(refusals.not_saved(reference))
    else:
        log.error("an action failed (%s)", reference, exc_info=error, extra=_about(caller))
        await caller.tell(refusals.apology(reference))


def _about(caller: Caller) -> dict[str, object]:
    table = caller.app.tables.seating(caller.channel_id, caller.user_id)
    return about(caller.server_id, table.id if table else None)


def _caller(app: App, interaction: discord.Interaction, game: str) -> Caller:
    message, channel, user = interaction.message, interaction.channel, interaction.user
    origin, owner = Origin.COMMAND, user.id
    if message:
        origin = Origin.PRIVATE if message.flags.ephemeral else Origin.PUBLIC
        owner = message.interaction_metadata.user.id if message.interaction_metadata else owner
    in_thread = isinstance(channel, discord.Thread)
    needed = [
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "attach_files",
    ]
    granted, theirs = interaction.app_permissions, interaction.permissions
    clicked = message.id if message else None
    return Caller(
        app=app,
        reply=Reply(app.wire, app.attending, interaction.id, interaction.token, clicked, app.now()),
        id=interaction.id,
        origin=origin,
        game=game,
        server_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        user_id=user.id,
        name=user.display_name,
        owns_message=owner == user.id,
        manages_server=theirs.administrator or theirs.manage_guild,
        manages_messages=theirs.administrator or theirs.manage_messages,
        lacking=[name for name in needed if not (granted.administrator or getattr(granted, name))],
        own_language=of_locale(interaction.locale.value),
        server_language=of_locale(interaction.guild_locale and interaction.guild_locale.value),
    )
