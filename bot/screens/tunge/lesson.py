"""The lesson of Tunge: seven small tasks."""

from collections.abc import Callable

from bot.language import _
from bot.screens.game import LessonStep
from bot.screens.text import ranks
from engine.cards import DECK, read_cards, without
from engine.tunge.deal import Deal
from engine.tunge.moves import Move, Play

_OTHER_HAND = 6


def lesson() -> list[LessonStep]:
    return [
        LessonStep(
            _position("4C 5H 6S 9D 9S KH"),
            _("Be the first to empty your hand. Open Quick play, and play the run 4-5-6."),
            _plays("4-5-6", "6-5-4"),
            _("A run is ranks in a row, in any suits. Choose `4-5-6`."),
            _("A run is two or more ranks in a row, in any suits."),
        ),
        LessonStep(
            _position("2D 3S 9C 9D 9S KH"),
            _("Cards of one rank make a set. Play all three of yours."),
            _plays("9-9-9"),
            _("You hold three nines, and they can all go at once. Choose `9-9-9`."),
            _("A set is two or more cards of one rank."),
        ),
        LessonStep(
            _position("AS 3C 4D QH"),
            _(
                "A single card can never be played, but an ace can lead any card out. Get rid of "
                "your lone queen."
            ),
            _plays("A-Q"),
            _("That leaves the queen with no way out. Choose `A-Q`."),
            _("Keep your aces for cards that fit nowhere else."),
        ),
        LessonStep(
            _position("2C 3D 7H 8S 9C KD", previous="6D 7C 8H"),
            _(
                "Each rank that you match on the pile makes the next player pick up a card. Make "
                "the computer pick up two."
            ),
            _plays("7-8", "8-7", "7-8-9", "9-8-7"),
            _("The pile shows `6-7-8`. Play both your 7 and your 8."),
            _("The 7 and the 8 matched, so the computer picked up two."),
        ),
        LessonStep(
            _position("2C 2D 8S 9C TH", previous="6D 7C 8H", stock=False),
            _(
                "With the stock empty, pick-ups come off the top of the pile. Play all of your "
                "run so that the computer picks up the 10."
            ),
            _plays("8-9-10"),
            _("The card laid last lies on top, and is picked up first. Choose `8-9-10`."),
            _("A run's direction decides which cards you hand over."),
        ),
        LessonStep(
            _position("5C 6H 7D 7S KD", previous="5D 6C 7H", stock=False),
            _(
                "With the stock empty, you may not just repeat cards of 5-6-7. Find the one play "
                "that is allowed."
            ),
            _plays("7-7"),
            _("Only one of your sevens pairs off, so `7-7` is allowed."),
            _("One of your sevens was new, so it was no repeat. With no play, you pass."),
        ),
        LessonStep(
            _position("2C 3D 4H KD KS", previous="8D 9C", stock=False),
            _(
                "The computer is about to go out, and cards left in your hand score against you. "
                "Keep as few points as you can."
            ),
            _plays("K-K"),
            _("Two kings are 20 points, and `2-3-4` only 9. Choose `K-K`."),
            _("You kept only 9 points. An ace is 11, a picture 10, and the lowest total wins."),
        ),
    ]


def _position(hand: str, previous: str = "", *, stock: bool = True) -> Deal:
    held, laid = read_cards(hand), read_cards(previous)
    rest = without(DECK, held + laid)
    other, rest = (rest[:_OTHER_HAND], rest[_OTHER_HAND:]) if stock else (rest[:2], rest[2:])
    rules = {"pickup_ends_turn": False}
    return Deal(
        rules, 0, (held, other), rest if stock else (), laid if stock else rest + laid, laid
    )


def _plays(*right: str) -> Callable[[Move], bool]:
    return lambda move: isinstance(move, Play) and ranks(move.cards) in right
