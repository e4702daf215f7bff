"""What the hard computer tries in Tunge, and how it plays an imagined deal out."""

from msgspec import Struct

from engine.cards import ACE, Cards, without
from engine.game import Outcome
from engine.tunge.combinations import paired, points, turned
from engine.tunge.deal import Deal
from engine.tunge.moves import PASS, Move, Play
from engine.tunge.normal import best, cards_for, normal, rate
from engine.tunge.plan import burden
from engine.tunge.view import View

MOST_PLAYS = 5
MOST_PLAYOUTS = 1000
PLAYOUT_CARDS = 16_000
"""A playout takes longer the more cards are held, so playouts times cards stay within this."""


class Study(Struct, frozen=True):
    seat: int
    moves: tuple[Move, ...]
    playouts: int
    win: int = 50

    @classmethod
    def of(cls, view: View) -> "Study":
        assert view.seat is not None
        playouts = min(MOST_PLAYOUTS, PLAYOUT_CARDS // sum(view.held))
        usual = normal(view)
        if isinstance(usual, Play) and len(usual.cards) == len(view.hand):
            return cls(view.seat, (usual,), playouts)
        moves = [usual, *_plays(view, view.seat), view.legal()[-1]]
        return cls(view.seat, tuple(dict.fromkeys(moves)), playouts)

    def play_out(self, deal: Deal) -> Outcome:
        while (seat := deal.turn) is not None:
            next_holds = len(deal.hands[(seat + 1) % len(deal.hands)])
            move = best(deal.hands[seat], deal.previous, len(deal.stock), next_holds)
            deal = deal.play(deal.legal()[0] if move == PASS and deal.rules["must_play"] else move)
        assert deal.outcome
        return deal.outcome

    def gain(self, outcome: Outcome) -> float:
        """By how much the others' average score exceeds this seat's."""
        own = outcome.scores[self.seat]
        return (sum(outcome.scores) - own) / (len(outcome.scores) - 1) - own


def _plays(view: View, seat: int) -> list[Play]:
    """The plan's best plays; both ways round, where that changes what is picked up."""
    next_holds = view.held[(seat + 1) % len(view.held)]
    rated = sorted(rate(view.hand, view.previous, view.stock, next_holds), reverse=True)
    plays: list[Play] = []
    tried = set()
    for merit, ranks in rated:
        body = ranks.lstrip(bytes([ACE]))
        if body not in tried or merit > rated[0][0] - 0.6:
            tried.add(body)
            cards = cards_for(ranks, view.hand)
            plays.append(Play(cards))
            if len(paired(cards, view.previous)) > view.stock and turned(cards) != cards:
                plays.append(Play(turned(cards)))
    plays = plays[:MOST_PLAYS]
    if not view.stock:
        # With no card to come, breaking the plan can be right: to shed points, or to block.
        others = [move for move in view.legal() if isinstance(move, Play) and move not in plays]
        others.sort(key=lambda play: _still_to_shed(without(view.hand, play.cards)))
        plays += others[: MOST_PLAYS + 2 - len(plays)]
    return plays


def _still_to_shed(hand: Cards) -> tuple[int, int]:
    return burden(hand), points(hand)
