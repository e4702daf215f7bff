"""Groups of overlapping cards, laid out on a panel of a given size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from PIL import Image

from bot.pictures import sprites
from bot.pictures.faces import RADIUS, Size
from bot.pictures.palette import CREAM, DUSK, SILVER, Colour, canvas, indexed, rounded
from bot.pictures.picture import MARGIN
from engine.cards import Cards

RAISE = 6
_GAP = 22
_LABEL = sprites.BADGE + 5
_TRAY = 6
# With less than this showing beside its index, a card shows the index alone.
_SLIVER = 20


@dataclass(frozen=True, slots=True)
class Fan:
    """Cards that belong together. With none, it is an empty place on the felt."""

    cards: Cards
    number: int = 0
    """Shown on a badge before the cards, unless it is 0."""
    apart: bool = False
    """Whether they lie on a tray, to show that they are left over."""

    def width(self, size: Size, step: int) -> int:
        edges = (_LABEL if self.number else 0) + (2 * _TRAY if self.apart else 0)
        return edges + size.width + step * ((len(self.cards) or 1) - 1)

    @property
    def indent(self) -> int:
        return _LABEL * bool(self.number) + self.apart * _TRAY


Rows = Sequence[Sequence[Fan]]


@dataclass(frozen=True, slots=True)
class Panel:
    """A picture of one size, whatever it holds: the cards shrink, and the panel never grows."""

    width: int
    height: int
    colour: Colour
    four_colour: bool
    marked: Cards = ()
    """These are raised and outlined."""

    def draw(self, fans: Sequence[Fan], *, large: bool = True) -> Image.Image:
        """One row of large cards if that fits, and otherwise rows of small ones."""
        if large and _width(fans, Size.LARGE, _tightest(Size.LARGE)) <= self.width - 2 * MARGIN:
            return self._drawn([fans], Size.LARGE, self.width, self.height)
        step = _tightest(Size.SMALL)
        for quarters in count(4):
            width, height = self.width * quarters // 4, self.height * quarters // 4
            room = width - 2 * MARGIN
            pieces = [piece for fan in fans for piece in _cut(fan, room, step)]
            rows = _balanced(pieces, (height - MARGIN) // (Size.SMALL.height + MARGIN), step)
            if _widest(rows, Size.SMALL, step) <= room:
                break
        image = self._drawn(rows, Size.SMALL, width, height)
        if width == self.width:
            return image
        size = self.width, self.height
        return indexed(image.convert("RGB").resize(size, Image.Resampling.HAMMING))

    def _drawn(self, rows: Rows, size: Size, width: int, height: int) -> Image.Image:
        image = canvas(width, height, self.colour)
        # A fan by itself opens out fully. Among others it stays closed enough to read as one.
        loosest = size.width + 4 if sum(map(len, rows)) == 1 else size.strip + 12
        fitting = min(_widest_step(row, size, width - 2 * MARGIN) for row in rows)
        step = max(_tightest(size), min(loosest, fitting))
        space = (height - len(rows) * size.height) // (len(rows) + 1)
        numbered = any(fan.number for row in rows for fan in row)
        for place, row in enumerate(rows):
            x = (width - _widest(rows if numbered else [row], size, step)) // 2
            y = space + place * (size.height + space + 2) + 1
            for fan in row:
                self._paste(image, fan, size, step, x, y)
                x += fan.width(size, step) + _GAP
        return image

    def _paste(self, image: Image.Image, fan: Fan, size: Size, step: int, x: int, y: int) -> None:
        if fan.apart:
            box = x, y - _TRAY, x + fan.width(size, step) - 1, y + size.height + _TRAY - 1
            rounded(image, box, RADIUS + _TRAY, DUSK)
        if fan.number:
            sprites.label(fan.number).paste(image, x, y + (size.height - sprites.BADGE) // 2)
        x += fan.indent
        if not fan.cards:
            sprites.slot(size).paste(image, x, y)
        for card in fan.cards:
            covered = step < size.strip + _SLIVER and card != fan.cards[-1]
            top, tint = y, SILVER if fan.apart else None
            if card in self.marked:
                top, tint = y - RAISE, CREAM
                sprites.halo(size).paste(image, x - sprites.HALO, top - sprites.HALO)
            sprites.front(card, size, self.four_colour, covered, tint).paste(image, x, top)
            x += step


def large_width(fan: Fan) -> int:
    """The narrowest panel on which the fan's cards are large."""
    return fan.width(Size.LARGE, _tightest(Size.LARGE)) + 2 * MARGIN


def _tightest(size: Size) -> int:
    # An outline lies over the card on its left, of which only the margin can be spared.
    return size.strip + sprites.HALO - 2


def _widest(rows: Rows, size: Size, step: int) -> int:
    return max([_width(row, size, step) for row in rows])


def _width(row: Sequence[Fan], size: Size, step: int) -> int:
    return sum([fan.width(size, step) for fan in row]) + _GAP * (len(row) - 1)


def _widest_step(row: Sequence[Fan], size: Size, room: int) -> int:
    """The greatest distance from card to card at which the row fits."""
    overlaps = sum(max(len(fan.cards) - 1, 0) for fan in row)
    return (room - _width(row, size, 0)) // overlaps if overlaps else room


def _cut(fan: Fan, room: int, step: int) -> Iterator[Fan]:
    """The fan, in even pieces if it is too long for one row."""
    most = (room - Fan((), fan.number, fan.apart).width(Size.SMALL, step)) // step + 1
    pieces = max(-(-len(fan.cards) // most), 1)
    for start, end in pairwise(len(fan.cards) * cut // pieces for cut in range(pieces + 1)):
        yield Fan(fan.cards[start:end], 0 if start else fan.number, fan.apart)


def _balanced(fans: Sequence[Fan], most_rows: int, step: int) -> Rows:
    """The fans in order, on rows of about one width."""
    rows: list[list[Fan]] = [[fan] for fan in fans]
    room = _widest(rows, Size.SMALL, step)
    while len(rows) > most_rows:
        rows = [[]]
        for fan in fans:
            if _width([*rows[-1], fan], Size.SMALL, step) > room:
                rows.append([])
            rows[-1].append(fan)
        room += step
    return rows
