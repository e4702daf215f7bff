"""A hint's reason in Tonk, in one sentence."""

from bot.language import _
from bot.screens import text
from engine.game import Why
from engine.tonk.why import Because


def reason(why: Why) -> str:
    assert isinstance(why.kind, Because)
    return _sentence(why.kind).format(number=why.number, cards=text.code(text.cards(why.cards)))


def _sentence(kind: Because) -> str:
    match kind:
        case Because.SURELY_LOWEST:
            return _("Nobody can have a count as low as your {number}.")
        case Because.LIKELY_LOWEST:
            return _("By the cards seen so far, your count of {number} is probably the lowest.")
        case Because.ENDS_NOW:
            return _("It ends the deal at your count of {number}, before anyone can improve.")
        case Because.KNOCK_IS_RISKY:
            return _("A knock on {number} could be caught, and that costs double.")
        case Because.TAKES_TO_GO_OUT:
            return _("With the {cards} you can go out this turn.")
        case Because.DRAWS_TO_GO_OUT:
            return _("The card that comes next was seen on the pile, and with it you can go out.")
        case Because.MAKES_SPREAD:
            return _("It gives you the spread {cards}.")
        case Because.MAKES_HIT:
            return _("You can hit spread {number} with the {cards}.")
        case Because.SWAPS_DOWN:
            return _("Swapping it for your {cards} lowers your count by {number}.")
        case Because.CONNECTS:
            return _("It gives you {cards}, one card short of a spread.")
        case Because.SURE_CARD:
            return _("It gets you the {cards} and leaves the stock as it is.")
        case Because.STANDS_PAT:
            return _("You can put the {cards} straight back, and leave the stock as it is.")
        case Because.SHOWDOWN:
            return _("It brings a showdown, where your count of {number} cannot be caught.")
        case Because.PILE_IS_USELESS:
            return _("The {cards} on the pile cannot be laid, and is no lower than your cards.")
        case Because.PILE_SAVES_ONLY:
            return _("The {cards} on the pile would lower your count by {number} at most.")
        case Because.ANOTHER_CARD:
            return _("It tries for another card than the {cards} on the pile.")
        case Because.GOES_OUT:
            return _("It empties your hand and wins the deal.")
        case Because.LEADS_OUT:
            return _("After it you can go out this turn.")
        case Because.DELAYS_KNOCK:
            return _("It stops the spread's owner from knocking on their next turn.")
        case Because.LOWERS_COUNT:
            return _("It lowers your count to {number}.")
        case Because.HIGHEST:
            return _("None of your cards counts more, and it leaves you a count of {number}.")
        case Because.KEEPS_PAIR:
            return _("It keeps {cards}, one card short of a spread.")
        case Because.LEAVES_COUNT:
            return _("It leaves you a count of {number}.")
