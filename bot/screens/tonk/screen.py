"""Tonk, as the shared screens see it."""

from collections.abc import Mapping

from bot.language import _
from bot.screens.tonk import board as _board
from bot.screens.tonk import controls as _controls
from bot.screens.tonk import rules as _rules
from bot.screens.tonk.lesson import lesson
from bot.screens.tonk.reasons import reason
from bot.screens.tonk.refusals import refusal


class TonkScreen:
    title = "Tonk"

    summary = staticmethod(_rules.summary)
    house_rule = staticmethod(_rules.house_rule)
    rules = staticmethod(_rules.rules)
    more_rules = staticmethod(_rules.more_rules)
    lesson = staticmethod(lesson)

    board = staticmethod(_board.board)
    on_the_table = staticmethod(_board.on_the_table)
    story = staticmethod(_board.story)
    news = staticmethod(_board.news)
    worth = staticmethod(_board.worth)
    ending = staticmethod(_board.ending)
    score = staticmethod(_board.score)

    controls = staticmethod(_controls.controls)
    move = staticmethod(_controls.move)
    refusal = staticmethod(refusal)
    reason = staticmethod(reason)

    def feats(self, feats: Mapping[str, int]) -> list[str]:
        return [
            _("Knocks won: {number}").format(number=feats["knocks_won"]),
            _("Knocks caught: {number}").format(number=feats["knocks_caught"]),
        ]
