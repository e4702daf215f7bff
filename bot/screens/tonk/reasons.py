"""A hint's reason in Tonk, in one sentence."""

from bot.language import _
from engine.game import Why


def reason(why: Why) -> str:
    return _("Your count is {number}.").format(number=why.number)
