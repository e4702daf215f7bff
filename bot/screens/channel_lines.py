"""The short messages that stand for a table in a busy channel."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.language import _
from bot.screens import controls, seats
from bot.screens.games import SCREENS
from bot.screens.parts import Screen, Style, button, mention, rows, screen
from bot.screens.result import who_won
from bot.screens.text import dotted, escaped, plain, shortened
from bot.tables.view import Phase, TableView

LONGEST_THREAD_NAME = 100


class NoThread(Enum):
    """Why a table cannot have a thread in some channel."""

    NOT_HERE = auto()
    """It is a thread itself, or a voice chat."""
    NOT_ALLOWED = auto()


def thread_name(table: TableView) -> str:
    title = SCREENS[table.game_name].title
    return shortened(dotted(title, ", ".join(map(plain, _people(table)))), LONGEST_THREAD_NAME)


def joining_line(table: TableView, thread_id: int | None) -> Screen:
    """The line in the channel from which a table's thread hangs."""
    buttons = []
    if table.phase is Phase.LOBBY:
        buttons = [
            button(_("Join"), controls.Join(table.id), Style.MAIN),
            button(_("Start"), controls.Start(table.id), Style.GO),
        ]
    elif table.phase is not Phase.OVER:
        buttons = [button(_("My hand"), controls.MyHand(table.id))]
    title, people = SCREENS[table.game_name].title, ", ".join(map(escaped, _people(table)))
    text = dotted(f"**{title}**", people, _thread(thread_id))
    return screen(text, *rows(*buttons), colour=None)


def result_line(table: TableView, thread_id: int | None, user_ids: Sequence[int]) -> Screen:
    """Who won, with a mention of these people."""
    return mention(
        dotted(
            who_won(table, seats.names(table)),
            _thread(thread_id) or SCREENS[table.game_name].title,
            " ".join(f"<@{user_id}>" for user_id in user_ids),
        ),
        user_ids,
    )


def pointer(link: str) -> Screen:
    """For someone who asks for a table that is shown somewhere else."""
    label = _("Go to the table")
    return screen(f"[{label}]({link})")


def _people(table: TableView) -> list[str]:
    names = seats.names(table)
    return [names[seat] for seat in table.people]


def _thread(thread_id: int | None) -> str | None:
    return f"<#{thread_id}>" if thread_id else None
