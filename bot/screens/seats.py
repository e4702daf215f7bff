"""Who sits at a table, in words."""

from string import ascii_uppercase

from bot.language import _
from bot.screens.game import Names
from bot.screens.text import escaped, listed, when
from bot.tables.view import TableView
from db.values import Presence, Seat


def names(table: TableView) -> list[str]:
    several = len(table.seats) - len(table.people) > 1
    named, letters = [], iter(ascii_uppercase)
    for seat in table.seats:
        if seat.player:
            named.append(seat.player.name or _("Erased player"))
        else:
            # A letter, since a number would run into the counts and scores beside it.
            lettered = _("Computer {letter}").format(letter=next(letters))
            named.append(lettered if several else _("Computer"))
    return named


def bold(name: str) -> str:
    return f"**{escaped(name)}**"


def these(names: Names, seats: list[int] | tuple[int, ...]) -> str:
    return listed([escaped(names[seat]) for seat in seats])


def standing_in(seat: Seat) -> str | None:
    """Why the computer has been playing a person's cards, if it has."""
    if seat.presence is Presence.GONE:
        return _("left, so the computer plays")
    if seat.presence is Presence.AWAY:
        return _("away, so the computer plays")
    return _("out of time, so the computer played the last turn") if seat.misses else None


def time_left(table: TableView) -> str | None:
    if table.timed and table.turn in table.present:
        return _("ends {when}").format(when=when(table.deadline))
    return None


def whose_turn(name: str) -> str:
    return _("{name}'s turn").format(name=escaped(name))
