"""What is printed on a card, front and back."""

from enum import Enum
from functools import cache
from math import cos, sin, tau

from PIL import Image

from bot.pictures.courts import figure
from bot.pictures.palette import BLACK, BRONZE, EDGE, GOLD, IVORY, PAPER, WINE, Colour, blend
from bot.pictures.pen import Pen, lettering, mirrored, stamp
from bot.pictures.suits import PIPS, pip
from engine.cards import ACE, JACK, RANKS, TEN, Card

RADIUS = 8


class Size(Enum):
    """A card's width and height, and those of the corner that a fan must leave showing."""

    LARGE = (112, 154, 35, 72)
    SMALL = (66, 80, 33, 64)

    def __init__(self, width: int, height: int, strip: int, head: int) -> None:
        self.width, self.height, self.strip, self.head = width, height, strip, head


@cache
def blank(size: Size) -> Image.Image:
    pen = Pen((size.width, size.height))
    pen.panel((0, 0, size.width, size.height), RADIUS, PAPER, EDGE, 1)
    return pen.image()


def corner(card: Card, ink: Colour, size: Size) -> Image.Image:
    """A card with only its index, so that no slivers of pips clutter a fan."""
    image = blank(size).copy()
    _index(image, card, ink, size)
    return image


def face(card: Card, ink: Colour, size: Size) -> Image.Image:
    image = corner(card, ink, size)
    if size is Size.SMALL:
        _token(image, card, ink)
        return image
    image = image.transpose(Image.Transpose.ROTATE_180)
    _index(image, card, ink, size)
    if card.rank == ACE:
        image.alpha_composite(_wreath())
        stamp(image, pip(card.suit, 36), size.width / 2, size.height / 2 - 1, ink)
    elif card.rank >= JACK:
        _court(image, card, ink)
    else:
        _pips(image, card, ink)
    return image


def _court(image: Image.Image, card: Card, ink: Colour) -> None:
    half = figure(card.rank, ink)
    x, waist = (image.width - half.width) // 2, image.height // 2
    image.alpha_composite(half, (x, waist - half.height))
    image.alpha_composite(half.rotate(180), (x, waist))
    image.alpha_composite(_belt())


def _pips(image: Image.Image, card: Card, ink: Colour) -> None:
    image.alpha_composite(_frame())
    height, reach = (30, 42) if card.rank <= 3 else (18, 40 if card.rank <= 6 else 53)
    for across, down in PIPS[card.rank]:
        x, y = image.width / 2 + 10 * across, image.height / 2 + reach * down
        stamp(image, pip(card.suit, height, down > 0), x, y, ink)


def _index(image: Image.Image, card: Card, ink: Colour, size: Size) -> None:
    height, suit_height = (28, 26) if size is Size.LARGE else (25, 22)
    x, top = 17, 7
    if card.rank == TEN:
        # Set apart, the two digits fit the strip with less squeezing.
        image.paste(ink, (3, top), lettering("1", height, 10))
        image.paste(ink, (15, top), lettering("0", height, size.strip - 18))
    else:
        rank = lettering(RANKS[card.rank - 1], height, suit_height)
        stamp(image, rank, x, top + rank.height / 2, ink)
    stamp(image, pip(card.suit, suit_height), x, top + height + 6 + suit_height / 2, ink)


def _token(image: Image.Image, card: Card, ink: Colour) -> None:
    """A small card has room for one pip or one figure."""
    if card.rank >= JACK:
        image.alpha_composite(figure(card.rank, ink, 0.6, emblem=False), (20, 36))
    else:
        stamp(image, pip(card.suit, 28), 47, 61, ink)


@cache
def _frame() -> Image.Image:
    """It sets the pips apart from the suit in the index, which would seem to be one more."""
    pen = _centred()
    pen.panel((-22, -68, 22, 68), 5, IVORY, GOLD)
    return pen.image()


@cache
def _belt() -> Image.Image:
    pen = _centred()
    pen.panel((-30, -3, 30, 3), 2, GOLD, BLACK)
    pen.dot(0, 0, 5, GOLD, BLACK)
    pen.dot(0, 0, 2, BLACK)
    return pen.image()


@cache
def _wreath() -> Image.Image:
    pen = _centred()
    for way in (-1, 1):
        flourish = mirrored("0 34, 4 42 12 36 15 43, 10 47 5 44 3 44, 8 50 3 56 0 64")
        pen.shape([(x, y * way) for x, y in flourish], GOLD, BRONZE)
        pen.dot(0, 49 * way, 1.8, BRONZE)
    for bead in range(24):
        angle = tau * bead / 24
        pen.dot(22 * cos(angle), 31 * sin(angle), 3.2, GOLD, BRONZE)
    ring = [(22 * cos(tau * step / 48), 31 * sin(tau * step / 48)) for step in range(48)]
    pen.shape(ring, IVORY, BRONZE)
    return pen.image()


def back() -> Image.Image:
    width, height = Size.LARGE.width, Size.LARGE.height
    pen = _centred()
    pen.panel((6 - width / 2, 6 - height / 2, width / 2 - 6, height / 2 - 6), 4, WINE)
    for row in range(-7, 8):
        for column in range(-4, 5):
            x, y = column * 9, row * 8
            if (row + column) % 2 == 0:
                lozenge = [(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6)]
                pen.shape(lozenge, blend(GOLD, WINE, 0.75))
    pen.panel((10 - width / 2, 10 - height / 2, width / 2 - 10, height / 2 - 10), 2, None, GOLD)
    pen.dot(0, 0, 28, WINE)
    pen.dot(0, 0, 25, WINE, GOLD)
    rays = [(tau * ray / 16, (22, 8, 16, 8)[ray % 4]) for ray in range(16)]
    pen.shape([(reach * cos(angle), reach * sin(angle)) for angle, reach in rays], GOLD)
    pen.dot(0, 0, 4, WINE)
    return Image.alpha_composite(blank(Size.LARGE), pen.image())


def _centred() -> Pen:
    width, height = Size.LARGE.width, Size.LARGE.height
    return Pen((width, height), (width / 2, height / 2))
