"""A server's leaderboard: a page for the chat, and the whole of it for a spreadsheet."""

import csv
import io
from collections.abc import Mapping, Sequence

from bot.language import N_, _
from bot.screens import controls
from bot.screens.games import SCREENS
from bot.screens.parts import Component, File, Screen, button, option, rows, screen, select
from bot.screens.result import MEDALS
from bot.screens.scores import rating
from bot.screens.text import (
    code,
    distinct,
    dotted,
    escaped,
    game_score,
    small,
    tenths,
)
from bot.screens.widths import PHONE, fitted, width
from db.leaderboards import Board, BoardLine, Order, Page
from db.ratings import PROVISIONAL_MATCHES
from db.standings import ALL_TIME, PEOPLE, Standing
from engine.game import Game
from engine.games import GAMES

THIS_MONTH, LAST_MONTH = "month", "last"
BOARDS = {
    PEOPLE: N_("With people"),
    "normal": N_("Against the normal computer"),
    "hard": N_("Against the hard computer"),
    "easy": N_("Against the easy computer"),
}
PERIODS = {ALL_TIME: N_("All time"), THIS_MONTH: N_("This month"), LAST_MONTH: N_("Last month")}
_ORDERS = {
    Order.WINS: N_("By wins"),
    Order.RATING: N_("By rating"),
    Order.AVERAGE: N_("By average for a deal"),
    Order.SCORE: N_("By total score"),
}
_FIGURES = {
    Order.WINS: N_("Wins"),
    Order.RATING: N_("Rating"),
    Order.AVERAGE: N_("Average"),
    Order.SCORE: N_("Total score"),
}


def orders(game: Game) -> dict[str, str]:
    """Where the lowest score wins, the lowest sum would reward not playing."""
    return {
        key: name for key, name in _ORDERS.items() if key != Order.SCORE or not game.lowest_wins
    }


def leaderboard_screen(board: Board, period: str, page: Page) -> Screen:
    """One line for each person. It has no frame, which would cost the names a third of theirs."""

    def goes_to(number: int, which: str) -> controls.ShowBoard:
        return controls.ShowBoard(board.game, board.name, period, board.order, number, which)

    def menu(prompt: str, which: str, named: Mapping[str, str], chosen: str) -> Component:
        listed = [option(_(named[key]), key, _note(key), chosen=key == chosen) for key in named]
        return select(prompt, goes_to(0, which), listed)

    paging = rows(
        button("◀", goes_to(page.number - 1, "back"), enabled=page.number > 0),
        button(f"{page.number + 1}/{page.pages}", goes_to(page.number, "here")),
        button("▶", goes_to(page.number + 1, "on"), enabled=page.number + 1 < page.pages),
    )
    legend = dotted(f"**{_(_FIGURES[board.order])}**", _(_FIGURES[_beside(board.order)]))
    return screen(
        "### " + _("{game} leaderboard").format(game=SCREENS[board.game].title),
        small(dotted(_(BOARDS[board.name]), _(PERIODS[period]))),
        *([small(legend), *_lines(board, page)] if page.lines else [_how_to_get_on(board, period)]),
        *(paging if page.pages > 1 else []),
        menu(_("Order"), "order", orders(GAMES[board.game]), board.order),
        menu(_("Period"), "period", PERIODS, period),
        menu(_("Board"), "board", BOARDS, board.name),
        colour=None,
    )


def spreadsheet(game: str, boards: Mapping[str, list[BoardLine]]) -> File:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["board", "rank", "name", "rating", "matches", "wins", "deals", "score"])
    for board, lines in boards.items():
        for line in lines:
            s, name = line.standing, _as_text(line.player.name)
            writer.writerow([board, line.rank, name, s.rating, s.matches, s.wins, s.deals, s.score])
    # Without the byte-order mark, Excel reads the file in the system's own code page.
    return File(f"{game}-leaderboard.csv", text.getvalue().encode("utf-8-sig"))


def _as_text(name: str) -> str:
    """Spreadsheets run a cell that starts like a formula; some also split cells at a semicolon."""
    pieces = name.split(";")
    return ";".join(f"'{p}" if p.lstrip(' \t\r\n"')[:1] in tuple("=+-@") else p for p in pieces)


def _lines(board: Board, page: Page) -> list[str]:
    """The page, and after it the caller's own line if that is on another."""
    lines = [*page.lines, *([page.own] if page.own and page.own not in page.lines else [])]
    return [
        _line(board, line, name, own=line == page.own)
        for line, name in zip(lines, _names(lines), strict=True)
    ]


def _names(lines: Sequence[BoardLine]) -> list[str]:
    people = sorted((line.player for line in lines), key=lambda player: player.id)
    named = dict(zip(people, distinct(player.name for player in people), strict=True))
    return [named[line.player] for line in lines]


def _line(board: Board, line: BoardLine, name: str, *, own: bool) -> str:
    first, second = (
        _figure(board, by, line.standing) for by in (board.order, _beside(board.order))
    )
    rank = str(line.rank).rjust(2, "\u00a0")
    name = escaped(fitted(name, PHONE - width(f"{rank}.. · {first} · {second}")))
    place = MEDALS.get(line.rank) or code(rank)
    return dotted(f"{place} __{name}__" if own else f"{place} {name}", f"**{first}**", second)


def _beside(order: Order) -> Order:
    """The figure that follows the sorted one. The total score is on every line."""
    return Order.WINS if order is Order.SCORE else Order.SCORE


def _figure(board: Board, order: Order, standing: Standing) -> str:
    if order is Order.WINS:
        return str(standing.wins)
    if order is Order.SCORE:
        return game_score(board.game, standing.score)
    if order is Order.RATING:
        return "–" if standing.rating is None else rating(standing.rating, standing.rated)
    if standing.average is None:
        return "–"
    return tenths(standing.average) + "?" * (standing.matches <= PROVISIONAL_MATCHES)


def _note(choice: str) -> str:
    if choice in (Order.RATING, Order.AVERAGE):
        return _("? marks a newcomer, who ranks after the rest.")
    return _("A win counts if you took no hint.") if choice in BOARDS.keys() - {PEOPLE} else ""


def _how_to_get_on(board: Board, period: str) -> str:
    if period == LAST_MONTH:
        return _("Nobody was on this board last month.")
    if board.name == PEOPLE:
        how = _("Nobody is here yet. Finish a match with another person: `/{game} start`.")
    else:
        how = _(
            "Nobody is here yet. Finish a match alone against the computer: "
            "`/{game} solo level:{level}`."
        )
    return how.format(game=board.game, level=board.name)
