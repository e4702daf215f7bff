"""The four suits as shapes, and where a card's pips lie."""

from functools import cache

from PIL import Image

from bot.pictures.palette import BLACK
from bot.pictures.pen import Pen, Point, mirrored
from engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES

# The right half of each, 100 units tall.
_OUTLINES = {
    CLUBS: "0 0, 21 0 29 22 16 38, 34 29 48 42 48 57, 48 80 16 88 4 64, 4 82 9 93 18 100, 0 100",
    DIAMONDS: "0 0, 12 19 26 36 42 50, 26 64 12 81 0 100",
    HEARTS: "0 23, 6 -6 47 -5 47 29, 47 54 16 72 0 99",
    SPADES: "0 0, 14 23 45 38 45 61, 45 84 14 88 4 69, 5 84 9 93 18 100, 0 100",
}

_TWO = ((0, -1), (0, 1))
_FOUR = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_FOUR, (-1, 0), (1, 0))
_EIGHT = (*_FOUR, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))

# Across and down from the middle of the card, where 1 is the outermost column or row.
PIPS: dict[int, tuple[Point, ...]] = {
    2: _TWO,
    3: (*_TWO, (0, 0)),
    4: _FOUR,
    5: (*_FOUR, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -1 / 2)),
    8: (*_SIX, (0, -1 / 2), (0, 1 / 2)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


@cache
def pip(suit: int, size: int, upside_down: bool = False) -> Image.Image:
    """A square stencil of the suit."""
    pen = Pen((size, size), (size / 2, 0), size / 100)
    pen.shape(mirrored(_OUTLINES[suit]), BLACK)
    return pen.image().getchannel("A").rotate(180 if upside_down else 0)
