"""Typed moves: what they mean, and what to suggest while they are being typed."""

from bot.language import spoken
from bot.screens.text import cards, dotted
from bot.screens.typed import cards_so_far, without_label
from engine.tonk.moves import Discard, Hit, Move, Spread
from engine.tonk.typed import typed_discard, typed_hit, typed_spread, without_target
from engine.tonk.view import View
from engine.typed import among


def spread(view: View, text: str) -> Move:
    return typed_spread(view, without_label(text), spoken())


def hit(view: View, text: str, number: int | None) -> Move:
    return typed_hit(view, without_label(text), spoken(), number)


def discard(view: View, text: str) -> Move:
    return typed_discard(view, without_label(text), spoken())


def moves(view: View, kind: type[Spread | Hit | Discard], text: str) -> list[tuple[str, str]]:
    """A suggested hit names its spread in the text, as in `7♥ #2`."""
    text, number = without_target(text)
    typed = cards_so_far(text.rstrip("# "), view.hand)
    suggestions = []
    for move in view.legal():
        if not isinstance(move, kind):
            continue
        shed = (move.card,) if isinstance(move, Discard) else move.cards
        value, target = cards(shed), None
        if isinstance(move, Hit):
            if number not in (None, move.number):
                continue
            value, target = f"{value} #{move.number}", cards(view.spreads[move.number - 1])
        if any(among(each, shed) for each in typed):
            suggestions.append((dotted(value, target), value))
    return suggestions
