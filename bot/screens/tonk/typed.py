"""Typed moves: what they mean, and what to suggest while they are being typed."""

import re

from bot.screens.text import cards, dotted
from bot.screens.tonk.refusals import Mistyped
from bot.screens.typed import cards_so_far, cards_typed
from engine.errors import Illegal
from engine.tonk.moves import Discard, Hit, Move, Spread
from engine.tonk.typed import typed_discard, typed_hit, typed_spread
from engine.tonk.view import View
from engine.typed import among

_TARGET = re.compile(r"#([0-9]{1,9})")


def spread(view: View, text: str) -> Move:
    return typed_spread(view, cards_typed(text))


def hit(view: View, text: str, number: int | None) -> Move:
    """A suggestion names its spread in the text, as in `7♥ #2`."""
    if named := _TARGET.search(text):
        number = int(named[1]) if number is None else number
    return typed_hit(view, cards_typed(_TARGET.sub("", text)), number)


def discard(view: View, text: str) -> Move:
    first, *more = cards_typed(text)
    if more:
        raise Illegal(Mistyped.SEVERAL_DISCARDS)
    return typed_discard(view, first)


def moves(view: View, kind: type[Spread | Hit | Discard], text: str) -> list[tuple[str, str]]:
    typed = cards_so_far(text.partition("#")[0])
    suggestions = []
    for move in view.legal():
        if typed is None or not isinstance(move, kind):
            continue
        shed = (move.card,) if isinstance(move, Discard) else move.cards
        if among(typed, shed):
            value, target = cards(shed), None
            if isinstance(move, Hit):
                value, target = f"{value} #{move.number}", cards(view.spreads[move.number - 1])
            suggestions.append((dotted(value, target), value))
    return suggestions
