"""Whose eyes a screen is made for: their language and their preferences."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec import Struct

from bot.language import ENGLISH, speaking
from db.values import Preferences
from engine.cards import Cards


class Look(Struct, frozen=True):
    """The language and the preferences for which a screen is made."""

    language: str = ENGLISH
    preferences: Preferences = Preferences()


_look: ContextVar[Look] = ContextVar("look", default=Look())  # noqa: B039  # It is frozen.


@contextmanager
def looking(look: Look) -> Iterator[None]:
    before = _look.set(look)
    try:
        with speaking(look.language):
            yield
    finally:
        _look.reset(before)


def preferences() -> Preferences:
    return _look.get().preferences


def arranged(hand: Cards) -> Cards:
    return tuple(sorted(hand, key=lambda card: card.suit)) if preferences().by_suit else hand
