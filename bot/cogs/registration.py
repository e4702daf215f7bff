"""Telling Discord of our commands, when they differ from those that it has."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.ext import commands
from discord.http import Route

from bot.language import ENGLISH, _, of_locale, speaking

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


async def register(bot: commands.AutoShardedBot) -> None:
    translator = Descriptions()
    ours = [
        await each.get_translated_payload(bot.tree, translator) for each in bot.tree.get_commands()
    ]
    for command in ours:
        # discord.py always sends it, but Discord does not describe it for this request.
        command.pop("nsfw")
    path = "/applications/{application_id}/commands"
    try:
        route = Route("GET", path, application_id=bot.application_id)
        theirs = await bot.http.request(route, params={"with_localizations": "true"})
        if sorted(map(_essence, theirs), key=_name) != sorted(map(_essence, ours), key=_name):
            await bot.http.request(Route("PUT", path, application_id=bot.application_id), json=ours)
            log.info("registered the commands")
    except discord.HTTPException as error:
        log.warning("could not register the commands; those that Discord has stay: %s", error)


def _name(command: dict[str, Any]) -> str:
    return str(command["name"])


def _plain(value: object) -> object:
    """Discord gives permissions back as text."""
    return int(value) if isinstance(value, str) and value.isdecimal() else value


def _essence(command: dict[str, Any]) -> dict[str, Any]:
    """Without what Discord adds, and without the defaults that it leaves out."""
    essence = {
        key: _plain(command[key])
        for key in _COMPARED
        if command.get(key) not in (None, {}, []) and command[key] is not False
    }
    return essence | {
        key: list(map(_essence, command.get(key) or ())) for key in ("options", "choices")
    }
