"""What a player may do in a turn. It depends only on what that player can see."""

from engine.cards import Cards
from engine.errors import Illegal, check_held
from engine.house_rules import Rules
from engine.tunge.combinations import combinations, fault, is_repeat
from engine.tunge.moves import DRAW, PASS, Draw, Move, Play, Refused


def legal(hand: Cards, previous: Cards, stock: int, rules: Rules) -> list[Move]:
    if stock:
        return [*map(Play, combinations(hand)), DRAW]
    plays: list[Move] = [Play(laid) for laid in combinations(hand) if not is_repeat(laid, previous)]
    return plays if plays and rules["must_play"] else [*plays, PASS]


def check(move: Move, hand: Cards, previous: Cards, stock: int, rules: Rules) -> None:
    if isinstance(move, Play):
        check_held(move.cards, hand)
        if reason := fault(move.cards):
            raise Illegal(reason, move.cards)
        if not stock and is_repeat(move.cards, previous):
            raise Illegal(Refused.REPEAT, move.cards)
    elif isinstance(move, Draw):
        if not stock:
            raise Illegal(Refused.NO_STOCK)
    elif stock:
        raise Illegal(Refused.MUST_DRAW)
    elif rules["must_play"] and PASS not in legal(hand, previous, stock, rules):
        raise Illegal(Refused.MUST_PLAY)


def off_pile(cards: Cards, pairs: int, stock: int) -> Cards:
    """Which of the cards just laid the next player picks up, top first, for want of stock."""
    return cards[::-1][: max(0, pairs - stock)]
