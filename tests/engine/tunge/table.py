"""Positions of Tunge, written in ranks since suits never matter. Seat 0 is to move."""

from msgspec.structs import replace

from engine.cards import DECK, RANKS
from engine.tunge.moves import Play
from tests.engine.helpers import dealt, refused


def _take(text, cards):
    """Move the first card of each written rank out of the list."""
    taken = []
    for word in text.replace("10", "T").split():
        taken.append(next(card for card in cards if RANKS[card.rank - 1] == word))
        cards.remove(taken[-1])
    return tuple(taken)


def cards(text):
    return _take(text, list(DECK))


def ranks(some):
    return " ".join(RANKS[card.rank - 1] for card in some).replace("T", "10")


def position(hands, previous="", stock="2 3 2 3", **rules):
    left = list(DECK)
    laid = _take(previous, left)
    return replace(
        dealt("tunge", len(hands), **rules),
        turn=0,
        hands=tuple(tuple(sorted(_take(hand, left))) for hand in hands),
        stock=_take(stock, left),
        pile=laid,
        previous=laid,
    )


def endgame(hands, previous="", **rules):
    return position(hands, previous, stock="", **rules)


def laying(deal, text):
    return Play(_take(text, list(deal.hands[deal.turn])))


def play(deal, *plays):
    for text in plays:
        deal = deal.play(laying(deal, text))
    return deal


def refusal(deal, text):
    return refused(deal, laying(deal, text))
