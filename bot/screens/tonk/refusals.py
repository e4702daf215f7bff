"""What is wrong with that move, in Tonk."""

from bot.language import _, ngettext
from bot.screens.text import card, cards, code, listed
from engine.cards import card_of
from engine.errors import Illegal
from engine.tonk.moves import Refused
from engine.tonk.typed import Mistyped
from engine.tonk.view import View


def refusal(illegal: Illegal, view: View) -> str:
    named = code(cards(sorted(illegal.cards)))
    match illegal.reason:
        case Refused.DRAW_FIRST:
            return _("First draw from the stock, or take from the pile.")
        case Refused.ALREADY_DREW:
            return _("You already have this turn's card. Spread or hit if you like, then discard.")
        case Refused.KNOCK_AFTER_DRAW if view.no_knock is not Refused.KNOCK_TOO_EARLY:
            return _("You can knock only at the start of a turn, before you draw.")
        case Refused.KNOCK_AFTER_DRAW | Refused.KNOCK_TOO_EARLY:
            return _turns_to_wait(view)
        case Refused.KNOCK_AFTER_HIT:
            return _("Your spread was hit, so you cannot knock this turn.")
        case Mistyped.SEVERAL_DISCARDS:
            return _("Discard just one card.")
        case Refused.TOO_FEW:
            return _("A spread needs at least three cards.")
        case Refused.MIXED:
            return _("{cards} is no spread: it must be all one rank, or a run in one suit.").format(
                cards=named
            )
        case Refused.ACE_HIGH:
            return _("{cards} is not a run: the ace is low only, as in A-2-3.").format(cards=named)
        case Refused.GAP:
            low, high = min(illegal.cards), max(illegal.cards)
            between = [card_of(rank, low.suit) for rank in range(low.rank, high.rank)]
            missing = [code(card(one)) for one in between if one not in illegal.cards]
            text = ngettext(
                "{cards} is not a run: the {missing} is missing.",
                "{cards} is not a run: the {missing} are missing.",
                len(missing),
            )
            return text.format(cards=named, missing=listed(missing))
        case Refused.NO_SUCH_SPREAD if view.spreads:
            return _("There is no such spread. The highest number is {number}.").format(
                number=len(view.spreads)
            )
        case Refused.NO_SUCH_SPREAD:
            return _("There is no spread on the table to hit yet.")
    text = _(
        "{cards} does not fit there. A hit adds the same rank to a set, or the next card of its "
        "suit to a run."
    )
    return text.format(cards=named)


def _turns_to_wait(view: View) -> str:
    """For the player to move, who has finished one turn in each whole round."""
    left = int(view.rules["wait_turns"]) - view.turns // len(view.held)
    if left == 1:
        return _("No knock until your next turn.")
    text = ngettext("No knock for {number} more turn.", "No knock for {number} more turns.", left)
    return text.format(number=left)
