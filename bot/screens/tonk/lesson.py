"""The lesson of Tonk: seven small tasks."""

from bot.language import _
from bot.screens.game import LessonStep
from engine.cards import DECK, read_card, read_cards, without
from engine.games import GAMES
from engine.house_rules import complete
from engine.tonk.deal import Deal
from engine.tonk.moves import DRAW, KNOCK, TAKE, Discard, Hit, Spread

_NINES = "9D 9H 9S"


def lesson() -> list[LessonStep]:
    """A word is in bold where it is first used, and is explained there."""
    return [
        LessonStep(
            _position("4H 5H 9C QS KD", top="2S"),
            _(
                "Low cards are good. A turn starts with one new card, from the face-down **stock** "
                "or the face-up **pile**. Take the `2♠` from the pile."
            ),
            lambda move: move == TAKE,
            _("That leaves the `2♠` on the pile. Take it: few cards are lower."),
            _("The `2♠` is yours. Now you hold one card too many."),
        ),
        LessonStep(
            _position("2S 4H 5H 9C QS KD", top="7C", drawn=True),
            _(
                "Your cards add up to your **count**: an ace is 1, and J, Q and K are 10. To end a "
                "turn, **discard** one onto the pile. Pick one that counts 10."
            ),
            lambda move: move in (Discard(read_card("QS")), Discard(read_card("KD"))),
            _("That card counts less than 10. Discard the queen or the king."),
            _("Your count has dropped from 40 to 30."),
        ),
        LessonStep(
            _position("2S 4H 5H 9C QS", top="KC", next_card="6H"),
            _("A king would not help you. Press **Draw**, for the top card of the stock."),
            lambda move: move == DRAW,
            _("That would add 10 to your count. Press **Draw**."),
            _("The `6♥`! See how it fits your `4♥ 5♥`."),
        ),
        LessonStep(
            _position("2S 4H 5H 6H 9C QS", top="KC", drawn=True),
            _(
                "Three of one rank, or three in a row in one suit, make a **spread**. Lay yours "
                "down."
            ),
            lambda move: isinstance(move, Spread),
            _("That would end your turn too soon. Lay down `4♥ 5♥ 6♥` first."),
            _("Cards in a spread are out of your hand, and out of your count."),
        ),
        LessonStep(
            _position("9C", top="JS", spreads=(_NINES,), other="7D TC", drawn=True),
            _(
                "To **hit** is to add a card to anyone's spread. Hit the nines: ending with no "
                "discard is a **Tonk!**"
            ),
            lambda move: isinstance(move, Hit),
            _("That would win too, but try the hit: your `9♣` fits the nines."),
            _("Tonk! With an empty hand you **go out**, and win."),
        ),
        LessonStep(
            _position("3D 5S 8C", top="QC", spreads=(_NINES,), other="AH 4D", knocking=True),
            _(
                "Instead of drawing, you can **knock**: all show their cards, and the lowest count "
                "wins. Try it with your 16."
            ),
            lambda move: move == KNOCK,
            _("That may be wiser, but this is only practice. Knock, and see."),
            _("The computer had only 5, so you are **caught**, and pay it 2 points."),
        ),
        LessonStep(
            _position("2S", top="QC", spreads=(_NINES,), other="7D TC", knocking=True),
            _("This time your count is only 2. Knock!"),
            lambda move: move == KNOCK,
            _("A new card could hardly beat a count of 2. Knock."),
            _("The computer had 17, and pays you 1. The highest total wins."),
        ),
    ]


def _position(
    hand: str,
    *,
    top: str,
    next_card: str = "",
    spreads: tuple[str, ...] = (),
    other: str = "AC 3C 7D TC JH",
    drawn: bool = False,
    knocking: bool = False,
) -> Deal:
    hands, pile, first = (
        (read_cards(hand), read_cards(other)),
        read_cards(top),
        read_cards(next_card),
    )
    laid = tuple(map(read_cards, spreads))
    stock = first + without(DECK, sum(hands + laid, pile + first))
    rules = complete(GAMES["tonk"].house_rules, {"wait_turns": int(not knocking)})
    return Deal(rules, 0, hands, stock, pile, spreads=laid, owners=(1,) * len(laid), drawn=drawn)
