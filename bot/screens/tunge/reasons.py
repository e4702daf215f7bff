"""A hint's reason in Tunge, in one sentence."""

from bot.language import _, ngettext
from bot.screens import text
from engine.game import Why
from engine.tunge.why import Because


def reason(why: Why) -> str:
    assert isinstance(why.kind, Because)
    sentence = _sentence(why.kind, why.number)
    return sentence.format(number=why.number, cards=text.code(text.ranks(why.cards)))


def _sentence(kind: Because, number: int) -> str:
    match kind:
        case Because.GOES_OUT:
            return _("It empties your hand and wins the deal.")
        case Because.PLAYS_ON_TO_GO_OUT:
            return _(
                "The pick-up costs your rival their turn, and you can play on until you are out."
            )
        case Because.FORCES:
            return ngettext(
                "It makes the next player pick up {number} card.",
                "It makes the next player pick up {number} cards.",
                number,
            )
        case Because.FORCES_OFF_PILE:
            return _("It makes the next player pick up {cards} from the pile.")
        case Because.LEADS_LONE:
            return _("It sheds the lone {cards}, which only an ace can lead out.")
        case Because.KEEPS_ACE:
            return _("It keeps your ace for the lone {cards}.")
        case Because.LEAVES_PLAYS:
            return ngettext(
                "It leaves {number} combination, and no lone card.",
                "It leaves {number} combinations, and no lone card.",
                number,
            )
        case Because.STRANDS_NO_MORE:
            return ngettext(
                "It sheds {number} point and leaves no more cards stranded than before.",
                "It sheds {number} points and leaves no more cards stranded than before.",
                number,
            )
        case Because.SHEDS:
            return ngettext("It sheds {number} point.", "It sheds {number} points.", number)
        case Because.NO_COMBINATION:
            return _("You hold no combination, so you have to draw.")
        case Because.SEEKS_PARTNER:
            return _("Your {cards} is stranded, and drawing is a way to look for a partner.")
        case Because.KEEPS_COMBINATIONS:
            return _("It saves all your combinations for later.")
        case Because.NOTHING_ALLOWED:
            return _("You hold no combination that may be played now.")
        case Because.BLOCKS_TO_WIN:
            return _("It ends the deal, and nobody can hold as few points as your {number}.")
        case Because.BLOCKS:
            return ngettext(
                "It ends the deal while you hold {number} point.",
                "It ends the deal while you hold {number} points.",
                number,
            )
        case Because.GIVES_NOTHING:
            return _("It saves your cards, and gives the next player nothing to pick up.")
