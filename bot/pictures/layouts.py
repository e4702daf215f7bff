"""The pictures of cards."""

from dataclasses import dataclass

from PIL import Image

from bot.pictures import sprites
from bot.pictures.faces import Size
from bot.pictures.fans import RAISE, Fan, fan, lines
from bot.pictures.palette import FELT, NIGHT, canvas
from bot.pictures.picture import MARGIN, ROOM, WIDTH, Picture
from engine.cards import Cards

_LARGE, _SMALL = Size.LARGE, Size.SMALL
_LABEL = sprites.BADGE + 5
_BETWEEN = 16
_LAYER = 3


@dataclass(frozen=True, slots=True)
class Hand(Picture):
    """One player's cards in the order given. Marked cards are raised and outlined."""

    cards: Cards
    marked: Cards = ()
    four_colour: bool = False

    def draw(self) -> Image.Image:
        held = fan(self.cards, _LARGE, ROOM, loose=True, marks=True)
        top = RAISE + sprites.HALO + 3
        image = canvas(WIDTH, top + held.height + MARGIN, NIGHT)
        held.paste(image, (WIDTH - held.width) // 2, top, self.four_colour, self.marked)
        return image


@dataclass(frozen=True, slots=True)
class Hands(Picture):
    """Everybody's cards at the end of a deal, numbered from 1."""

    hands: tuple[Cards, ...]
    four_colour: bool = False

    def draw(self) -> Image.Image:
        rows = [[fan(hand, _SMALL, ROOM - _LABEL, loose=True)] for hand in self.hands]
        image = canvas(WIDTH, MARGIN + _height(rows), FELT)
        _paste_numbered(image, rows, MARGIN, MARGIN, self.four_colour)
        return image


@dataclass(frozen=True, slots=True)
class Board(Picture):
    """The stock, a pile of `pile` cards with its `top` ones face up, and any spreads."""

    stock: int
    pile: int
    top: Cards
    spreads: tuple[Cards, ...] = ()
    four_colour: bool = False

    def draw(self) -> Image.Image:
        spreads = [fan(spread, _SMALL, ROOM - _LABEL) for spread in self.spreads]
        rows = list(lines(spreads, ROOM + _BETWEEN, _LABEL + _BETWEEN))
        foot = MARGIN + _LARGE.height
        below = foot + 2 * MARGIN
        image = canvas(WIDTH, below + _height(rows), FELT)

        gap = 30
        top = self._top(ROOM - _LARGE.width - gap - 2 * _LAYER)
        stock_x = (WIDTH - _LARGE.width - gap - top.width) // 2 + _LAYER
        pile_x = stock_x + _LARGE.width + gap

        if self.stock:
            _paste_layers(image, stock_x, self.stock - 1)
            sprites.back().paste(image, stock_x, MARGIN)
        else:
            sprites.slot(_LARGE).paste(image, stock_x, MARGIN)

        if self.top:
            _paste_layers(image, pile_x, self.pile - len(self.top))
            top.paste(image, pile_x, MARGIN, self.four_colour)
        else:
            sprites.slot(_LARGE).paste(image, pile_x, MARGIN)
        for cards, x in (self.stock, stock_x), (self.pile, pile_x):
            if cards:
                sprites.counter(cards).paste_centred(image, x + _LARGE.width // 2, foot)

        widths = [sum(_LABEL + spread.width + _BETWEEN for spread in row) for row in rows]
        left = (WIDTH + _BETWEEN - max(widths, default=0)) // 2
        _paste_numbered(image, rows, left, below, self.four_colour)
        return image

    def _top(self, room: int) -> Fan:
        """Two rows of small cards are as tall as one of large, so the board keeps its height."""
        large = fan(self.top, _LARGE, room)
        return large if len(large.rows) == 1 else fan(self.top, _SMALL, room)


@dataclass(frozen=True, slots=True)
class Examples(Picture):
    """A few fans side by side, for the rules: large, if they then fit on one row."""

    groups: tuple[Cards, ...]
    four_colour: bool = False

    def draw(self) -> Image.Image:
        gap = 28
        for size in (_LARGE, _SMALL):
            rows = list(lines([fan(group, size, ROOM) for group in self.groups], ROOM + gap, gap))
            if len(rows) == 1:
                break
        image = canvas(WIDTH, MARGIN + _height(rows), FELT)
        y = MARGIN
        for row in rows:
            x = (WIDTH + gap - sum(group.width + gap for group in row)) // 2
            for group in row:
                group.paste(image, x, y, self.four_colour)
                x += group.width + gap
            y += _height([row])
        return image


def _height(rows: list[list[Fan]]) -> int:
    return sum(max(each.height for each in row) + MARGIN for row in rows)


def _paste_layers(image: Image.Image, x: int, beneath: int) -> None:
    """The edges of the cards under the top of a stack."""
    for layer in range(min(beneath, 2), 0, -1):
        sprites.blank(_LARGE).paste(image, x - layer * _LAYER, MARGIN + layer * _LAYER)


def _paste_numbered(
    image: Image.Image, rows: list[list[Fan]], left: int, y: int, four_colour: bool
) -> None:
    number = 0
    for row in rows:
        x = left
        for each in row:
            number += 1
            sprites.label(number).paste(image, x, y + (_SMALL.height - sprites.BADGE) // 2)
            if each.rows[0]:
                each.paste(image, x + _LABEL, y, four_colour)
            else:
                sprites.slot(_SMALL).paste(image, x + _LABEL, y)
            x += _LABEL + each.width + _BETWEEN
        y += _height([row])
