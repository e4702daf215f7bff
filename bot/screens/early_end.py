"""The private questions that come before a match is given up, ended or closed."""

from collections.abc import Sequence

from bot.language import _
from bot.screens import controls, seats
from bot.screens.games import SCREENS
from bot.screens.parts import Component, Screen, Style, button, rows, screen
from bot.screens.table_lists import table_select, which_game
from bot.screens.text import escaped, small
from bot.tables.kinds import CountsFor, EarlyEnd
from bot.tables.view import TableView


class GiveUp(controls.AtTable, frozen=True, tag="resign"): ...


class EndAlone(controls.AtTable, frozen=True, tag="drop"):
    """The last person at a table ends its match with no result, and does not take the win."""


class TakeWinAnyway(controls.AtTable, frozen=True, tag="claim"): ...


def ask_to_give_up(table: TableView) -> Screen:
    if table.kind.counts_for is CountsFor.NO_BOARD:
        cost = _("You cannot come back to it.")
    elif table.reader in table.moved:
        cost = _("It counts as a loss.")
    else:
        cost = _(
            "You made no move, so it is no loss. If you keep doing this, your next win "
            "will not count."
        )
    give_up = button(_("Give up"), GiveUp(table.id), Style.DANGER)
    return screen(
        "### " + _("Give up this match?"),
        small(which_game(table)),
        cost,
        *rows(give_up, _play_on(table)),
    )


def ask_how_to_end(table: TableView) -> Screen:
    """For the last person at a table, who has nobody to agree with."""
    may_drop = table.kind.early_end is EarlyEnd.VOTE
    return screen(
        "### " + _("End this match?"),
        _("Nobody else is playing, so you can take the win."),
        *rows(
            button(_("Take the win"), controls.TakeWin(table.id), Style.GO),
            button(_("End with no result"), EndAlone(table.id), Style.DANGER) if may_drop else None,
            _play_on(table),
        ),
    )


def ask_to_move_first(table: TableView) -> Screen:
    text = _("You have made no move yet, so this win would not count. Make one first.")
    if table.kind.in_a_round:
        text = _("You have made no move yet, so this win would count only for the round.")
    return screen(
        text,
        *rows(_play_on(table), button(_("Take it anyway"), TakeWinAnyway(table.id))),
    )


def ask_which_to_close(tables: Sequence[TableView]) -> Screen:
    if len(tables) > 1:
        question = _("Which table should close? It will score nothing.")
        return screen(question, _tie(tables), table_select(tables, controls.CloseTable))
    (table,) = tables
    question = _("Close the {game} table of {players}?")
    return screen(
        question.format(game=SCREENS[table.game_name].title, players=_players(table)),
        small(_("It will score nothing, and the channel is told that you closed it.")),
        _tie(tables),
        *rows(button(_("Close the table"), controls.CloseTable(table.id), Style.DANGER)),
    )


def closed_notice(table: TableView, moderator: str) -> Screen:
    text = _("{name} closed the table of {players}. It scores nothing.")
    return screen(text.format(name=escaped(moderator), players=_players(table)), _tie([table]))


def _tie(tables: Sequence[TableView]) -> str | None:
    tie = _("For a night's round, it is a tie among those who were still playing.")
    return small(tie) if any(table.kind.in_a_round for table in tables) else None


def _players(table: TableView) -> str:
    return seats.these(seats.names(table), list(range(len(table.seats))))


def _play_on(table: TableView) -> Component:
    return button(_("Play on"), controls.Refresh(table.id), Style.MAIN)
