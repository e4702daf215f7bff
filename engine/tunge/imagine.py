"""Deals of Tunge that agree with everything one seat has seen."""

from random import Random

from engine.cards import ACE, DECK, KING, Card, Cards, joined, without
from engine.tunge.deal import Deal
from engine.tunge.events import Drew, PickedUp, Played
from engine.tunge.plan import burden
from engine.tunge.view import View

MOST_TRIES = 4


def known_hands(view: View) -> list[Cards]:
    """The cards that each seat is known to hold."""
    known: list[Cards] = [()] * len(view.held)
    for event in view.events:
        if isinstance(event, PickedUp):
            known[event.seat] += event.off_pile
        elif isinstance(event, Played) and known[event.seat]:
            known[event.seat] = without(known[event.seat], event.cards)
    if view.seat is not None:
        known[view.seat] = view.hand
    if (
        not view.stock
        and len(view.held) == 2
        and view.seat is not None
        and not view.rules["short_stock"]
    ):
        known[1 - view.seat] = without(DECK, view.pile + view.hand)
    return known


def imagine(view: View, rng: Random) -> Deal:
    hands = list(view.shown) or known_hands(view)
    seen = set(view.pile).union(*hands)
    unseen = [card for card in DECK if card not in seen]
    for seat in rng.sample(range(len(hands)), len(hands)):
        hands[seat] = _likely_hand(view, seat, hands[seat], unseen, rng)
        unseen = [card for card in unseen if card not in hands[seat]]
    unseen.sort(key=lambda _: rng.random())
    return Deal(
        rules=view.rules,
        turn=view.turn,
        hands=tuple(hands),
        stock=tuple(unseen[: view.stock]),
        pile=view.pile,
        previous=view.previous,
        passes=view.passes,
        events=view.events,
        outcome=view.outcome,
    )


def _likely_hand(view: View, seat: int, known: Cards, unseen: list[Card], rng: Random) -> Cards:
    """Any hand is possible, but what is left after plays is tidier than cards dealt at random.

    A search that overlooks this takes its time, and loses to a rival who was about to go out.
    """
    hidden = view.held[seat] - len(known)
    if not hidden:
        return joined(known, ())
    rarity = [1.0] * (KING + 2)
    plays, drew = 0, False
    for event in view.events:
        if event.seat != seat:
            continue
        if isinstance(event, Played):
            plays += 1
            # A card of these ranks, or next to them, would often have gone down with them.
            if ranks := [card.rank for card in event.cards if card.rank != ACE]:
                for rank in range(max(min(ranks) - 1, ACE + 1), max(ranks) + 2):
                    rarity[rank] *= 1.8
        elif isinstance(event, Drew):
            drew = True
            rarity = [(1 + each) / 2 for each in rarity]
            rarity[ACE] = 3

    def dealt() -> Cards:
        likeliest = sorted(unseen, key=lambda card: rng.random() * rarity[card.rank])
        return joined(known, tuple(likeliest[:hidden]))

    return (
        dealt() if drew else min([dealt() for _ in range(min(1 + plays, MOST_TRIES))], key=burden)
    )
