"""The lobby: who is seated, and under which rules."""

from bot.language import _
from bot.screens import controls, invitation, options, phone, seats
from bot.screens.games import SCREENS
from bot.screens.parts import Screen, Style, button, rows, screen
from bot.screens.rules import rules_button
from bot.screens.text import dotted, escaped, small
from bot.tables.view import TableView

ROOM = 280
"""In pixels. Discord's own lines above a message take 60 more."""


def lobby_screen(table: TableView) -> Screen:
    """Where room is short, the seated share a line, and then the game's suggestion goes."""
    words, names = SCREENS[table.game_name], seats.names(table)
    taken = _("{taken} of {most} seats").format(taken=len(names), most=table.most_seats)
    seated = [
        seats.bold(name) + (" (" + _("host") + ")" if seat == table.host else "")
        for seat, name in enumerate(names)
    ]
    players, room = len(names) + len(table.expected), table.free_seats or table.expected
    heading = f"### {dotted(words.title, taken)}"
    notes = [options.in_words(table), _next_step(table)]
    suggestion = words.suggestion(table.rules, players)
    buttons = rows(
        button(_("Join"), controls.Join(table.id), Style.MAIN if room else Style.PLAIN),
        invitation.decline_button(table),
        button(_("Start"), controls.Start(table.id), Style.GO),
        button(_("Options"), controls.OpenOptions(table.id)),
        rules_button(table),
        button(_("Leave"), controls.Leave(table.id)),
    )
    guests = invitation.guest_lines(table)
    together = [", ".join(seated), *guests]
    for people, advice in (
        ([*seated, *guests], suggestion),
        (together, suggestion),
        (together, None),
    ):
        shown = screen(heading, *people, *map(small, filter(None, [*notes, advice])), *buttons)
        if phone.height(shown.components) <= ROOM:
            break
    return shown


def _next_step(table: TableView) -> str | None:
    if table.expected:
        return _("The cards are dealt when all have joined.")
    if len(table.seats) > 1 or not table.kind.open_seats:
        return None
    text = _("Friends can **Join**, or {host} can **Start** now against computers.")
    return text.format(host=escaped(seats.names(table)[0]))
