"""Scores, dates and buttons that several of the daily deal's messages show."""

from collections.abc import Sequence

from bot.daily import scoring
from bot.daily.scoring import Mark
from bot.language import _
from bot.screens import controls
from bot.screens.games import SCREENS
from bot.screens.parts import Component, Style, button
from bot.screens.text import dotted, game_score
from db.daily_boards import Day
from engine.games import GAMES

_SQUARES = {Mark.BETTER: "🟩", Mark.AT_PAR: "🟨", Mark.WORSE: "⬜"}


def title(game: str) -> str:
    return dotted(_("Daily deal"), SCREENS[game].title)


def date(day: Day) -> str:
    return f"<t:{round(day.noon)}:d>"


def par(game: str, total: int) -> str:
    return _("par {score}").format(score=game_score(game, total))


def squares(game: str, scores: Sequence[int], pars: Sequence[int]) -> list[str]:
    """A square for each deal, in the colour of its score beside its par."""
    return [_SQUARES[mark] for mark in scoring.marks(GAMES[game], scores, pars)]


def play_button(game: str) -> Component:
    return button(_("Play"), controls.Daily(game), Style.MAIN)
