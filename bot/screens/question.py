"""The question that is asked when typed cards do not name one move for certain."""

from bot.language import _
from bot.screens.controls import MoveTarget
from bot.screens.games import SCREENS
from bot.screens.parts import Part, Style, button, rows
from bot.tables.view import TableView
from engine.errors import Ambiguous

MOST_BUTTONS = 10


def which_move(doubt: Ambiguous, table: TableView) -> list[Part]:
    """A button for each move, under any spreads, to whose numbers a move may refer."""
    words, target = SCREENS[table.game_name], MoveTarget(table.id, table.number)
    moves = map(table.game.read_move, doubt.moves[:MOST_BUTTONS])
    return [
        _("Which move do you mean?") if len(doubt.moves) > 1 else _("Do you mean this move?"),
        *(words.laid_by(table.deal, seat) for seat in range(len(table.seats))),
        *rows(*(button(words.move(move), target.move(move), Style.MAIN) for move in moves)),
    ]
