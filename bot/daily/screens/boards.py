"""The boards of a day and of a month, and the daily post with its podiums."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from bot.daily.screens import labels
from bot.language import _, ngettext, pgettext
from bot.screens import controls
from bot.screens.games import SCREENS
from bot.screens.leaderboard import LAST_MONTH, PERIODS, THIS_MONTH
from bot.screens.parts import (
    Colour,
    Component,
    Screen,
    Style,
    button,
    option,
    rows,
    screen,
    select,
)
from bot.screens.result import MEDALS
from bot.screens.text import code, distinct, dotted, escaped, game_score, signed, small, when
from bot.screens.widths import fitted
from db.daily_boards import Day, DayBoard, DayLine, DayPage
from db.standings import month_of
from engine.games import GAMES
from engine.match import merit

NAME_PIXELS = 110


def months(today: Day) -> dict[str, str]:
    """The months that have a board, by the word that asks for each."""
    before = _noon(today).replace(day=1) - timedelta(days=1)
    return {THIS_MONTH: today.month, LAST_MONTH: month_of(before.timestamp())}


def board_screen(
    board: DayBoard, page: DayPage, par: Sequence[int], today: Day, near: Sequence[Day]
) -> Screen:
    """A page of a day's board or of a month's. `near` are the days that one can turn to."""
    game, by_month = board.game, {month: word for word, month in months(today).items()}
    period = by_month.get(str(board.period), str(board.period))
    periods = {
        str(today.number): _("Today"),
        **{word: _(PERIODS[word]) for word in by_month.values()},
        **{str(day.number): _day_name(day, today) for day in near},
    }
    if isinstance(board.period, str):
        about, is_over = _about_month(periods[period]), False
    else:
        day = next((day for day in (today, *near) if day.number == board.period), None)
        about, is_over = _about_day(game, day, par, today), board.period < today.number

    def to(label: str, number: int, which: str) -> Component:
        turn = controls.DailyBoard(game, period, number, which)
        return button(label, turn, enabled=0 <= number < page.pages)

    paging = [to("◀", page.number - 1, "back"), to("▶", page.number + 1, "on")]
    choices = [option(name, key, chosen=key == period) for key, name in periods.items()]
    return screen(
        "### " + labels.title(game),
        *map(small, about),
        *(_lines(board, page, par) or [_("Nobody is on this board.")]),
        *rows(*_replay_buttons(page) if is_over else []),
        select(_("Day or month"), controls.DailyBoard(game, controls.CHOSEN, 0, "turn"), choices),
        *rows(labels.play_button(game), *(paging if page.pages > 1 else [])),
        colour=None,
    )


def post_screen(today: Day, podiums: Mapping[str, Sequence[DayLine]], streak: int) -> Screen:
    """The daily post. `podiums` are yesterday's, by game, and `streak` is the server's."""
    parts, results = [], []
    for game, lines in podiums.items():
        if lines:
            title, names = SCREENS[game].title, _names(lines)
            parts.append(small(_("Yesterday in {game}").format(game=title)))
            parts += [f"{_rank(line)} {names[line]} {_total(game, line)}" for line in lines]
            yesterday = controls.DailyBoard(game, str(today.number - 1))
            results.append(button(_("{game} results").format(game=title), yesterday))
    running = ngettext(
        "This server has played {number} day in a row.",
        "This server has played {number} days in a row.",
        streak,
    )
    plays = [
        button(_("Play {game}").format(game=words.title), controls.Daily(game), Style.GO)
        for game, words in SCREENS.items()
    ]
    return screen(
        "### " + dotted(_("Daily deal"), labels.date(today)),
        _("The same cards for everyone, in about three minutes."),
        *parts,
        "🔥 " + running.format(number=streak) if streak else None,
        below=[*rows(*plays), *rows(*results)],
        colour=Colour.FELT,
    )


def _about_month(name: str) -> list[str]:
    points = pgettext("on the month's board", "Points")
    legend = dotted(name, f"**{points}**", _("Score minus par"))
    return [_("A day earns 1 point, 2 at par, and 3 if you beat par."), legend]


def _about_day(game: str, day: Day | None, par: Sequence[int], today: Day) -> list[str]:
    """`day` is None for a past day that was never begun."""
    if day is None:
        return []
    ends = _("ends {when}").format(when=when(day.ends_at)) if day == today else None
    return [dotted(labels.date(day), labels.par(game, sum(par)) if par else None, ends)]


def _lines(board: DayBoard, page: DayPage, par: Sequence[int]) -> list[str]:
    """The page's people, and then the reader if they are on another page."""
    further = [page.own] if page.own and page.own not in page.lines else []
    names, lines = _names([*page.lines, *further]), []
    for line in (*page.lines, *further):
        if isinstance(board.period, str):
            beside_par = signed(merit(GAMES[board.game], line.margin))
            figures = dotted(f"**{line.points}**", beside_par)
        elif line.scores:
            squares = "".join(labels.squares(board.game, line.scores, par))
            figures = f"{_total(board.game, line)} {squares}"
        else:
            figures = "· " + _("not finished")
        name = f"__{names[line]}__" if line == page.own else names[line]
        lines += ["⋯"] * (line in further) + [f"{_rank(line)} {name} {figures}"]
    return lines


def _replay_buttons(page: DayPage) -> list[Component]:
    """The ways into a day that is over: its winner's moves, and the reader's own."""
    buttons = []
    for best in page.lines[:1]:
        if best.rank == 1 and best.scores:
            buttons += [
                button(_("Winner's play"), controls.StepThrough(best.match_id, 0, "best", 0, 0)),
                button(_("Record"), controls.SendRecord(best.match_id)),
            ]
    if page.own:
        buttons.append(button(_("My play"), controls.StepThrough(page.own.match_id, 0, "", 0, 0)))
    return buttons


def _total(game: str, line: DayLine) -> str:
    return f"**{game_score(game, sum(line.scores))}**"


def _rank(line: DayLine) -> str:
    medal = MEDALS.get(line.rank) if line.scores or line.points else None
    return medal or code(str(line.rank).rjust(2, "\u00a0"))


def _names(lines: Sequence[DayLine]) -> dict[DayLine, str]:
    oldest_first = sorted(lines, key=lambda line: line.player.id)
    names = distinct(line.player.name for line in oldest_first)
    short = (escaped(fitted(name, NAME_PIXELS)) for name in names)
    return dict(zip(oldest_first, short, strict=True))


def _noon(day: Day) -> datetime:
    return datetime.fromtimestamp(day.noon, UTC)


def _day_name(day: Day, today: Day) -> str:
    """A day's name in a select, where Discord does not format timestamps."""
    named = {today.number: _("Today"), today.number - 1: _("Yesterday")}
    return named.get(day.number, f"{_noon(day):%Y-%m-%d}")
