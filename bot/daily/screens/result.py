"""What a person has done: the result of their attempt, its shared form, and their statistics."""

from bot.daily.scoring import DailyResult
from bot.daily.screens import labels
from bot.language import _, ngettext
from bot.screens import controls
from bot.screens.parts import Colour, Component, Part, Screen, Style, button, rows, screen
from bot.screens.scores import ResultParts
from bot.screens.text import dotted, escaped, game_score, small, when
from bot.tables.view import TableView
from db.daily_boards import Day


class Share(controls.AtTable, frozen=True, tag="share"):
    """Posts a finished attempt's squares in the channel."""


def result_parts(table: TableView, usual: ResultParts) -> ResultParts:
    """The result of an attempt, in place of who won the match."""
    result, game = table.epilogue, table.game_name
    assert isinstance(result, DailyResult)
    if result.is_today:
        place, play = _("Place {place} of {people} so far"), []
        coming = _("The next daily deal comes {when}.").format(when=when(result.day.ends_at))
    else:
        place, play = _("Place {place} of {people}"), [labels.play_button(game)]
        coming = _("That day is over. A new deal is waiting.")
    board = _results_button(game, result.day)
    if not result.scores:
        lines: list[Part] = [_("An unfinished attempt ranks after the finished."), small(coming)]
        return ResultParts(_("Not finished"), lines, [*play, board], sheet=False)
    place = place.format(place=result.place, people=result.people)
    return ResultParts(
        title=_beside_par(game, result),
        lines=[
            _heading(game, result.day),
            *_deal_by_deal(game, result),
            small(_("Par is what the hard computer scores with your cards.")),
            f"**{place}**" if result.place else None,
            _streak(result.streak),
            small(coming),
        ],
        buttons=[
            button(_("Share"), Share(table.id), Style.GO),
            button(_("Review"), controls.Review(table.id)),
            board,
            *play,
        ],
        sheet=False,
    )


def shared_screen(game: str, name: str, result: DailyResult) -> Screen:
    return screen(
        _heading(game, result.day),
        f"**{escaped(name)}**",
        "## " + "".join(labels.squares(game, result.scores, result.par)),
        _beside_par(game, result),
        _streak(result.streak),
        *rows(labels.play_button(game), _results_button(game, result.day)),
        colour=Colour.FELT,
    )


def stats_lines(played: int, streak: int, longest: int) -> list[Part]:
    return [
        _("Daily deals finished: {number}").format(number=played),
        _("Days in a row: {now} now, {best} at best").format(now=streak, best=longest),
    ]


def _deal_by_deal(game: str, result: DailyResult) -> list[str]:
    squares = labels.squares(game, result.scores, result.par)
    return [
        dotted(f"{square} **{game_score(game, score)}**", labels.par(game, par))
        for square, score, par in zip(squares, result.scores, result.par, strict=True)
    ]


def _beside_par(game: str, result: DailyResult) -> str:
    score = _("Score {score}").format(score=game_score(game, sum(result.scores)))
    return dotted(score, labels.par(game, sum(result.par)))


def _streak(days: int) -> str:
    text = ngettext("{number} day in a row", "{number} days in a row", days)
    return "🔥 " + text.format(number=days)


def _heading(game: str, day: Day) -> str:
    return small(dotted(labels.title(game), labels.date(day)))


def _results_button(game: str, day: Day) -> Component:
    return button(_("Results"), controls.DailyBoard(game, str(day.number)))
