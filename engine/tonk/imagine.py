"""Deals of Tonk that agree with everything one seat has seen."""

from random import Random

from engine.cards import DECK, Cards, joined, without
from engine.tonk.deal import Deal
from engine.tonk.events import Added, Discarded, Drew, Laid, Took, TurnedOver
from engine.tonk.view import View


def imagine(view: View, rng: Random) -> Deal:
    known: list[Cards] = [()] * len(view.held)
    stock: Cards = ()
    for event in view.events:
        if isinstance(event, TurnedOver):
            stock = event.stock
        elif isinstance(event, Drew):
            known[event.seat] += stock[:1]
            stock = stock[1:]
        elif isinstance(event, Took):
            known[event.seat] += (event.card,)
        elif isinstance(event, Discarded):
            known[event.seat] = without(known[event.seat], (event.card,))
        elif isinstance(event, (Laid, Added)):
            known[event.seat] = without(known[event.seat], event.cards)
    if view.seat is not None:
        known[view.seat] = view.hand
    seen = set(view.pile).union(stock, *known, *view.spreads)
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
        stock=stock or tuple(unseen),
        pile=view.pile,
        spreads=view.spreads,
        owners=view.owners,
        drawn=view.drawn,
        turns=view.turns,
        delayed=view.delayed,
        events=view.events,
        outcome=view.outcome,
        payments=view.payments,
    )
