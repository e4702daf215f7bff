"""Each kind of reason is checked against what the rules then do."""

from collections import defaultdict
from functools import cache
from random import Random

import pytest

from bot.screens.tunge.reasons import reason
from engine.cards import ACE, without
from engine.tunge.combinations import combinations, points
from engine.tunge.moves import DRAW, PASS, Play
from engine.tunge.plan import stranded
from engine.tunge.why import Because
from tests.computers.positions import TUNGE, advised, compared, lines, tunge, wandering
from tests.computers.test_sure_wins import can_go_out


class Case:
    def __init__(self, deal, line, why=None):
        self.deal, self.move, self.after = deal, *line.moves, deal.play(*line.moves)
        self.why = why or TUNGE.why(deal.view(deal.turn), line)
        self.hand, self.left = deal.hands[deal.turn], self.after.hands[deal.turn]
        victim = (deal.turn + 1) % len(deal.hands)
        self.picked_up = without(self.after.hands[victim], deal.hands[victim])

    def is_lone(self, card):
        mates = [cards for cards in combinations(self.hand) if card in cards]
        return card in self.hand and all(cards[0].rank == ACE for cards in mates)


@cache
def splits_into(hand, plays):
    if not hand or not plays:
        return not hand and not plays
    firsts = [cards for cards in combinations(hand) if hand[-1].rank in [c.rank for c in cards]]
    return any(splits_into(without(hand, cards), plays - 1) for cards in firsts)


TRUTHS = {
    Because.GOES_OUT: lambda c: c.after.outcome.winners == (c.deal.turn,) and not c.left,
    Because.PLAYS_ON_TO_GO_OUT: lambda c: c.picked_up and can_go_out(c.after, c.deal.turn),
    Because.BLOCKS_TO_WIN: lambda c: (
        c.after.outcome.winners == (c.deal.turn,) and points(c.hand) == c.why.number
    ),
    Because.FORCES: lambda c: len(c.picked_up) == c.why.number > 0,
    Because.FORCES_OFF_PILE: lambda c: c.picked_up == tuple(sorted(c.why.cards)) != (),
    Because.LEADS_LONE: lambda c: c.is_lone(*c.why.cards) and c.why.cards[0] not in c.left,
    Because.KEEPS_ACE: lambda c: (
        c.is_lone(*c.why.cards) and c.why.cards[0] in c.left and c.left[0].rank == ACE
    ),
    Because.LEAVES_PLAYS: lambda c: splits_into(c.left, c.why.number),
    Because.STRANDS_NO_MORE: lambda c: (
        points(c.hand) - points(c.left) == c.why.number
        and len(stranded(c.left)) <= len(stranded(c.hand))
    ),
    Because.SHEDS: lambda c: points(c.hand) - points(c.left) == c.why.number,
    Because.NO_COMBINATION: lambda c: c.deal.legal() == [DRAW],
    Because.SEEKS_PARTNER: lambda c: c.move == DRAW and c.why.cards[0] in stranded(c.hand),
    Because.KEEPS_COMBINATIONS: lambda c: combinations(c.hand) and set(c.hand) <= set(c.left),
    Because.NOTHING_ALLOWED: lambda c: c.deal.legal() == [PASS],
    Because.BLOCKS: lambda c: c.after.outcome.scores[c.deal.turn] == c.why.number,
    Because.GIVES_NOTHING: lambda c: c.left == c.hand and not c.picked_up,
}


@cache
def cases():
    rng, by_kind = Random(0), defaultdict(list)
    every = [Case(deal, line) for deal, _, line in advised("tunge")]
    every += [Case(deal, line, why) for deal, line, _, why in compared("tunge") if why]
    for deal in wandering("tunge"):
        legal = deal.legal()
        every += [Case(deal, line) for line in lines(TUNGE, deal, [rng.choice(legal), legal[-1]])]
    for case in every:
        by_kind[case.why.kind].append(case)
    return by_kind


@pytest.mark.parametrize("kind", Because)
def test_a_reason_is_one_true_sentence(kind):
    assert cases()[kind]
    for case in cases()[kind]:
        assert TRUTHS[kind](case), (case.hand, case.move, case.why)
        sentence = reason(case.why)
        assert sentence.count(".") == 1
        assert sentence.endswith(".")
        assert "–" not in sentence


def test_a_reason_names_its_card():
    deal = tunge("AC 4C 5C QD", "2D 2H")
    why = TUNGE.why(deal.view(0), *lines(TUNGE, deal, [Play(deal.hands[0][1:3])]))
    assert reason(why) == "It keeps your ace for the lone `Q`."
