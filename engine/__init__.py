"""The rules of Tunge and Tonk.

The names in `__all__` are the public interface, as docs/engine.md describes it. The modules
inside this package are internal, as are `bot` and `db`.
"""

from collections.abc import Iterable, Mapping

from engine.cards import Card
from engine.errors import BadRecord, Illegal, Unreadable
from engine.game import Deal, Move, Outcome, View
from engine.games import GAMES
from engine.record import FORMAT, Record, RecordedDeal, Step, read_record, replay

__all__ = [
    "BadRecord",
    "Card",
    "Deal",
    "Illegal",
    "Move",
    "Outcome",
    "Record",
    "Step",
    "Unreadable",
    "View",
    "read_move",
    "read_record",
    "replay",
    "start_deal",
]


def start_deal(
    game: str,
    deck: Iterable[str],
    *,
    players: int = 2,
    dealer: int = 0,
    rules: Mapping[str, bool | int] | None = None,
) -> Deal:
    """The deck, top first, as dealt. Raises `BadRecord` for whatever a record could not hold."""
    deals = [RecordedDeal(dealer, list(deck), [])]
    seats = [""] * players
    record = Record(format=FORMAT, game=game, rules=dict(rules or {}), players=seats, deals=deals)
    return next(replay(record)).deal


def read_move(game: str, text: str) -> Move:
    """The move written in the game's notation. Raises `Unreadable`."""
    if game not in GAMES:
        raise Unreadable(f"unknown game {game[:40]!r}; there are {', '.join(GAMES)}")
    return GAMES[game].read_move(text)
