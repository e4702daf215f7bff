"""A server's settings, and a person's preferences."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.actions import choices, opening
from bot.actions.caller import Caller
from bot.language import LANGUAGES, _
from bot.screens.leaderboard import BOARDS, spreadsheet
from bot.screens.look import looking
from bot.screens.settings import defaults_screen, preferences_screen, settings_screen
from bot.tables.lobby import default_options
from bot.tables.refusals import No, Refusal
from db import leaderboards
from db.leaderboards import Board
from db.values import ServerSettings
from engine.games import GAMES


async def settings(caller: Caller, field: str = "", values: Sequence[str] = ()) -> None:
    _check_manager(caller)
    if field == "channels":
        channels = tuple(int(value) for value in values if value.isdecimal())
        await _configure(caller, lambda old: replace(old, channels=channels))
    elif field == "language":
        await _configure(caller, lambda old: replace(old, language=_language(values)))
        await _retell_tables(caller)
    with looking(caller.look):
        await caller.turn_to(settings_screen(caller.settings))


async def defaults(caller: Caller, field: str = "", values: Sequence[str] = ()) -> None:
    _check_manager(caller)
    game = GAMES[caller.game]

    def changed(old: ServerSettings) -> ServerSettings:
        options = choices.chosen(game, default_options(game, old), field, values)
        return replace(old, options=old.options | {game.name: options})

    if field:
        await _configure(caller, changed)
    await caller.turn_to(defaults_screen(game, opening.defaults(caller)))


async def export(caller: Caller) -> None:
    _check_manager(caller)
    async with caller.app.database.reading() as session:
        boards = {
            name: await leaderboards.whole(session, Board(caller.server_id, caller.game, name))
            for name in BOARDS
        }
    await caller.tell(_("Every board, for all time."), spreadsheet(caller.game, boards))


async def preferences(caller: Caller, field: str = "", values: Sequence[str] = ()) -> None:
    chosen = caller.preferences
    if field == "language":
        chosen = replace(chosen, language=_language(values))
    elif field == "switches":
        switches = {name: name in values for name in ("text_only", "four_colour", "by_suit")}
        chosen = replace(chosen, reminders="no_reminders" not in values, **switches)
    if chosen != caller.preferences:
        await caller.enrol()
        await caller.app.directory.prefer(caller.user_id, chosen)
        caller.preferences = chosen
        caller.app.office.restyle(caller.user_id, caller.look)
    with looking(caller.look):
        await caller.turn_to(preferences_screen(chosen))


def _check_manager(caller: Caller) -> None:
    if not caller.manages_server:
        raise Refusal(No.NOT_A_MANAGER)


def _language(values: Sequence[str]) -> str | None:
    return next((value for value in values if value in LANGUAGES), None)


async def _configure(caller: Caller, change: Callable[[ServerSettings], ServerSettings]) -> None:
    caller.settings = await caller.app.directory.configure(caller.server_id, change)


async def _retell_tables(caller: Caller) -> None:
    language = caller.public_language
    for table in caller.app.tables:
        if table.server_id == caller.server_id and table.language != language:
            with suppress(Refusal):
                await caller.app.tables.apply(
                    table.id, lambda t, now: replace(t, language=language)
                )
