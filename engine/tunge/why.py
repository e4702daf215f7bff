"""What can truly be said in favour of a move of Tunge. The most telling thing comes first."""

from enum import Enum, auto

from engine.cards import ACE, Cards, ranks_of, without
from engine.game import Line, Why
from engine.tunge.combinations import paired, points
from engine.tunge.moves import Draw, Play
from engine.tunge.plan import plan, stranded
from engine.tunge.turn import off_pile
from engine.tunge.view import View


class Because(Enum):
    GOES_OUT = auto()
    PLAYS_ON_TO_GO_OUT = auto()
    FORCES = auto()
    FORCES_OFF_PILE = auto()
    LEADS_LONE = auto()
    KEEPS_ACE = auto()
    LEAVES_PLAYS = auto()
    STRANDS_NO_MORE = auto()
    SHEDS = auto()
    NO_COMBINATION = auto()
    SEEKS_PARTNER = auto()
    KEEPS_COMBINATIONS = auto()
    NOTHING_ALLOWED = auto()
    BLOCKS_TO_WIN = auto()
    BLOCKS = auto()
    GIVES_NOTHING = auto()


def why(view: View, line: Line, instead_of: Line | None = None) -> Why:
    (move,) = line.moves
    if isinstance(move, Play):
        if line.sure and len(move.cards) < len(view.hand):
            return Why(Because.PLAYS_ON_TO_GO_OUT)
        return _why_play(view, move.cards)
    can_play = len(view.legal()) > 1
    if isinstance(move, Draw):
        if not can_play:
            return Why(Because.NO_COMBINATION)
        if alone := stranded(view.hand):
            return Why(Because.SEEKS_PARTNER, alone[-1:])
        return Why(Because.KEEPS_COMBINATIONS)
    if line.sure:
        return Why(Because.BLOCKS_TO_WIN, number=points(view.hand))
    if not can_play:
        return Why(Because.NOTHING_ALLOWED)
    if view.passes + 1 == len(view.held):
        return Why(Because.BLOCKS, number=points(view.hand))
    return Why(Because.GIVES_NOTHING)


def _why_play(view: View, cards: Cards) -> Why:
    left = without(view.hand, cards)
    if not left:
        return Why(Because.GOES_OUT)
    if pairs := len(paired(cards, view.previous)):
        if view.stock:
            return Why(Because.FORCES, number=pairs)
        return Why(Because.FORCES_OFF_PILE, off_pile(cards, pairs, view.stock))
    lone = _lone(view.hand)
    if cards[-1] in lone:
        return Why(Because.LEADS_LONE, cards[-1:])
    if lone and cards[0].rank != ACE and ranks_of(left).count(ACE) == 1:
        return Why(Because.KEEPS_ACE, lone[-1:])
    if not stranded(left):
        return Why(Because.LEAVES_PLAYS, number=plan(ranks_of(left)).plays)
    harmless = len(stranded(left)) <= len(stranded(view.hand))
    return Why(Because.STRANDS_NO_MORE if harmless else Because.SHEDS, number=points(cards))


def _lone(hand: Cards) -> Cards:
    """The cards that only an ace can lead out."""
    plain = [card for card in hand if card.rank != ACE]
    return tuple(
        card for card in plain if sum(abs(other.rank - card.rank) <= 1 for other in plain) == 1
    )
