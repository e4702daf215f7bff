"""Overlapping cards: how they wrap onto rows, and where each one lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from PIL import Image

from bot.pictures import sprites
from bot.pictures.faces import Size
from engine.cards import Cards

RAISE = 14
_GAP = 4
# With less than this showing beside its index, a card shows the index alone.
_SLIVER = 20


@dataclass(frozen=True, slots=True)
class Fan:
    """Cards `step` apart, on rows that each cover all but the corners of the row above."""

    rows: tuple[Cards, ...]
    size: Size
    step: int
    drop: int

    @property
    def width(self) -> int:
        return self.size.width + self.step * max(len(self.rows[-1]) - 1, 0)

    @property
    def height(self) -> int:
        return self.size.height + self.drop * (len(self.rows) - 1)

    def paste(
        self, canvas: Image.Image, left: int, top: int, four_colour: bool, marked: Cards = ()
    ) -> None:
        tight = self.step < self.size.strip + _SLIVER
        for number, row in enumerate(self.rows):
            for place, card in enumerate(row):
                x, y = left + place * self.step, top + number * self.drop
                covered = tight and place < len(row) - 1
                sprite = sprites.front(card, self.size, four_colour, covered)
                if card in marked:
                    sprite = sprite.highlighted()
                    y -= RAISE
                    sprites.halo(self.size).paste(canvas, x - sprites.HALO, y - sprites.HALO)
                sprite.paste(canvas, x, y)


def fan(cards: Cards, size: Size, room: int, *, loose: bool = False, marks: bool = False) -> Fan:
    """The cards on as few rows as fit `room`, all of about one length.

    A `loose` fan opens out to fill the room. `marks` leaves space to raise and outline any card.
    """
    # An outline lies over the card on its left, of which only the margin can be spared.
    strip = size.strip + (sprites.HALO - 2 if marks else 0)
    count = max(ceil(len(cards) / ((room - size.width) // strip + 1)), 1)
    # The longer rows come last, so that each covers the whole of the row above.
    cuts = [0, *accumulate((len(cards) + row) // count for row in range(count))]
    rows = tuple(cards[cuts[row] : cuts[row + 1]] for row in range(count))
    widest = (room - size.width) // max(len(rows[-1]) - 1, 1)
    step = min(widest, size.width + _GAP) if loose else strip
    return Fan(rows, size, step, size.head + (RAISE + sprites.HALO if marks else 0))


def lines(fans: Sequence[Fan], room: int, extra: int) -> Iterator[list[Fan]]:
    """The fans in order, wrapped like words, when each needs `extra` beside its own width."""
    line: list[Fan] = []
    for each in fans:
        if line and sum(other.width + extra for other in (*line, each)) > room:
            yield line
            line = []
        line.append(each)
    if line:
        yield line
