"""Tonk, as the shared screens see it."""

from collections.abc import Mapping

from bot.language import _
from bot.screens.tonk import board as _board
from bot.screens.tonk import controls as _controls
from bot.screens.tonk import rules as _rules
from bot.screens.tonk.lesson import lesson
from bot.screens.tonk.reasons import reason
from bot.screens.tonk.refusals import refusal
from engine.house_rules import Rules


class TonkScreen:
    """Tonk's part of every screen."""

    title = "Tonk"

    summary = staticmethod(_rules.summary)
    house_rule = staticmethod(_rules.house_rule)
    preset = staticmethod(_rules.preset)
    rules = staticmethod(_rules.rules)
    more_rules = staticmethod(_rules.more_rules)
    lesson = staticmethod(lesson)

    board = staticmethod(_board.board)
    on_the_table = staticmethod(_board.on_the_table)
    laid_by = staticmethod(_board.laid_by)
    mark = staticmethod(_board.mark)
    story = staticmethod(_board.story)
    news = staticmethod(_board.news)
    grouped = staticmethod(_board.grouped)
    worth = staticmethod(_board.worth)
    ending = staticmethod(_board.ending)
    payments = staticmethod(_board.payments)
    score = staticmethod(_board.score)

    controls = staticmethod(_controls.controls)
    move = staticmethod(_controls.move)
    refusal = staticmethod(refusal)
    reason = staticmethod(reason)

    def suggestion(self, rules: Rules, players: int) -> None:
        """Tonk plays well at every size of table."""

    def feats(self, feats: Mapping[str, int]) -> list[str]:
        return [
            _("Knocks won: {number}").format(number=feats["knocks_won"]),
            _("Caught knocking: {number}").format(number=feats["knocks_caught"]),
        ]
