"""Who sits at a table, in words."""

from functools import cache, lru_cache
from string import ascii_uppercase

from bot.language import LANGUAGES, _, catalogue, speaking
from bot.screens.game import Names
from bot.screens.games import SCREENS
from bot.screens.parts import Part
from bot.screens.text import (
    card_count,
    distinct,
    dotted,
    escaped,
    listed,
    minus,
    shortened,
    small,
    when,
)
from bot.tables.view import TableView
from db.values import Presence, Seat

_SHORT = 14


def names(table: TableView) -> list[str]:
    """Each seat's name, unlike any other at the table. Of two namesakes, the newer is "(2)"."""
    return list(_names(table.seats, catalogue()))


def short_names(table: TableView) -> list[str]:
    """The names for buttons and for the last moves, where room is short: Computer B is "🤖B"."""
    return list(_short_names(table.seats, catalogue()))


@lru_cache(maxsize=2048)
def _names(seats: tuple[Seat, ...], catalogue: object) -> Names:
    """The catalogue is given only so that each language is cached apart."""
    players = [seat.player for seat in seats]
    people = sorted(filter(None, players), key=lambda player: player.id)
    computers = len(players) - len(people)
    given = [player.name or _("Erased player") for player in people]
    named = dict(zip(people, distinct(given, _reserved(computers)), strict=True))
    unnamed = iter(_computers(computers))
    return [named[player] if player else next(unnamed) for player in players]


@lru_cache(maxsize=2048)
def _short_names(seats: tuple[Seat, ...], catalogue: object) -> Names:
    named, letters = list(_names(seats, catalogue)), iter(ascii_uppercase)
    several = sum(not seat.player for seat in seats) > 1
    for number, (seat, name) in enumerate(zip(seats, named, strict=True)):
        if several and not seat.player:
            named[number] = "🤖\u2060" + next(letters)
        elif len(name) > _SHORT:
            # The end stays, since that is where namesakes differ.
            named[number] = shortened(name, _SHORT - 4) + name[-4:]
    return named


def _computers(number: int) -> list[str]:
    if number == 1:
        return [_("Computer")]
    # A letter, since a number would run into the counts and scores beside it.
    return [_("Computer {letter}").format(letter=letter) for letter in ascii_uppercase[:number]]


@cache
def _reserved(computers: int) -> list[str]:
    """The computers' names in every language, so that a person's is the same for every reader."""
    reserved = []
    for language in LANGUAGES:
        with speaking(language):
            reserved += _computers(computers)
    return reserved


def bold(name: str) -> str:
    return f"**{escaped(name)}**"


def these(names: Names, seats: list[int] | tuple[int, ...]) -> str:
    return listed([escaped(names[seat]) for seat in seats])


def players(table: TableView, but: int | None = None, *, tight: bool = False) -> list[Part]:
    """A line for each player, and under it what they have laid down.

    With a seat left out, the others come in the order in which they play after it.
    Where room is `tight`, names are short, and what was laid follows on the same line.
    """
    words, view = SCREENS[table.game_name], table.deal
    named = short_names(table) if tight else names(table)
    order, parts = list(range(len(named))), list[Part]()
    for seat in order if but is None else order[but + 1 :] + order[:but]:
        line = dotted(
            bold(named[seat]),
            card_count(view.held[seat]),
            total(table.totals[seat]) if table.dealt > 1 else None,
            _standing_in(table.seats[seat]),
            words.mark(view, seat),
        )
        if laid := words.laid_by(view, seat):
            parts += [small(f"{line} {laid}")] if tight else [small(line), small(laid)]
        else:
            parts.append(small(line))
    return parts


def total(score: int) -> str:
    return _("total {score}").format(score=minus(score))


def turn_heading(table: TableView) -> str:
    """Whose turn it is, and when it runs out; with no clock running, which deal this is."""
    if table.turn == table.reader:
        turn = "🟡 " + _("Your turn")
    else:
        turn = _("{name}'s turn").format(name=escaped(names(table)[table.turn or 0]))
    return dotted(f"**{turn}**", countdown(table) if _on_the_clock(table) else which_deal(table))


def closing_time(table: TableView) -> str | None:
    """When a table that has no clock closes all the same."""
    if table.closes_at is None:
        return None
    return small(_("Your one attempt ends {when}.").format(when=when(table.closes_at)))


def shared_cards(table: TableView) -> str:
    """The line for the pile and the stock, with the deal's number if the heading had no room."""
    deal = which_deal(table) if _on_the_clock(table) else None
    return dotted(*SCREENS[table.game_name].on_the_table(table.deal), deal)


def countdown(table: TableView) -> str:
    return f"⏱\ufe0f {when(table.deadline)}"


def which_deal(table: TableView) -> str:
    return _("Deal {number}/{deals}").format(number=table.dealt, deals=table.options.deals)


def _on_the_clock(table: TableView) -> bool:
    return table.turn in table.present and table.timed


def _standing_in(seat: Seat) -> str | None:
    """Why the computer has been playing a person's cards, if it has."""
    if seat.presence is Presence.GONE:
        return "🚪 " + _("left")
    if seat.presence is Presence.AWAY:
        return "💤 " + _("away")
    return "⏰ " + _("out of time") if seat.misses else None
