"""Overlapping cards: how they wrap onto rows, and where each one lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from PIL import Image

from bot.pictures import sprites
from bot.pictures.faces import Size
from engine.cards import Cards

RAISE = 14
_GAP = 4


@dataclass(frozen=True, slots=True)
class Fan:
    """Cards `step` apart, on rows that each cover all but the corners of the row above."""

    rows: tuple[Cards, ...]
    size: Size
    step: int
    drop: int

    @property
    def width(self) -> int:
        return self.size.width + self.step * max(len(self.rows[0]) - 1, 0)

    @property
    def height(self) -> int:
        return self.size.height + self.drop * (len(self.rows) - 1)

    def paste(
        self, canvas: Image.Image, left: int, top: int, four_colour: bool, marked: Cards = ()
    ) -> None:
        for number, row in enumerate(self.rows):
            for place, card in enumerate(row):
                x, y = left + place * self.step, top + number * self.drop
                if card in marked:
                    y -= RAISE
                    sprites.halo(self.size).paste(canvas, x - sprites.HALO, y - sprites.HALO)
                sprites.front(card, self.size, four_colour).paste(canvas, x, y)


def fan(cards: Cards, size: Size, room: int, *, loose: bool = False, marks: bool = False) -> Fan:
    """The cards on as few rows as fit `room`, all of about one length.

    A `loose` fan opens out to fill the room. `marks` leaves space to raise and outline any card.
    """
    strip = size.strip + (sprites.HALO - 2 if marks else 0)
    count = max(ceil(len(cards) / ((room - size.width) // strip + 1)), 1)
    cuts = [ceil(len(cards) * row / count) for row in range(count + 1)]
    rows = tuple(cards[cuts[row] : cuts[row + 1]] for row in range(count))
    widest = (room - size.width) // max(len(rows[0]) - 1, 1)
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
