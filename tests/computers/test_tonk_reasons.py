"""Each kind of reason is checked against what the rules then do."""

from collections import defaultdict
from functools import cache
from statistics import fmean

import pytest
from msgspec.structs import replace

from bot.screens.tonk.reasons import reason
from engine.cards import DECK, joined, read_cards, without
from engine.judge import best_line
from engine.tonk.moves import DRAW, KNOCK, TAKE, Discard, Hit, Spread
from engine.tonk.spreads import count, fault
from engine.tonk.why import Because
from tests.computers.positions import TONK, advised, after, compared, lines, tonk, wandering
from tests.computers.test_sure_wins import can_go_out


def can_lay(deal, card):
    lays = [move for move in deal.legal() if isinstance(move, Spread | Hit)]
    return any(card in lay.cards or can_lay(deal.play(lay), card) for lay in lays)


def least_rival_count(deal):
    """A lower bound: the shortest rival hand, made of the lowest cards that are out of sight."""
    hidden = sorted(set(DECK).difference(deal.hands[deal.turn], deal.pile, *deal.spreads))
    fewest = min(len(hand) for seat, hand in enumerate(deal.hands) if seat != deal.turn)
    return count(tuple(hidden[:fewest]))


class Case:
    def __init__(self, deal, line, why=None):
        self.deal, self.line, self.move = deal, line, line.moves[0]
        self.after, self.end = deal.play(self.move), after(TONK, deal, *map(str, line.moves))
        self.why, self.kept = why or TONK.why(deal.view(deal.turn), line), self.end.hands[deal.turn]
        self.hand, self.left = deal.hands[deal.turn], self.after.hands[deal.turn]
        self.cards, self.number = self.why.cards, self.why.number

    def ends(self, *endings):
        return self.after.outcome.ending in endings and count(self.left) == self.number

    def holds_a_near_spread(self):
        hidden = set(DECK).difference(self.hand, self.deal.pile, *self.deal.spreads)
        completes = any(not fault(joined(self.cards, (card,))) for card in hidden)
        return completes and len(self.cards) == 2 and set(self.cards) <= set(self.kept)

    def best_swap(self):
        """What taking the pile's card, named by the reason, would save; None if it can be laid."""
        assert self.cards == self.deal.pile[-1:]
        taken = self.deal.play(TAKE)
        if can_lay(taken, self.cards[0]):
            return None
        hand = taken.hands[taken.turn]
        return count(self.hand) - min(count(without(hand, (card,))) for card in hand)


TRUTHS = {
    Because.SURELY_LOWEST: lambda c: (
        c.ends("knock", "showdown") and c.after.outcome.winners == (c.deal.turn,)
    ),
    Because.TAKES_TO_GO_OUT: lambda c: c.cards == c.deal.pile[-1:] and not c.kept,
    Because.DRAWS_TO_GO_OUT: lambda c: can_go_out(c.after, c.deal.turn),
    Because.STANDS_PAT: lambda c: c.line.moves[-1].card == c.cards[0] == c.deal.pile[-1],
    Because.LEADS_OUT: lambda c: c.left and not c.kept,
    Because.LIKELY_LOWEST: lambda c: c.ends("knock", "caught"),
    Because.KNOCK_IS_RISKY: lambda c: c.number == count(c.hand) >= least_rival_count(c.deal),
    Because.ENDS_NOW: lambda c: c.ends("knock", "caught"),
    Because.MAKES_SPREAD: lambda c: Spread(c.cards) in c.line.moves and c.deal.pile[-1] in c.cards,
    Because.MAKES_HIT: lambda c: Hit(c.number, c.cards) in c.line.moves,
    Because.SWAPS_DOWN: lambda c: (
        count(c.hand) - count(without(c.left, c.cards)) == c.number > 0
        and c.line.moves[-1] == Discard(*c.cards)
        and c.deal.pile[-1] in c.kept
    ),
    Because.CONNECTS: lambda c: c.holds_a_near_spread() and c.deal.pile[-1] in c.cards,
    Because.SURE_CARD: lambda c: c.cards[0] in c.kept and c.after.stock == c.deal.stock,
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
    rare = [tonk("AC 2D 3H"), replace(tonk("KC KD"), stock=(), pile=read_cards("KH 5S"))]
    erratic = [*wandering("tonk")[::2], *rare]
    every = [Case(deal, line) for deal in erratic for line in lines(TONK, deal)]
    for deal in erratic:
        if KNOCK in deal.legal():
            draw, knock = lines(TONK, deal, [DRAW, KNOCK])
            every.append(Case(deal, draw, TONK.why_better(deal.view(deal.turn), draw, knock)))
    every += [Case(deal, line, why) for deal, line, _, why in compared("tonk") if why]
    for case in [*every, *(Case(deal, line) for deal, _, line in advised("tonk"))]:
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
    knocks = [case for case in cases()[Because.LIKELY_LOWEST] if len(case.deal.hands) == players]
    assert len(knocks) > 15
    assert fmean(case.after.outcome.ending == "knock" for case in knocks) > 0.6


def test_the_card_that_a_swap_names_is_the_one_that_the_next_hint_discards():
    deal = tonk("3D 5H 8S 9C TS", top="4C", wait_turns=1)
    why = TONK.why(deal.view(0), best_line(TONK, deal.view(0), first=TAKE))
    assert why.kind is Because.SWAPS_DOWN
    assert best_line(TONK, deal.play(TAKE).view(0)).moves == (Discard(*why.cards),)


def test_a_reason_names_its_cards():
    deal = tonk("2H 3S 5C 8D 9S 9C", drawn=True)
    why = TONK.why(deal.view(0), *lines(TONK, deal, [Discard(deal.hands[0][3])]))
    assert reason(why) == "It keeps `9♣ 9♠`, one card short of a spread."
