"""What people type into a command. Some clients send a suggestion's whole label as its value."""

from collections.abc import Sequence
from contextlib import suppress

from bot.language import spoken
from engine.cards import Cards
from engine.errors import Unreadable
from engine.typed import NoCards, Typed, readings


def without_label(text: str) -> str:
    return text.partition("·")[0]


def cards_so_far(text: str, hand: Cards) -> Sequence[tuple[Typed, ...]]:
    """The likely readings of what is being typed. A last 1 may also be a 10 in the making."""
    text = without_label(text)
    found = []
    for whole in (text + "0", text) if text.endswith("1") else (text,):
        with suppress(Unreadable):
            try:
                found += [each.cards for each in readings(whole, spoken(), hand) if each.likely]
            except NoCards:
                return [()]
    return found
