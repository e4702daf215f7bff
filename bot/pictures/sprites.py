"""The pieces that pictures are pasted from, each drawn once, when first wanted.

Every cache here has a limit, or a fixed set of keys.
"""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.pictures import faces
from bot.pictures.faces import RADIUS, Size
from bot.pictures.palette import (
    BLACK,
    CHALK,
    GOLD,
    SHADE,
    Colour,
    indexed,
    ink_of,
    tinted,
)
from bot.pictures.pen import Pen, lettering, stamp
from engine.cards import DECK, Card

HALO = 5
BADGE = 36


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def paste(self, canvas: Image.Image, x: int, y: int) -> None:
        # `Image.paste` checks and converts its arguments, which takes longer than the pasting.
        width, height = self.image.size
        canvas.im.paste(self.image.im, (x, y, x + width, y + height), self.mask.im)


def _mask(drawing: Image.Image) -> Image.Image:
    # Palette indices cannot be blended, so each pixel is either pasted or not.
    return drawing.getchannel("A").convert("1", dither=Image.Dither.NONE)


def _sprite(drawing: Image.Image) -> Sprite:
    return Sprite(indexed(drawing), _mask(drawing))


@cache
def blank(size: Size) -> Sprite:
    return _sprite(faces.blank(size))


@cache
def front(
    card: Card, size: Size, four_colour: bool, covered: bool = False, tint: Colour | None = None
) -> Sprite:
    plain = _front(card, size, ink_of(card.suit, four_colour), covered)
    return Sprite(tinted(plain.image, tint), plain.mask) if tint else plain


@cache
def _front(card: Card, size: Size, ink: Colour, covered: bool) -> Sprite:
    draw = faces.corner if covered else faces.face
    return Sprite(indexed(draw(card, ink, size)), blank(size).mask)


@cache
def back() -> Sprite:
    return _sprite(faces.back())


@cache
def halo(size: Size) -> Sprite:
    """The outline that lies under a marked card."""
    width, height = size.width + 2 * HALO, size.height + 2 * HALO
    pen = Pen((width, height))
    pen.panel((0, 0, width, height), RADIUS + HALO, GOLD, BLACK)
    return _sprite(pen.image())


@cache
def slot(size: Size) -> Sprite:
    """A place on the felt with no card in it."""
    pen = Pen((size.width, size.height))
    pen.panel((0, 0, size.width, size.height), RADIUS, SHADE)
    pen.panel((3, 3, size.width - 3, size.height - 3), RADIUS - 2, None, CHALK, 2)
    return _sprite(pen.image())


@lru_cache(maxsize=32)
def label(number: int) -> Sprite:
    """The number that a hand or a spread goes by."""
    pen = Pen((BADGE, BADGE))
    pen.dot(BADGE / 2, BADGE / 2, BADGE / 2, SHADE)
    pen.dot(BADGE / 2, BADGE / 2, BADGE / 2 - 1, GOLD)
    image = pen.image()
    stamp(image, lettering(str(number), 21, BADGE - 11), BADGE / 2, BADGE / 2, BLACK)
    return _sprite(image)


def warm_up() -> None:
    """Draw the cards now, so that no move has to wait for them."""
    for card, size, four_colour, covered in product(DECK, Size, (False, True), (False, True)):
        front(card, size, four_colour, covered)
    for size in Size:
        halo(size)
        slot(size)
    back()
