"""What the engine raises. These describe records and notation; players get the bot's words."""

from enum import Enum

from engine.cards import Cards, without
from engine.cards import Unreadable as Unreadable


class BadRules(ValueError):
    """A house rule is unknown, or its value is out of range."""


class BadRecord(ValueError):
    """A match record cannot be read or replayed. The message names the place and the cause."""


class Reason(Enum):
    """Why a move is refused. Each game has its own reasons besides `Common`."""


class Common(Reason):
    """The reasons to refuse a move that all games share."""

    DEAL_OVER = "the deal is over"
    NOT_HELD = "a card is not in the hand"
    REPEATED = "a card is named twice"


class Illegal(ValueError):
    """The rules forbid the move: `reason` says why, and `cards` are the ones at fault."""

    def __init__(self, reason: Reason, cards: Cards = ()) -> None:
        super().__init__(reason, cards)
        self.reason = reason
        self.cards = cards

    def __str__(self) -> str:
        cards = " ".join(map(str, self.cards))
        return f"{self.reason.value} ({cards})" if cards else str(self.reason.value)


class Ambiguous(ValueError):
    """Typed cards could mean any of several moves, which `moves` gives in notation."""

    def __init__(self, moves: tuple[str, ...]) -> None:
        super().__init__(moves)
        self.moves = moves


def check_held(cards: Cards, hand: Cards) -> None:
    """Raise `Illegal` unless the hand holds each of the cards, and none is named twice."""
    for card in cards:
        if card not in hand:
            raise Illegal(Common.NOT_HELD, without(cards, hand))
    if len(cards) > 1 and len(set(cards)) < len(cards):
        raise Illegal(Common.REPEATED, tuple({c: c for c in cards if cards.count(c) > 1}))
