"""What people type into a command. Some clients send a suggestion's whole label as its value."""

from engine.errors import Unreadable
from engine.typed import NoCards, Typed, read_typed


def cards_typed(text: str) -> tuple[Typed, ...]:
    return read_typed(text.partition("·")[0])


def cards_so_far(text: str) -> tuple[Typed, ...] | None:
    """None if no move begins like this. A last 1 is taken for a 10 in the making."""
    try:
        return cards_typed(text + "0" if text.endswith("1") else text)
    except NoCards:
        return ()
    except Unreadable:
        return None
