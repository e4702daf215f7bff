"""A hint's reason in Tunge, in one sentence."""

from bot.language import _, ngettext
from engine.game import Why
from engine.tunge.why import Because


def reason(why: Why) -> str:
    if why.kind is Because.SHEDS:
        sheds = ngettext("It sheds {number} card.", "It sheds {number} cards.", why.number)
        return sheds.format(number=why.number)
    if why.kind is Because.DRAWS:
        return _("A new card may join those that you hold.")
    return _("It keeps your cards together.")
