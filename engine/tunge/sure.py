"""Moves of Tunge that win the deal for certain, before anyone else can move."""

from msgspec.structs import replace

from engine.cards import ACE, without
from engine.tunge.combinations import paired, points
from engine.tunge.moves import PASS, Move, Play
from engine.tunge.reading import Reading
from engine.tunge.turn import off_pile
from engine.tunge.view import View

MOST_PLAYS, MOST_CARDS = 3, 12
"""How far a chain of plays is followed, when each costs the only rival their turn."""


def sure_win(view: View, move: Move, plays: int = MOST_PLAYS) -> int:
    """0 unless the move wins for certain. The sooner it wins, the higher the number."""
    if not isinstance(move, Play):
        return plays if move == PASS and _blocks_and_wins(view) else 0
    if len(move.cards) == len(view.hand):
        return plays + 1
    if plays == 1 or len(view.held) > 2 or not view.rules["pickup_ends_turn"]:
        return 0
    pairs, left = len(paired(move.cards, view.previous)), without(view.hand, move.cards)
    ranks = {card.rank for card in left} - {ACE}
    # No play crosses a missing rank, so each stretch between gaps needs one of its own.
    if not pairs or len(view.hand) > MOST_CARDS or sum(r + 1 not in ranks for r in ranks) >= plays:
        return 0
    previous = move.cards[: len(move.cards) - len(off_pile(move.cards, pairs, view.stock))]
    again = replace(view, hand=left, previous=previous, stock=max(0, view.stock - pairs), passes=0)
    return max(sure_win(again, following, plays - 1) for following in again.legal())


def _blocks_and_wins(view: View) -> bool:
    if view.passes + 1 < len(view.held):
        return False
    reading = Reading.of(view)
    return all(
        points(view.hand) < reading.fewest_points(seat, held)
        for seat, held in enumerate(view.held)
        if seat != view.seat
    )
