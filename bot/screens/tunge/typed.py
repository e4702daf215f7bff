"""Typed plays: what they mean, and what to suggest while they are being typed."""

from bot.screens.game import Names
from bot.screens.text import cards, dotted, ranks
from bot.screens.tunge.plays import consequence, offer, offers
from bot.screens.typed import cards_so_far, cards_typed
from engine.tunge.combinations import in_laying_order
from engine.tunge.moves import Play
from engine.tunge.view import View
from engine.typed import Typed, among, pick


def play(view: View, text: str) -> Play:
    return Play(in_laying_order(pick(cards_typed(text), view.hand)))


def plays(view: View, names: Names, text: str) -> list[tuple[str, str]]:
    """Exactly what is typed comes first, so that Enter never plays something else."""
    typed = cards_so_far(text)
    if typed is None:
        return []
    bare = [Typed(each.rank) for each in typed]
    found = [each for each in offers(view) if among(bare, each.cards)]
    listed = [(each, ranks(each.cards)) for each in found if len(each.cards) > len(typed)]
    if len(listed) < len(found) and among(typed, view.hand):
        exact = in_laying_order(pick(typed, view.hand))
        listed.insert(
            0,
            (
                offer(view, exact),
                cards(exact) if any(each.suit is not None for each in typed) else ranks(exact),
            ),
        )
    return [
        (dotted(ranks(each.cards), consequence(each, view, names)), value) for each, value in listed
    ]
