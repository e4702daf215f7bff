"""Deals of Tonk that agree with everything one seat has seen."""

from random import Random

from engine.cards import DECK, Card, Cards, joined
from engine.tonk.deal import Deal
from engine.tonk.reading import Reading
from engine.tonk.spreads import VALUE, spreads_in
from engine.tonk.view import View

MOST_TRIES = 3


def imagine(view: View, rng: Random) -> Deal:
    reading = Reading.of(view.events, len(view.held))
    hands = list(view.shown) or reading.known.copy()
    if view.seat is not None:
        hands[view.seat] = view.hand
    seen = set(view.pile).union(reading.stock, *hands, *view.spreads)
    unseen = [card for card in DECK if card not in seen]
    # The seat with the lowest ceiling is the hardest to please, so it is served first.
    for seat in sorted(range(len(hands)), key=reading.ceiling):
        if hidden := view.held[seat] - len(hands[seat]):
            hands[seat] = _likely_hand(reading, seat, hidden, unseen, rng)
            unseen = [card for card in unseen if card not in hands[seat]]
    unseen.sort(key=lambda _: rng.random())
    return Deal(
        rules=view.rules,
        turn=view.turn,
        hands=tuple([joined(hand, ()) for hand in hands]),
        stock=reading.stock or tuple(unseen),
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


def _likely_hand(
    reading: Reading, seat: int, hidden: int, unseen: list[Card], rng: Random
) -> Cards:
    """Any hand is possible, but high cards tend to be thrown and spreads to be laid."""
    ceiling = reading.ceiling(seat)
    rarity = [1] * ceiling + [2] + [20] * 10
    for _ in range(MOST_TRIES):
        likeliest = sorted(unseen, key=lambda card: rng.random() * rarity[VALUE[card]])
        hand = joined(reading.known[seat], tuple(likeliest[:hidden]))
        if not reading.discards[seat] or not spreads_in(hand):
            break
    return hand
