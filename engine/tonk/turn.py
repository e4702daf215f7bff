"""What a player may do in a turn. It depends only on what that player can see."""

from msgspec import Struct

from engine.cards import DECK, Cards, joined
from engine.errors import Illegal, check_held
from engine.tonk.moves import (
    DRAW,
    KNOCK,
    TAKE,
    Discard,
    Draw,
    Hit,
    Knock,
    Move,
    Refused,
    Spread,
    Take,
)
from engine.tonk.spreads import fault, fitting, spreads_in

DISCARDS = {card: Discard(card) for card in DECK}


def lays(hand: Cards, spreads: tuple[Cards, ...]) -> list[Spread | Hit]:
    """Every spread that the hand can lay, and every hit of one card."""
    moves: list[Spread | Hit] = list(map(Spread, spreads_in(hand)))
    for number, spread in enumerate(spreads, 1):
        moves += [Hit(number, (card,)) for card in fitting(spread) if card in hand]
    return moves


class Turn(Struct, frozen=True, gc=False):
    """The part of a position that decides which moves are legal."""

    hand: Cards
    spreads: tuple[Cards, ...]
    drawn: bool
    no_knock: Refused | None
    """What forbids a knock at the start of this turn, if anything does."""

    def legal(self) -> list[Move]:
        if not self.drawn:
            return [DRAW, TAKE] if self.no_knock else [DRAW, TAKE, KNOCK]
        return [*lays(self.hand, self.spreads), *[DISCARDS[card] for card in self.hand]]

    def check(self, move: Move) -> None:
        if isinstance(move, (Draw, Take)):
            if self.drawn:
                raise Illegal(Refused.ALREADY_DREW)
        elif isinstance(move, Knock):
            if reason := Refused.KNOCK_AFTER_DRAW if self.drawn else self.no_knock:
                raise Illegal(reason)
        elif not self.drawn:
            raise Illegal(Refused.DRAW_FIRST)
        elif isinstance(move, Discard):
            check_held((move.card,), self.hand)
        elif isinstance(move, Spread):
            check_held(move.cards, self.hand)
            if reason := fault(tuple(sorted(move.cards))):
                raise Illegal(reason, move.cards)
        else:
            if not 1 <= move.number <= len(self.spreads):
                raise Illegal(Refused.NO_SUCH_SPREAD)
            check_held(move.cards, self.hand)
            if not move.cards or fault(joined(self.spreads[move.number - 1], move.cards)):
                raise Illegal(Refused.DOES_NOT_FIT, move.cards)
