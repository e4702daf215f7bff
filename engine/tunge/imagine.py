"""Deals of Tunge that agree with everything one seat has seen."""

from random import Random

from engine.cards import DECK, Cards, joined, without
from engine.tunge.deal import Deal
from engine.tunge.events import PickedUp, Played
from engine.tunge.view import View


def known_hands(view: View) -> list[Cards]:
    """The cards each seat is known to hold: those picked up off the pile and not played since."""
    known: list[Cards] = [()] * len(view.held)
    for event in view.events:
        if isinstance(event, PickedUp):
            known[event.seat] += event.off_pile
        elif isinstance(event, Played) and known[event.seat]:
            known[event.seat] = without(known[event.seat], event.cards)
    if view.seat is not None:
        known[view.seat] = view.hand
    return known


def imagine(view: View, rng: Random) -> Deal:
    known = list(view.shown) or known_hands(view)
    seen = set(view.pile).union(*known)
    unseen = [card for card in DECK if card not in seen]
    rng.shuffle(unseen)
    hands = [
        joined(cards, tuple([unseen.pop() for _ in range(held - len(cards))]))
        for cards, held in zip(known, view.held, strict=True)
    ]
    return Deal(
        rules=view.rules,
        turn=view.turn,
        hands=tuple(hands),
        stock=tuple(unseen),
        pile=view.pile,
        previous=view.previous,
        passes=view.passes,
        events=view.events,
        outcome=view.outcome,
    )
