"""What is wrong with those cards, in Tunge."""

from bot.language import _, ngettext
from bot.screens.text import code, listed, rank, ranks
from engine.errors import Illegal
from engine.tunge.combinations import after_aces, in_laying_order
from engine.tunge.moves import Refused
from engine.tunge.view import View


def refusal(illegal: Illegal, view: View) -> str:
    cards = code(ranks(illegal.cards))
    match illegal.reason:
        case Refused.SINGLE:
            return _(
                "A single card is never a combination. Add a neighbour, the same rank, or an ace."
            )
        case Refused.GAP:
            rest = after_aces(illegal.cards)
            held = {card.rank for card in rest}
            missing = [rank(each) for each in range(min(held), max(held)) if each not in held]
            text = ngettext(
                "{cards} is not a run: the {missing} is missing.",
                "{cards} is not a run: the {missing} are missing.",
                len(missing),
            )
            return text.format(cards=code(ranks(rest)), missing=listed(missing))
        case Refused.MIXED:
            return _("{cards} mixes a run with cards of one rank. Play one or the other.").format(
                cards=cards
            )
        case Refused.REPEAT:
            text = _("With the stock empty, {cards} only repeats {previous}. One card must be new.")
            return text.format(cards=cards, previous=code(ranks(view.previous)))
        case Refused.NO_STOCK:
            return _("The stock is empty, so there is no drawing. Play, or pass.")
        case Refused.MUST_DRAW:
            return _("You can pass only when the stock is empty. Play, or draw.")
    text = _("Aces go first, and a run goes in order: {cards}.")
    return text.format(cards=code(ranks(in_laying_order(illegal.cards))))
