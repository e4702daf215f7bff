"""Typed plays: what they mean, and what to suggest while they are being typed."""

from bot.language import spoken
from bot.screens.game import Names
from bot.screens.text import cards, dotted, ranks
from bot.screens.tunge.plays import Offer, consequence, offer, offers
from bot.screens.typed import cards_so_far, without_label
from engine.tunge.combinations import in_laying_order
from engine.tunge.moves import Play
from engine.tunge.typed import typed_play
from engine.tunge.view import View
from engine.typed import Typed, among, pick


def play(view: View, text: str) -> Play:
    return typed_play(view, without_label(text), spoken())


def plays(view: View, names: Names, text: str) -> list[tuple[str, str]]:
    """Exactly what is typed comes first, so that Enter never plays something else."""
    exact: dict[str, Offer] = {}
    longer: dict[str, Offer] = {}
    legal = offers(view)
    for typed in cards_so_far(text, view.hand):
        bare = [Typed(each.rank) for each in typed]
        found = [each for each in legal if among(bare, each.cards)]
        longer |= {ranks(each.cards): each for each in found if len(each.cards) > len(typed)}
        if any(len(each.cards) == len(typed) for each in found) and among(typed, view.hand):
            laid = in_laying_order(pick(typed, view.hand))
            suited = any(each.suit is not None for each in typed)
            exact[cards(laid) if suited else ranks(laid)] = offer(view, laid)
    return [
        (dotted(ranks(each.cards), consequence(each, view, names)), value)
        for value, each in (exact | longer).items()
    ]
