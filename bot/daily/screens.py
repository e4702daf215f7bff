"""The daily deal's messages. They are made from scores alone, so none can hold a card."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from bot.daily import scoring
from bot.daily.days import HOUR as AN_HOUR
from bot.daily.days import day_at
from bot.daily.scoring import DailyResult, Mark
from bot.language import _, ngettext, pgettext
from bot.screens import controls
from bot.screens.games import SCREENS
from bot.screens.leaderboard import LAST_MONTH, PERIODS, THIS_MONTH
from bot.screens.parts import (
    Colour,
    Component,
    Part,
    Screen,
    Style,
    button,
    channel_select,
    option,
    rows,
    screen,
    select,
)
from bot.screens.result import MEDALS
from bot.screens.scores import ResultParts
from bot.screens.text import code, distinct, dotted, escaped, minus, signed, small, when
from bot.screens.widths import fitted
from bot.tables.view import TableView
from db.daily_boards import Day, DayBoard, DayLine, DayPage
from db.standings import month_of
from db.values import DailySchedule
from engine.games import GAMES
from engine.match import merit

HOUR, CHANNEL = "hour", "channel"
SQUARES = {Mark.BETTER: "🟩", Mark.AT_PAR: "🟨", Mark.WORSE: "⬜"}
NAME_PIXELS = 110


class Share(controls.AtTable, frozen=True, tag="share"):
    """Posts a finished attempt's squares in the channel."""


def result_parts(table: TableView, usual: ResultParts) -> ResultParts:
    """The result of an attempt, in place of who won the match."""
    result, game = table.epilogue, table.game_name
    assert isinstance(result, DailyResult)
    board = button(_("Results"), controls.DailyBoard(game, str(result.day.number)))
    play = None if result.is_today else _play(game)
    if result.is_today:
        coming = _("The next daily deal comes {when}.").format(when=when(result.day.ends_at))
    else:
        coming = _("That day is over. A new deal is waiting.")
    if not result.scores:
        lines: list[Part] = [_("An unfinished attempt ranks after the finished."), small(coming)]
        return ResultParts(_("Not finished"), lines, list(filter(None, [play, board])), sheet=False)
    place = (
        _("Place {place} of {people} so far") if result.is_today else _("Place {place} of {people}")
    )
    return ResultParts(
        title=_beside_par(game, result),
        lines=[
            small(_heading(game, result.day)),
            *_deal_by_deal(game, result),
            (result.place and f"**{place.format(place=result.place, people=result.people)}**")
            or None,
            _streak(result.streak),
            small(coming),
        ],
        buttons=[
            button(_("Share"), Share(table.id), Style.GO),
            button(_("Review"), controls.Review(table.id)),
            board,
            *filter(None, [play]),
        ],
        sheet=False,
    )


def shared_screen(game: str, name: str, result: DailyResult) -> Screen:
    return screen(
        small(_heading(game, result.day)),
        f"**{escaped(name)}**",
        "## " + _squares(game, result.scores, result.par),
        _beside_par(game, result),
        _streak(result.streak),
        *rows(_play(game), button(_("Results"), controls.DailyBoard(game, str(result.day.number)))),
        colour=Colour.FELT,
    )


def months(today: Day) -> dict[str, str]:
    """The months that have a board, by the word that asks for each."""
    before = _date(today).replace(day=1) - timedelta(days=1)
    return {THIS_MONTH: today.month, LAST_MONTH: month_of(before.timestamp())}


def board_screen(
    board: DayBoard, page: DayPage, par: Sequence[int], today: Day, near: Sequence[Day]
) -> Screen:
    """A page of a day's board or of a month's. `near` are the days that one can turn to."""
    game, by_word = board.game, {month: word for word, month in months(today).items()}
    period = by_word.get(str(board.period), str(board.period))
    days = {day.number: day for day in (today, *near)}
    periods = {
        str(today.number): _("Today"),
        **{word: _(PERIODS[word]) for word in by_word.values()},
        **{str(day.number): _day_name(day, today) for day in near},
    }
    if isinstance(board.period, str):
        legend = dotted(
            periods[period],
            "**" + pgettext("on the month's board", "Points") + "**",
            _("Score minus par"),
        )
        about = [small(_("A day earns 1 point, 2 at par, and 3 if you beat par.")), small(legend)]
    else:
        ends = (
            _("ends {when}").format(when=when(today.ends_at))
            if board.period == today.number
            else None
        )
        day, usual = days.get(board.period), _par(game, par) if par else None
        about = [small(dotted(_dated(day) if day else None, usual, ends))]

    def to(label: str, number: int, which: str) -> Component:
        turn = controls.DailyBoard(game, period, number, which)
        return button(label, turn, enabled=0 <= number < page.pages)

    paging = [to("◀", page.number - 1, "back"), to("▶", page.number + 1, "on")]
    choices = [option(name, key, chosen=key == period) for key, name in periods.items()]
    is_over = isinstance(board.period, int) and board.period < today.number
    return screen(
        "### " + _title(game),
        *about,
        *(_lines(board, page, par) or [_("Nobody is on this board.")]),
        *rows(*_plays(page) if is_over else []),
        select(_("Day or month"), controls.DailyBoard(game, controls.CHOSEN, 0, "turn"), choices),
        *rows(_play(game), *(paging if page.pages > 1 else [])),
        colour=None,
    )


