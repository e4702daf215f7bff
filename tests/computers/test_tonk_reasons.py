"""Each kind of reason is checked against what the rules then do."""

from collections import defaultdict
from functools import cache
from statistics import fmean

import pytest

from bot.screens.tonk.reasons import reason
from engine.cards import DECK, joined, without
from engine.tonk.moves import KNOCK, TAKE, Discard, Hit, Spread
from engine.tonk.spreads import count, fault
from engine.tonk.why import Because
from tests.computers.positions import TONK, dealt, tonk, wandering


class Case:
    def __init__(self, deal, move):
        self.deal, self.move, self.after = deal, move, deal.play(move)
        self.why = TONK.why(deal.view(deal.turn), move)
        self.hand, self.left = deal.hands[deal.turn], self.after.hands[deal.turn]
        self.cards, self.number = self.why.cards, self.why.number

    def ends(self, *endings):
        return self.after.outcome.ending in endings and count(self.left) == self.number

    def holds_a_near_spread(self):
        hidden = set(DECK).difference(self.hand, self.deal.pile, *self.deal.spreads)
        completes = any(not fault(joined(self.cards, (card,))) for card in hidden)
        return completes and len(self.cards) == 2 and set(self.cards) <= set(self.left)

    def best_swap(self):
        """What taking the pile's card, named by the reason, would save; None if it can be laid."""
        assert self.cards == self.deal.pile[-1:]
        taken = self.deal.play(TAKE)
        if any(self.cards[0] in getattr(move, "cards", ()) for move in taken.legal()):
            return None
        hand = taken.hands[taken.turn]
        return count(self.hand) - min(count(without(hand, (card,))) for card in hand)


TRUTHS = {
    Because.LIKELY_LOWEST: lambda c: c.ends("knock", "caught"),
    Because.ENDS_NOW: lambda c: c.ends("knock", "caught"),
    Because.MAKES_SPREAD: lambda c: (
        Spread(c.cards) in c.after.legal() and c.deal.pile[-1] in c.cards
    ),
    Because.MAKES_HIT: lambda c: Hit(c.number, c.cards) in c.after.legal(),
    Because.SWAPS_DOWN: lambda c: count(c.hand) - count(without(c.left, c.cards)) == c.number > 0,
    Because.CONNECTS: lambda c: c.holds_a_near_spread() and c.deal.pile[-1] in c.cards,
    Because.SURE_CARD: lambda c: c.cards[0] in c.left and c.after.stock == c.deal.stock,
    Because.SHOWDOWN: lambda c: c.ends("showdown"),
    Because.PILE_IS_USELESS: lambda c: c.best_swap() == 0,
    Because.PILE_SAVES_ONLY: lambda c: c.best_swap() == c.number > 0,
    Because.ANOTHER_CARD: lambda c: c.cards == c.deal.pile[-1:] and c.cards[0] not in c.left,
    Because.GOES_OUT: lambda c: not c.left and c.after.outcome.winners == (c.deal.turn,),
    Because.DELAYS_KNOCK: lambda c: c.deal.owners[c.move.number - 1] in c.after.delayed,
    Because.LOWERS_COUNT: lambda c: count(c.hand) > count(c.left) == c.number,
    Because.HIGHEST: lambda c: (
        count(c.left) == c.number == min(count(without(c.hand, (card,))) for card in c.hand)
    ),
    Because.KEEPS_PAIR: lambda c: c.holds_a_near_spread(),
    Because.LEAVES_COUNT: lambda c: count(c.left) == c.number,
}


@cache
def cases():
    by_kind = defaultdict(list)
    for deal in wandering("tonk"):
        for move in deal.legal():
            case = Case(deal, move)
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


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_count_called_probably_the_lowest_mostly_is(players):
    won = []
    for seed in range(150):
        deal = dealt(TONK, {"four_players": True, "wait_turns": seed % 2}, players, seed)
        while deal.turn is not None:
            case = Case(deal, TONK.normal(deal.view(deal.turn)))
            deal = case.after
        if case.move == KNOCK:
            assert case.why.kind is Because.LIKELY_LOWEST
            won.append(deal.outcome.ending == "knock")
    assert fmean(won) > 0.6


def test_a_reason_names_its_cards():
    deal = tonk("2H 3S 5C 8D 9S 9C", drawn=True)
    why = TONK.why(deal.view(0), Discard(deal.hands[0][3]))
    assert reason(why) == "It keeps `9♣ 9♠`, one card short of a spread."
