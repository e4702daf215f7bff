"""`tunge doctor`: check all that the bot needs, change nothing, and name the fix for each fault."""

import argparse
import asyncio
import os
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

from bot.cli import connecting
from bot.cli.channel_check import check_channel
from bot.cli.operating import BAD_SETTING, FAILURES, status_of
from bot.cli.portal import Application
from bot.cli.stored import checked_version
from bot.client import invite_link
from bot.cogs import registration
from bot.health.monitor import Monitor, PortTaken
from bot.logs import start_logging
from bot.settings import BadSetting, Settings, require_token, survey
from db import files, schema
from db.connect import is_postgres, sqlite_path


def main(arguments: argparse.Namespace) -> int:
    try:
        settings, problems = survey(os.environ, Path.cwd())
    except BadSetting as error:
        _say("FAIL", error)
        return BAD_SETTING
    start_logging(settings.log_level, [settings.token])
    for warning in settings.warnings:
        _say("note", warning)
    for problem in problems.values():
        _say("FAIL", problem)
    if not problems:
        _say("ok", "The settings can be read.")
    statuses = [BAD_SETTING] * len(problems)
    # Each check, under the start of the names of the settings that it needs.
    checks: dict[str, Callable[[Settings], Coroutine[Any, Any, None]]] = {
        "TUNGE_DATABASE": _database,
        "TUNGE_METRICS_": _monitoring,
        "DISCORD_": partial(_discord, channel_id=arguments.channel),
    }
    for needs, check in checks.items():
        # A bad setting has its default for a value, and that is not what was meant.
        if not any(name.startswith(needs) for name in problems):
            try:
                asyncio.run(check(settings))
            except FAILURES as failure:
                for sentence in failure.args:
                    _say("FAIL", sentence)
                statuses.append(status_of(failure))
    print("Mend what failed, and run tunge doctor again." if statuses else "All is well.")
    return max(statuses, default=0)


async def _database(settings: Settings) -> None:
    name = "The PostgreSQL database"
    if not is_postgres(settings.database):
        path = sqlite_path(settings.database)
        name = f"The database {path}"
        files.check_usable(path)
        if not path.exists():
            _say("ok", f"{name} will be made at the first start.")
            return
    version = await checked_version(settings.database)
    if version == schema.latest():
        _say("ok", f"{name} is sound.")
    else:
        _say("ok", f"{name} will be {'upgraded' if version else 'set up'} at the next start.")


async def _monitoring(settings: Settings) -> None:
    if port := settings.metrics_port:
        try:
            async with Monitor().serving(settings.metrics_host, port):
                _say("ok", f"Port {port} is free for /healthz and /metrics.")
        except PortTaken as taken:
            _say("note", f"{taken} All is well if it is the running bot that has it.")


async def _discord(settings: Settings, channel_id: int | None) -> None:
    token = require_token(settings)
    application = await connecting.ask(settings, token, "/oauth2/applications/@me", Application)
    _say("ok", f"Discord accepts the token of {application.name}.")
    _say("ok", f"Invite it to a server: {invite_link(int(application.id))}")
    for note in application.notes():
        _say("note", note)
    if faults := list(application.faults()):
        raise BadSetting(*faults)
    await connecting.point_at_discord(settings, token)
    await connecting.knock_at_gateway(settings)
    _say("ok", "Discord's gateway answers.")
    await _commands(settings, token, application)
    if channel_id:
        await check_channel(settings, token, channel_id, partial(_say, "ok"))


async def _commands(settings: Settings, token: str, application: Application) -> None:
    path = f"/applications/{application.id}/commands?with_localizations=true"
    theirs = await connecting.ask(settings, token, path, list[registration.Command])
    ours = await registration.payload()
    if not registration.differ(ours, theirs):
        _say("ok", "The commands are registered.")
        return
    known = {command["name"] for command in theirs}
    missing = ", ".join(f"/{each['name']}" for each in ours if each["name"] not in known)
    state = f"not registered ({missing})" if missing else "registered, but out of date"
    _say(
        "note",
        f"The commands are {state}. The bot sees to that when it starts; "
        "if it is running, its log says why it could not.",
    )


def _say(verdict: str, sentence: object) -> None:
    print(f"{verdict:<5} {sentence}", flush=True)
