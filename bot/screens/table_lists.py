"""Lists of open tables: a person's own, and those that an onlooker can watch."""

from collections.abc import Sequence

from bot.language import N_, _, ngettext
from bot.screens import controls, seats
from bot.screens.front_door import play_button
from bot.screens.games import SCREENS
from bot.screens.invitation import Accept
from bot.screens.parts import (
    MOST_OPTIONS,
    Component,
    Screen,
    Style,
    beside,
    button,
    option,
    rows,
    screen,
    select,
)
from bot.screens.text import dotted, plain, small, when
from bot.tables.kinds import DAILY, SOLO
from bot.tables.view import Phase, TableView

MOST_LISTED = 12
"""Each takes three of a message's 40 components."""
PRIVATE_NAMES = {SOLO.name: N_("solo"), DAILY.name: N_("daily deal")}
"""What a list calls each kind of table that has no channel to be known by."""


class Watch(controls.AtTable, frozen=True, tag="watch"): ...


def my_games_screen(tables: Sequence[TableView]) -> Screen:
    """The reader's tables: those that wait for them first, the most urgent on top."""
    heading = "### " + _("Your games")
    if not tables:
        plays = map(play_button, SCREENS)
        return screen(heading, _("You are at no table in this server."), *rows(*plays))
    ordered = sorted(tables, key=lambda table: (not _waits_for_reader(table), table.deadline))
    rest = len(ordered[MOST_LISTED:])
    more = ngettext("And {number} more.", "And {number} more.", rest).format(number=rest)
    return screen(heading, *map(_entry, ordered[:MOST_LISTED]), small(more) if rest else None)


def which_to_watch(tables: Sequence[TableView]) -> Screen:
    return screen(_("Which table do you want to watch?"), table_select(tables, Watch))


def table_select(tables: Sequence[TableView], control: type[controls.AtTable]) -> Component:
    """A choice among the newest of these tables, each named by its players."""
    choices = [
        option(", ".join(map(plain, seats.names(table))), table.id, SCREENS[table.game_name].title)
        for table in tables[-MOST_OPTIONS:]
    ]
    return select(_("Table"), control(controls.CHOSEN), choices)


def which_game(table: TableView) -> str:
    """Tells one of a person's tables from the rest: its game, their opponents and its place."""
    others = seats.these(seats.names(table), [s for s in table.people if s != table.reader])
    where = f"<#{table.channel_id}>" if table.kind.public else _(PRIVATE_NAMES[table.kind_name])
    return dotted(SCREENS[table.game_name].title, others, where)


def _waits_for_reader(table: TableView) -> bool:
    if table.reader is None:
        return True
    if table.phase is Phase.BETWEEN_DEALS:
        return not table.seats[table.reader].ready
    return table.turn == table.reader


def _entry(table: TableView) -> Component:
    waits, state = _waits_for_reader(table), _state(table)
    ends = when(table.deadline) if waits and table.timed and table.turn is not None else None
    lines = [
        dotted(f"**{state}**" if waits else state, ends),
        small(which_game(table)),
    ]
    opens = (
        button(_("Join"), Accept(table.id), Style.MAIN)
        if table.reader is None
        else button(_("My hand"), controls.NewHand(table.id), Style.MAIN if waits else Style.PLAIN)
    )
    return beside("\n".join(lines), opens)


def _state(table: TableView) -> str:
    if table.reader is None:
        return _("You are invited")
    if table.phase is Phase.LOBBY:
        return _("Not started yet")
    if table.turn is None:
        return _("The deal is over")
    if table.turn == table.reader:
        return _("Your turn")
    return _("{name}'s turn").format(name=seats.these(seats.names(table), [table.turn]))
