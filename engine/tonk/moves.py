"""Tonk's moves, their notation, and the reasons to refuse one."""

from msgspec import Struct

from engine.cards import Card, Cards, read_card, read_cards, write_cards
from engine.errors import Reason, Unreadable


class Draw(Struct, frozen=True):
    def __str__(self) -> str:
        return "draw"


class Take(Struct, frozen=True):
    def __str__(self) -> str:
        return "take"


class Knock(Struct, frozen=True):
    def __str__(self) -> str:
        return "knock"


class Spread(Struct, frozen=True, gc=False):
    cards: Cards

    def __str__(self) -> str:
        return f"spread {write_cards(self.cards)}"


class Hit(Struct, frozen=True, gc=False):
    """`number` counts the spreads from 1, as they were laid."""

    number: int
    cards: Cards

    def __str__(self) -> str:
        return f"hit {self.number} {write_cards(self.cards)}"


class Discard(Struct, frozen=True, gc=False):
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


Move = Draw | Take | Knock | Spread | Hit | Discard
DRAW, TAKE, KNOCK = Draw(), Take(), Knock()


class Refused(Reason):
    DRAW_FIRST = "a turn begins with a draw, a take or a knock"
    ALREADY_DREW = "a turn has only one draw or take"
    KNOCK_AFTER_DRAW = "a knock comes before drawing"
    KNOCK_TOO_EARLY = "the player has not finished enough turns to knock"
    KNOCK_AFTER_HIT = "the player's spread was hit, which delays their knock"
    TOO_FEW = "a spread has at least three cards"
    MIXED = "a spread is of one rank or of one suit"
    ACE_HIGH = "the ace is low only"
    GAP = "a run has no gaps"
    NO_SUCH_SPREAD = "there is no spread of that number"
    DOES_NOT_FIT = "the hit would not leave a spread"


def read_move(text: str) -> Move:
    match text.lower().split():
        case ["draw"]:
            return DRAW
        case ["take"]:
            return TAKE
        case ["knock"]:
            return KNOCK
        case ["discard", card]:
            return Discard(read_card(card))
        case ["spread", *cards] if cards:
            return Spread(read_cards(" ".join(cards)))
        case ["hit", number, *cards] if cards and number.isascii() and number.isdigit():
            if len(number) <= 9:
                return Hit(int(number), read_cards(" ".join(cards)))
    raise Unreadable(
        "a move of Tonk is 'draw', 'take', 'knock', 'spread' with its cards, "
        "'hit' with a spread's number and cards, or 'discard' with one card"
    )