def post_screen(today: Day, podiums: Mapping[str, Sequence[DayLine]], streak: int) -> Screen:
    parts: list[Part] = []
    for game, lines in podiums.items():
        if lines:
            names = _names(lines)
            parts.append(small(_("Yesterday in {game}").format(game=SCREENS[game].title)))
            parts += [f"{_rank(line)} {names[line]} {_total(game, line)}" for line in lines]
    running = ngettext(
        "This server has played {number} day in a row.",
        "This server has played {number} days in a row.",
        streak,
    )
    plays = [
        button(_("Play {game}").format(game=words.title), controls.Daily(game), Style.GO)
        for game, words in SCREENS.items()
    ]
    results = [
        button(
            _("{game} results").format(game=SCREENS[game].title),
            controls.DailyBoard(game, str(today.number - 1)),
        )
        for game, lines in podiums.items()
        if lines
    ]
    return screen(
        "### " + dotted(_("Daily deal"), _dated(today)),
        _("The same cards for everyone, in about three minutes."),
        *parts,
        "🔥 " + running.format(number=streak) if streak else None,
        below=[*rows(*plays), *rows(*results)],
        colour=Colour.FELT,
    )


def stats_lines(played: int, streak: int, longest: int) -> list[Part]:
    return [
        _("Daily deals finished: {number}").format(number=played),
        _("Days in a row: {now} now, {best} at best").format(now=streak, best=longest),
    ]


def settings_screen(schedule: DailySchedule, today: Day, now: float) -> Screen:
    hours = []
    for hour in range(24):
        wait = max(1, round((day_at(now, hour, None).ends_at - now) / AN_HOUR))
        soon = ngettext("In about {number} hour", "In about {number} hours", wait)
        chosen = hour == schedule.hour
        hours.append(option(f"{hour:02}:00 UTC", hour, soon.format(number=wait), chosen=chosen))
    turn = f"<t:{round(day_at(now, schedule.hour, None).ends_at)}:t>"
    ends = _("The present day ends {time}. A new hour never cuts a day short.")
    channels = [schedule.channel_id] if schedule.channel_id else []
    return screen(
        "### " + _("Daily deal"),
        _("The day turns at {time}, your time.").format(time=turn),
        select(_("Hour"), controls.DailySettings(HOUR), hours),
        small(ends.format(time=f"<t:{round(today.ends_at)}:f>")),
        _("A channel for one post a day"),
        channel_select(_("No post"), controls.DailySettings(CHANNEL), channels, to_post_in=True),
        small(_("I must be allowed to write there. The post pauses while nobody plays.")),
        *rows(button(_("Back"), controls.ChangeSettings(""))),
    )


def _lines(board: DayBoard, page: DayPage, par: Sequence[int]) -> list[str]:
    further = [page.own] if page.own and page.own not in page.lines else []
    names, lines = _names([*page.lines, *further]), []
    for line in (*page.lines, *further):
        if isinstance(board.period, str):
            beside_par = signed(merit(GAMES[board.game], line.margin))
            figures = dotted(f"**{line.points}**", beside_par)
        elif line.scores:
            figures = f"{_total(board.game, line)} {_squares(board.game, line.scores, par)}"
        else:
            figures = "· " + _("not finished")
        name = f"__{names[line]}__" if line == page.own else names[line]
        lines += ["⋯"] * (line in further) + [f"{_rank(line)} {name} {figures}"]
    return lines


def _plays(page: DayPage) -> list[Component]:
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


def _deal_by_deal(game: str, result: DailyResult) -> list[str]:
    marks = scoring.marks(GAMES[game], result.scores, result.par)
    return [
        f"{SQUARES[mark]} " + dotted(f"**{_figure(game, score)}**", _par(game, [par]))
        for mark, score, par in zip(marks, result.scores, result.par, strict=True)
    ]


def _beside_par(game: str, result: DailyResult) -> str:
    score = _("Score {score}").format(score=_figure(game, sum(result.scores)))
    return dotted(score, _par(game, result.par))


def _par(game: str, par: Sequence[int]) -> str:
    return _("par {score}").format(score=_figure(game, sum(par)))


def _figure(game: str, score: int) -> str:
    return minus(score) if GAMES[game].lowest_wins else signed(score)


def _total(game: str, line: DayLine) -> str:
    return f"**{_figure(game, sum(line.scores))}**"


def _squares(game: str, scores: Sequence[int], par: Sequence[int]) -> str:
    return "".join(SQUARES[mark] for mark in scoring.marks(GAMES[game], scores, par))


def _streak(days: int) -> str:
    text = ngettext("{number} day in a row", "{number} days in a row", days)
    return "🔥 " + text.format(number=days)


def _rank(line: DayLine) -> str:
    medal = MEDALS.get(line.rank) if line.scores or line.points else None
    return medal or code(str(line.rank).rjust(2, "\u00a0"))


def _names(lines: Sequence[DayLine]) -> dict[DayLine, str]:
    oldest_first = sorted(lines, key=lambda line: line.player.id)
    names = distinct(line.player.name for line in oldest_first)
    short = (escaped(fitted(name, NAME_PIXELS)) for name in names)
    return dict(zip(oldest_first, short, strict=True))


def _play(game: str) -> Component:
    return button(_("Play"), controls.Daily(game), Style.MAIN)


def _title(game: str) -> str:
    return dotted(_("Daily deal"), SCREENS[game].title)


def _heading(game: str, day: Day) -> str:
    return dotted(_title(game), _dated(day))


def _dated(day: Day) -> str:
    return f"<t:{round(day.noon)}:d>"


def _date(day: Day) -> datetime:
    return datetime.fromtimestamp(day.noon, UTC)


def _day_name(day: Day, today: Day) -> str:
    """For a select, where Discord shows no time in the reader's own form."""
    named = {today.number: _("Today"), today.number - 1: _("Yesterday")}
    return named.get(day.number, f"{_date(day):%Y-%m-%d}")
