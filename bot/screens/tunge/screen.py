"""Tunge, as the shared screens see it."""

from collections.abc import Mapping

from bot.language import _
from bot.screens.game import Names
from bot.screens.tunge import board as _board
from bot.screens.tunge import controls as _controls
from bot.screens.tunge import rules as _rules
from bot.screens.tunge.lesson import lesson
from bot.screens.tunge.plays import grouped
from bot.screens.tunge.reasons import reason
from bot.screens.tunge.refusals import refusal
from engine.tunge.view import View


class TungeScreen:
    """Tunge's part of every screen."""

    title = "Tunge"

    summary = staticmethod(_rules.summary)
    house_rule = staticmethod(_rules.house_rule)
    preset = staticmethod(_rules.preset)
    suggestion = staticmethod(_rules.suggestion)
    rules = staticmethod(_rules.rules)
    more_rules = staticmethod(_rules.more_rules)
    lesson = staticmethod(lesson)

    board = staticmethod(_board.board)
    on_the_table = staticmethod(_board.on_the_table)
    story = staticmethod(_board.story)
    news = staticmethod(_board.news)
    grouped = staticmethod(grouped)
    worth = staticmethod(_board.worth)
    ending = staticmethod(_board.ending)
    score = staticmethod(_board.score)

    controls = staticmethod(_controls.controls)
    move = staticmethod(_controls.move)
    refusal = staticmethod(refusal)
    reason = staticmethod(reason)

    def laid_by(self, view: View, seat: int) -> None:
        """All cards go on the one pile."""

    def mark(self, view: View, seat: int) -> None:
        """No player is ever held back."""

    def payments(self, view: View, names: Names) -> list[str]:
        return []

    def feats(self, feats: Mapping[str, int]) -> list[str]:
        return [
            _("Pick-ups forced: {number}").format(number=feats["forced"]),
            _("Longest combination: {number}").format(number=feats["longest"]),
        ]
