"""The lesson of Tonk: seven small tasks."""

from bot.language import _
from bot.screens.game import LessonStep
from engine.cards import DECK, read_card, read_cards, without
from engine.games import GAMES
from engine.house_rules import complete
from engine.tonk.deal import Deal
from engine.tonk.moves import DRAW, KNOCK, TAKE, Discard, Hit, Spread


def lesson() -> list[LessonStep]:
    return [
        LessonStep(
            _position("2S 4H 5H 9C KD", top="6H"),
            _(
                "A turn starts with one new card, from the stock or the pile. Get the one that "
                "makes a run of hearts."
            ),
            lambda move: move == TAKE,
            _("The `6♥` on the pile joins your `4♥ 5♥`. Take it."),
            _("Take from the pile when its card fits, and draw when it does not."),
        ),
        LessonStep(
            _position("2S 4H 5H 6H 9C KD", top="JS", drawn=True),
            _("Three of one rank, or three in a row in one suit, make a spread. Lay yours down."),
            lambda move: isinstance(move, Spread),
            _("Lay down `4♥ 5♥ 6♥` before you discard."),
            _("Cards in a spread no longer count against you."),
        ),
        LessonStep(
            _position("2S 9C KD", top="JS", spreads=("9D 9H 9S", "4H 5H 6H"), drawn=True),
            _("You can hit anyone's spread with a card that fits it. Hit the computer's nines."),
            lambda move: isinstance(move, Hit),
            _("Your `9♣` fits spread 1. Hit it before you discard."),
            _("A hit sheds a card without a spread of your own."),
        ),
        LessonStep(
            _position("2S KD", top="JS", spreads=("9C 9D 9H 9S", "4H 5H 6H"), drawn=True),
            _("A discard ends your turn. Make your count as low as you can."),
            lambda move: move == Discard(read_card("KD")),
            _("A king counts 10, and the two only 2. Discard the `K♦`."),
            _("Your count is the sum of your cards: an ace is 1, and a picture 10."),
        ),
        LessonStep(
            _position("2S", top="QC", spreads=("9C 9D 9H 9S", "4H 5H 6H"), other="7D TC"),
            _(
                "Instead of drawing you can knock, and the lowest count wins. Yours is only 2, so "
                "knock."
            ),
            lambda move: move == KNOCK,
            _("A new card would hardly lower your count. Knock."),
            _("The computer had 17, so it pays you 1 point."),
        ),
        LessonStep(
            _position("3D 5S 8C", top="QC", spreads=("JC JD JS",), other="AH 4D"),
            _("Now see what a bad knock costs. Knock with your count of 16."),
            lambda move: move == KNOCK,
            _("That would be wiser, but this is only practice. Knock, and see."),
            _("Caught! The computer had 5. You pay 2 to anyone as low as you."),
        ),
        LessonStep(
            _position("3D 5S 8C", top="QC", spreads=("JC JD JS",), other="AH 4D"),
            _("Here are the same cards again. Play it safe this time."),
            lambda move: move == DRAW,
            _("16 is too high for a knock, and the queen does not help. Draw."),
            _("Knock when your count is low. The highest total wins the match."),
        ),
    ]


def _position(
    hand: str,
    *,
    top: str,
    spreads: tuple[str, ...] = (),
    other: str = "AC 3C 7D TC QS",
    drawn: bool = False,
) -> Deal:
    hands, pile = (read_cards(hand), read_cards(other)), read_cards(top)
    laid = tuple(map(read_cards, spreads))
    stock = without(DECK, sum(hands + laid, pile))
    rules = complete(GAMES["tonk"].house_rules, {})
    return Deal(rules, 0, hands, stock, pile, spreads=laid, owners=(1, 0)[: len(laid)], drawn=drawn)
