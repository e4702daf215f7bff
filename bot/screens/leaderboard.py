"""A server's leaderboard: a page for the chat, and the whole of it for a spreadsheet."""

import csv
import io
from collections.abc import Mapping

from bot.language import N_, _, ngettext
from bot.screens import controls
from bot.screens.games import SCREENS
from bot.screens.parts import File, Screen, button, option, rows, screen, select
from bot.screens.scores import rating
from bot.screens.text import dotted, escaped, minus, small, tenths
from db.leaderboards import Board, Line, Order, Page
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


def orders(game: Game) -> dict[str, str]:
    """Where the lowest score wins, the lowest sum would reward not playing."""
    return {
        key: name for key, name in _ORDERS.items() if key != Order.SCORE or not game.lowest_wins
    }


def record_of(standing: Standing) -> str:
    matches = ngettext("{number} match", "{number} matches", standing.matches)
    wins = ngettext("{number} win", "{number} wins", standing.wins)
    return dotted(wins.format(number=standing.wins), matches.format(number=standing.matches))


def scoring_of(standing: Standing) -> str:
    average = standing.average
    return dotted(
        _("score {score}").format(score=minus(standing.score)),
        None if average is None else _("{average} a deal").format(average=tenths(average)),
    )


def leaderboard_screen(board: Board, period: str, page: Page) -> Screen:
    def goes_to(number: int, tag: str) -> controls.ShowBoard:
        return controls.ShowBoard(board.game, board.name, period, board.order, number, tag)

    lines = [_line(line, own=line == page.own) for line in page.lines]
    if page.own and page.own not in page.lines:
        lines += ["⋯", _line(page.own, own=True)]
    provisional = any(0 < line.standing.rated <= PROVISIONAL_MATCHES for line in page.lines)
    choices: Mapping[str, str] = {**orders(GAMES[board.game]), **PERIODS, **BOARDS}
    showing = (board.name, period, board.order)
    paging = rows(
        button("◀", goes_to(page.number - 1, "back"), enabled=page.number > 0),
        button(f"{page.number + 1}/{page.pages}", goes_to(page.number, "here")),
        button("▶", goes_to(page.number + 1, "on"), enabled=page.number + 1 < page.pages),
    )
    return screen(
        "### " + _("{game} leaderboard").format(game=SCREENS[board.game].title),
        small(dotted(*(_(choices[key]) for key in showing))),
        *(lines or [_how_to_get_on(board, period)]),
        small(_("A rating with ? is provisional.")) if provisional else None,
        small(_("A win counts if you took no hint.")) if board.name != PEOPLE else None,
        *(paging if page.pages > 1 else []),
        select(
            _("Sort, period or board"),
            goes_to(0, "change"),
            [option(_(name), key) for key, name in choices.items() if key not in showing],
        ),
    )


def spreadsheet(game: str, boards: Mapping[str, list[Line]]) -> File:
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


def _line(line: Line, *, own: bool) -> str:
    standing = line.standing
    rated = standing.rating is not None and _("rating {rating}").format(
        rating=rating(standing.rating, standing.rated)
    )
    head = dotted(f"**{line.rank}. {escaped(line.player.name)}**", rated or None)
    figures = small(dotted(record_of(standing), scoring_of(standing)))
    return f"{'➤ ' if own else ''}{head}\n{figures}"


def _how_to_get_on(board: Board, period: str) -> str:
    if period == LAST_MONTH:
        return _("Nobody was on this board last month.")
    if board.name == PEOPLE:
        how = _("Nobody is here yet. Finish a match with another person: `/{game} start`.")
    else:
        how = _(
            "Nobody is here yet. Finish a match alone against the computer: "
            "`/{game} start computers:1 level:{level}`."
        )
    return how.format(game=board.game, level=board.name)
