"""What can truly be said in favour of a move of Tunge. The most telling thing comes first."""

from collections.abc import Iterator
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


def why(view: View, line: Line) -> Why:
    return next(_reasons(view, line))


def why_better(view: View, line: Line, than: Line) -> Why | None:
    others = list(_reasons(view, than))
    for reason in _reasons(view, line):
        if not reason.is_matched(others, less_is_better=reason.kind is Because.LEAVES_PLAYS):
            return reason
    return None


def _reasons(view: View, line: Line) -> Iterator[Why]:
    (move,) = line.moves
    if not isinstance(move, Play):
        yield _why_draw(view) if isinstance(move, Draw) else _why_pass(view, line)
    elif len(move.cards) == len(view.hand):
        yield Why(Because.GOES_OUT)
    else:
        if line.sure:
            yield Why(Because.PLAYS_ON_TO_GO_OUT)
        yield from _play_reasons(view, move.cards)


def _why_draw(view: View) -> Why:
    if len(view.legal()) == 1:
        return Why(Because.NO_COMBINATION)
    if alone := stranded(view.hand):
        return Why(Because.SEEKS_PARTNER, alone[-1:])
    return Why(Because.KEEPS_COMBINATIONS)


def _why_pass(view: View, line: Line) -> Why:
    if line.sure:
        return Why(Because.BLOCKS_TO_WIN, number=points(view.hand))
    if len(view.legal()) == 1:
        return Why(Because.NOTHING_ALLOWED)
    if view.passes + 1 == len(view.held):
        return Why(Because.BLOCKS, number=points(view.hand))
    return Why(Because.GIVES_NOTHING)


def _play_reasons(view: View, cards: Cards) -> Iterator[Why]:
    left, lone = without(view.hand, cards), _lone(view.hand)
    if pairs := len(paired(cards, view.previous)):
        if view.stock:
            yield Why(Because.FORCES, number=pairs)
        else:
            yield Why(Because.FORCES_OFF_PILE, off_pile(cards, pairs, view.stock))
    if cards[-1] in lone:
        yield Why(Because.LEADS_LONE, cards[-1:])
    if lone and cards[0].rank != ACE and ranks_of(left).count(ACE) == 1:
        yield Why(Because.KEEPS_ACE, lone[-1:])
    if not stranded(left):
        yield Why(Because.LEAVES_PLAYS, number=plan(ranks_of(left)).plays)
    if len(stranded(left)) <= len(stranded(view.hand)):
        yield Why(Because.STRANDS_NO_MORE, number=points(cards))
    yield Why(Because.SHEDS, number=points(cards))


def _lone(hand: Cards) -> Cards:
    """The cards that only an ace can lead out."""
    plain = [card for card in hand if card.rank != ACE]
    return tuple(
        card for card in plain if sum(abs(other.rank - card.rank) <= 1 for other in plain) == 1
    )
