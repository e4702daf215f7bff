"""The lesson of Tunge: seven small tasks."""

from collections.abc import Callable

from bot.language import _
from bot.screens.game import LessonStep
from bot.screens.text import ranks
from engine.cards import DECK, read_cards, without
from engine.games import GAMES
from engine.house_rules import complete
from engine.tunge.deal import Deal
from engine.tunge.moves import DRAW, Move, Play

_STOCK = 20


def lesson() -> list[LessonStep]:
    """A word is in bold where it is first used, and is explained there."""
    return [
        LessonStep(
            _position("4C 5H 6S 9D KH"),
            _(
                "Get rid of your cards by laying them on the **pile**, beside the face-down "
                "**stock**. Ranks in a row make a **run**. Press `4-5-6`."
            ),
            _plays("4-5-6", "6-5-4"),
            _("That keeps some of `4-5-6` in your hand. Lay all three at once."),
            _("Three cards gone! A run is two or more, and suits never matter."),
        ),
        LessonStep(
            _position("9D KH", previous="2C 3D", next_card="9S"),
            _("A card is never played alone, and these two do not go together. Press **Draw**."),
            lambda move: move == DRAW,
            _("Your two cards do not go together. Press **Draw**."),
            _("Drawing a card from the stock ends your turn. You got a second nine!"),
        ),
        LessonStep(
            _position("9D 9S KH", previous="JC QD"),
            _("Two or more cards of one rank make a **set**. Lay your nines."),
            _plays("9-9"),
            _("That keeps both nines in your hand. Press `9-9`."),
            _("While the stock lasts, a set or a run may follow any cards."),
        ),
        LessonStep(
            _position("AS 3C 4D QH", previous="8C 8D"),
            _("An ace can lead any other card out. Use yours to get rid of the queen."),
            _plays("A-Q"),
            _("That keeps the queen in your hand. Press `A-Q`."),
            _("Keep your aces for cards that fit nowhere else."),
        ),
        LessonStep(
            _position("2C 3D 7H 8S KD", previous="6D 7C 8H"),
            _(
                "For each of your cards that matches a rank on the pile, the next player must "
                "**pick up** one from the stock. Make the computer pick up two."
            ),
            _plays("7-8", "8-7"),
            _("That matches nothing in `6-7-8`. Lay your 7 and 8."),
            _("The 7 and the 8 matched, so the computer picked up two."),
        ),
        LessonStep(
            _position("5C 6H 7D 7S KD", previous="5D 6C 7H", stock=False),
            _(
                "With the stock empty, you play or **pass**. You may not just repeat cards of "
                "`5-6-7`, so only one play is allowed. Make it."
            ),
            _plays("7-7"),
            _("Passing keeps all your cards. `7-7` is allowed, since one seven is new."),
            _("One seven matched. With no stock, the computer picked it up from the pile."),
        ),
        LessonStep(
            _position("TC JD QH KS", previous="3D 4C", stock=False, other="AC 5D"),
            _("Whoever lays their last card **goes out**, and wins. Go out!"),
            _plays("10-J-Q-K", "K-Q-J-10"),
            _("That keeps cards in your hand. Lay all four at once."),
            _(
                "You win! Cards left in a hand are points against it: 11 for the computer's ace, "
                "and 5 for its five. The lowest total wins the match."
            ),
        ),
    ]


def _position(
    hand: str,
    previous: str = "",
    *,
    stock: bool = True,
    next_card: str = "",
    other: str = "2H 4S 6C TD JS",
) -> Deal:
    hands, laid, top = (
        (read_cards(hand), read_cards(other)),
        read_cards(previous),
        read_cards(next_card),
    )
    rest = without(DECK, sum(hands, laid + top))
    rules = complete(GAMES["tunge"].house_rules, {})
    if stock:
        return Deal(rules, 0, hands, top + rest[:_STOCK], laid, laid)
    return Deal(rules, 0, hands, (), rest + laid, laid)


def _plays(*right: str) -> Callable[[Move], bool]:
    return lambda move: isinstance(move, Play) and ranks(move.cards) in right
