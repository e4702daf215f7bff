"""The normal computer: it plans how the whole hand will be shed, and plays a part of that plan.

The weights are in turns saved, and were fitted in play against itself and the easy computer.
"""

from functools import lru_cache

from msgspec import Struct

from engine.cards import ACE, Cards, joined, ranks_of, without
from engine.tunge.combinations import WORTH, paired, points, turned
from engine.tunge.moves import DRAW, PASS, Move, Play
from engine.tunge.plan import burden, plan
from engine.tunge.reading import Reading
from engine.tunge.sure import sure_win
from engine.tunge.turn import off_pile
from engine.tunge.view import View

_ACE = bytes([ACE])


class PlannedPlay(Struct, frozen=True, gc=False):
    """A play that keeps to the plan."""

    ranks: bytes
    each: tuple[tuple[int, int], ...]
    """Its different ranks, each with how many it lays."""
    points: int
    appeal: float
    """What speaks for it whatever lies on the table."""


def normal(view: View) -> Move:
    assert view.seat is not None
    surest = max(view.legal(), key=lambda move: sure_win(view, move))
    if sure_win(view, surest):
        return surest
    move = _best(view.hand, view.previous, view.stock, view.held[(view.seat + 1) % len(view.held)])
    if move == PASS and view.rules["must_play"]:
        # The plan has nothing that is allowed, so it is broken where that does least harm.
        move = min(view.legal(), key=lambda move: _still_to_shed(view.hand, move))
    return _nastier_way_round(view, move) if isinstance(move, Play) else move


def _best(hand: Cards, previous: Cards, stock: int, next_holds: int) -> Move:
    if rated := _rate(hand, previous, stock, next_holds):
        return Play(_cards_for(max(rated)[1], hand))
    return DRAW if stock else PASS


def _rate(hand: Cards, previous: Cards, stock: int, next_holds: int) -> list[tuple[float, bytes]]:
    """The plan's plays that are allowed now, each with its merit."""
    before = ranks_of(previous)
    # The nearer the next player is to going out, the more a pick-up hurts and points matter.
    a_pair = 0.6 + 3.6 / (next_holds + 2) if stock else 0.15
    a_point = 0.06 / next_holds - 0.01 if stock else 0.06 / next_holds + 0.05
    rated = []
    for play in _planned_plays(ranks_of(hand)):
        pairs = 0
        for rank, laid in play.each:
            if rank in before:
                pairs += min(laid, before.count(rank))
        if stock or pairs < len(play.ranks):
            rated.append((play.appeal + pairs * a_pair + play.points * a_point, play.ranks))
    return rated


def _cards_for(ranks: bytes, hand: Cards) -> Cards:
    """The hand's first cards of these sorted ranks."""
    held = ranks_of(hand)
    cards = []
    place = -1
    for rank in ranks:
        place = held.index(rank, place + 1)
        cards.append(hand[place])
    return tuple(cards)


@lru_cache(maxsize=4096)
def _planned_plays(ranks: bytes) -> list[PlannedPlay]:
    planned = plan(ranks)
    plays = list(planned.groups)
    if planned.aces:
        plays += [_ACE + bytes([rank]) for rank in planned.lone]
    found = list(map(_planned_play, plays))
    spare = planned.aces - len(planned.lone)
    if spare > 0 and planned.plays == 1:
        found = [_planned_play(ranks, 100)] if len(ranks) > 1 else []
    elif spare > 0:
        # The last ace to spare answers a pick-up, so it is dear. Any others come free.
        found += [_planned_play(_ACE + play, -1.3 if spare == 1 else 0) for play in plays]
    return found


@lru_cache(maxsize=2048)
def _planned_play(ranks: bytes, bonus: float = 0) -> PlannedPlay:
    each = tuple((rank, ranks.count(rank)) for rank in dict.fromkeys(ranks))
    # Long plays wait: they give the next player more to pair off, and absorb cards picked up.
    exposed = len(each) - (ACE in ranks)
    appeal = bonus - 0.07 * len(ranks) - 0.24 * exposed
    return PlannedPlay(ranks, each, sum(ranks.translate(WORTH)), appeal)


def _still_to_shed(hand: Cards, move: Move) -> tuple[int, int]:
    left = without(hand, move.cards) if isinstance(move, Play) else hand
    return burden(left), points(left)


def _nastier_way_round(view: View, play: Play) -> Play:
    """The run laid so that what comes off the pile does the next player least good."""
    assert view.seat is not None
    pairs = len(paired(play.cards, view.previous))
    if pairs <= view.stock or len(play.cards) == len(view.hand):
        return play
    known = Reading.of(view).known[(view.seat + 1) % len(view.held)]

    def harm(cards: Cards) -> tuple[int, int]:
        picked_up = off_pile(cards, pairs, view.stock)
        return burden(joined(known, picked_up)), points(picked_up)

    return Play(max(play.cards, turned(play.cards), key=harm))
