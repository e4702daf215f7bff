"""A server's settings, and a person's preferences."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.language import LANGUAGES, _
from bot.screens import controls
from bot.screens.leaderboard import BOARDS, spreadsheet
from bot.screens.look import looking
from bot.screens.options import read_form
from bot.screens.settings import (
    AT_ONCE,
    IN_THREADS,
    NEVER,
    defaults_screen,
    preferences_screen,
    settings_screen,
)
from bot.tables.lobby import default_options
from bot.tables.profiles import Profiles
from bot.tables.refusals import Refusal
from bot.tables.service import Tables
from bot.tables.table import Table
from db import leaderboards
from db.database import Database
from db.leaderboards import Board
from db.values import Preferences, ServerSettings
from engine.games import GAMES


class SettingsForms:
    """The forms of `/cards settings` and `/cards preferences`."""

    def __init__(self, database: Database, tables: Tables, profiles: Profiles) -> None:
        self._database = database
        self._tables = tables
        self._profiles = profiles

    @handles(controls.ChangeSettings)
    async def settings(self, caller: Caller, control: controls.ChangeSettings) -> None:
        caller.check_manages_server()
        if control.field == "channels":
            channels = tuple(int(value) for value in caller.chosen if value.isdecimal())
            await self._configure(caller, lambda old: replace(old, channels=channels))
        elif control.field == "threads":
            threads = IN_THREADS in caller.chosen
            await self._configure(caller, lambda old: replace(old, threads=threads))
        elif control.field == "language":
            language = _language(caller.chosen)
            await self._configure(caller, lambda old: replace(old, language=language))
            shared = [
                t for t in self._tables if t.server_id == caller.server_id and not t.one_player
            ]
            await self._translate(shared, caller.public_language)
        with looking(caller.look):
            await caller.turn_to(settings_screen(caller.settings, caller.reply.no_thread))

    @handles(controls.ShowDefaults)
    async def defaults(self, caller: Caller, control: controls.ForGame) -> None:
        caller.check_manages_server()
        game = GAMES[control.game]
        await caller.turn_to(defaults_screen(game, default_options(game, caller.settings)))

    @handles(controls.SetDefault)
    async def set_default(self, caller: Caller, control: controls.SetDefault) -> None:
        def changed(old: ServerSettings) -> ServerSettings:
            game = GAMES[control.game]
            options = read_form(game, default_options(game, old), control.field, caller.chosen)
            return replace(old, options=old.options | {game.name: options})

        caller.check_manages_server()
        await self._configure(caller, changed)
        await self.defaults(caller, controls.ShowDefaults(control.game))

    @handles(controls.ExportBoards)
    async def export(self, caller: Caller, control: controls.ExportBoards) -> None:
        caller.check_manages_server()
        async with self._database.reading() as session:
            boards = {
                name: await leaderboards.whole(session, Board(caller.server_id, control.game, name))
                for name in BOARDS
            }
        await caller.tell(_("Every board, for all time."), spreadsheet(control.game, boards))

    @handles(controls.ChangePreferences)
    async def preferences(self, caller: Caller, control: controls.ChangePreferences) -> None:
        def changed(old: Preferences) -> Preferences:
            values = caller.chosen
            if control.field == "language":
                return replace(old, language=_language(values))
            if control.field == "reminders":
                return replace(old, reminders=NEVER not in values, remind_at_once=AT_ONCE in values)
            switches = {name: name in values for name in ("text_only", "four_colour", "by_suit")}
            switches["invitations"] = "no_invitations" not in values
            # The form of 1.0.0 had this among its switches.
            return replace(old, reminders=old.reminders and NEVER not in values, **switches)

        if control.field in ("language", "switches", "reminders"):
            await caller.enrol(self._profiles)
            caller.preferences = await self._profiles.prefer(caller.user_id, changed)
            caller.delivery.restyle(caller.user_id, caller.look)
            own = self._tables.of_person(caller.server_id, caller.user_id)
            await self._translate(
                [table for table in own if table.one_player], caller.look.language
            )
        with looking(caller.look):
            await caller.turn_to(preferences_screen(caller.preferences))

    async def _configure(
        self, caller: Caller, change: Callable[[ServerSettings], ServerSettings]
    ) -> None:
        caller.settings = await self._profiles.configure(caller.server_id, change)

    async def _translate(self, tables: list[Table], language: str) -> None:
        for table in tables:
            if table.language != language:
                with suppress(Refusal):
                    await self._tables.apply(table.id, lambda t, now: replace(t, language=language))


def _language(values: Sequence[str]) -> str | None:
    return next((value for value in values if value in LANGUAGES), None)
