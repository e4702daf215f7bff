"""Telling Discord of our commands, when they differ from those that it has."""

import asyncio
import logging
from typing import Any, cast

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.cogs.cards import CardsCommands
from bot.cogs.dispatch import Dispatcher
from bot.cogs.tonk import TonkCommands
from bot.cogs.tunge import TungeCommands
from bot.delivery import requests
from bot.delivery.errors import Undelivered
from bot.delivery.sender import Sender
from bot.language import ENGLISH, _, of_locale, speaking
from bot.tasks import Tasks

COGS = (TungeCommands, TonkCommands, CardsCommands)
ENTRY_POINT = 4
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 30, 3600

Command = dict[str, Any]

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)
_COMPARED = (
    *("type", "name", "description", "name_localizations", "description_localizations"),
    *("required", "autocomplete", "value", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
    *("contexts", "integration_types", "default_member_permissions"),
)

log = logging.getLogger(__name__)


class Descriptions(app_commands.Translator):
    """Names stay English everywhere, so that the docs and the screens can quote them."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = of_locale(locale.value)
        if language in (None, ENGLISH) or context.location not in _TRANSLATED:
            return None
        with speaking(language or ENGLISH):
            return _(string.message)


async def payload() -> list[Command]:
    """Our commands, as Discord is told of them. It needs no connection and no database."""
    tree = app_commands.CommandTree(
        discord.Client(intents=discord.Intents(guilds=True)),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    # These cogs are only read, and so never use a dispatcher.
    groups = [cog(cast(Dispatcher, None)).app_command for cog in COGS]
    ours = [await each.get_translated_payload(tree, Descriptions()) for each in groups if each]
    for command in ours:
        # discord.py always sends it, but Discord does not describe it for this request.
        command.pop("nsfw")
    return ours


def differ(ours: list[Command], theirs: list[Command]) -> bool:
    """Whether Discord's commands are not ours. Its Entry Point command is none of our business."""
    theirs = [command for command in theirs if command.get("type") != ENTRY_POINT]
    return sorted(map(_essence, theirs), key=_name) != sorted(map(_essence, ours), key=_name)


class Registration:
    """Keeps Discord's list of commands equal to ours, and says so plainly if it cannot."""

    def __init__(self, sender: Sender) -> None:
        self.failure: str | None = None
        """Why the commands are not registered, while they are not."""
        self.tasks = Tasks()
        self._sender = sender

    async def start(self) -> None:
        """Try now. After a failure the bot still runs, for its open tables, and tries again."""
        if not await self._attempt():
            self.tasks.start(self._keep_trying())

    async def _keep_trying(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while True:
            await asyncio.sleep(pause)
            if await self._attempt():
                return
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)

    async def _attempt(self) -> bool:
        try:
            await self._register()
        except Undelivered as error:
            said = error if error.status else "no answer"
            self.failure = (
                f"The commands could not be registered ({said}), so they may be missing or out of "
                "date in Discord. The bot will try again; tunge doctor shows whether it succeeded."
            )
            log.error("%s", self.failure)
            return False
        self.failure = None
        return True

    async def _register(self) -> None:
        ours, theirs = await payload(), await self._sender.call(requests.read_commands())
        if differ(ours, theirs):
            # With Activities on, Discord refuses a list that lacks the Entry Point command.
            kept = [_to_send_back(each) for each in theirs if each.get("type") == ENTRY_POINT]
            await self._sender.call(requests.overwrite_commands([*ours, *kept]))
            log.info("registered the commands")


def _to_send_back(command: Command) -> Command:
    return {key: command[key] for key in (*_COMPARED, "id", "handler") if key in command}


def _name(command: Command) -> str:
    return str(command["name"])


def _plain(value: object) -> object:
    """Discord gives permissions back as text."""
    return int(value) if isinstance(value, str) and value.isdecimal() else value


def _essence(command: Command) -> Command:
    """Without what Discord adds, and without the defaults that it leaves out."""
    essence = {
        key: _plain(command[key])
        for key in _COMPARED
        if command.get(key) not in (None, {}, []) and command[key] is not False
    }
    return essence | {
        key: list(map(_essence, command.get(key) or ())) for key in ("options", "choices")
    }
