"""The lobby: who is seated, and under which rules."""

from bot.language import _
from bot.screens import controls, options, seats
from bot.screens.games import SCREENS
from bot.screens.parts import Screen, Style, button, rows, screen
from bot.screens.rules import rules_button
from bot.screens.text import dotted, escaped, small
from bot.tables.view import TableView


def lobby_screen(table: TableView) -> Screen:
    words, names = SCREENS[table.game_name], seats.names(table)
    most = table.game.players(table.rules)[-1]
    taken = _("{taken} of {most} seats").format(taken=len(names), most=most)
    seated = [
        dotted(seats.bold(name), _("host") if seat == table.host else None)
        for seat, name in enumerate(names)
    ]
    return screen(
        f"### {dotted(words.title, taken)}",
        *seated,
        small(options.in_words(table)),
        *map(small, filter(None, [_next_step(table), words.suggestion(table.rules, len(names))])),
        *rows(
            button(
                _("Join"), controls.Join(table.id), Style.MAIN if len(names) < most else Style.PLAIN
            ),
            button(_("Start"), controls.Start(table.id), Style.GO),
            button(_("Options"), controls.OpenOptions(table.id)),
            rules_button(table),
            button(_("Leave"), controls.Leave(table.id)),
        ),
    )


def _next_step(table: TableView) -> str | None:
    if len(table.seats) > 1:
        return None
    text = _("Friends can **Join**, or {host} can **Start** now against computers.")
    return text.format(host=escaped(seats.names(table)[0]))
