"""Tunge's moves, their notation, and the reasons to refuse one."""

from msgspec import Struct

from engine.cards import Cards, read_cards, write_cards
from engine.errors import Reason, Unreadable


class Play(Struct, frozen=True, gc=False):
    """Cards in the order laid: the last lies on top."""

    cards: Cards

    def __str__(self) -> str:
        return f"play {write_cards(self.cards)}"


class Draw(Struct, frozen=True):
    def __str__(self) -> str:
        return "draw"


class Pass(Struct, frozen=True):
    def __str__(self) -> str:
        return "pass"


Move = Play | Draw | Pass
DRAW, PASS = Draw(), Pass()


class Refused(Reason):
    SINGLE = "a single card is not a combination"
    ACE_NOT_FIRST = "aces are laid first"
    OUT_OF_ORDER = "a run is laid upwards or downwards"
    GAP = "a run has no gaps"
    MIXED = "the cards are neither a run nor of one rank"
    REPEAT = "with the stock empty, not every card may pair off against the previous combination"
    NO_STOCK = "the stock is empty"
    MUST_DRAW = "nobody passes while the stock has cards"
    MUST_PLAY = "a player who has a legal play may not pass"


def read_move(text: str) -> Move:
    match text.lower().split(maxsplit=1):
        case ["draw"]:
            return DRAW
        case ["pass"]:
            return PASS
        case ["play", cards]:
            return Play(read_cards(cards))
    raise Unreadable("a move of Tunge is 'play' with its cards, 'draw' or 'pass'")
