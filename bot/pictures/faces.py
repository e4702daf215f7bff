"""What is printed on a card, front and back."""

from enum import Enum
from functools import cache
from math import cos, sin, tau

from PIL import Image

from bot.pictures.courts import figure
from bot.pictures.palette import BLACK, BRONZE, EDGE, GOLD, PAPER, WINE, Colour, blend
from bot.pictures.pen import Pen, lettering, mirrored, stamp
from bot.pictures.suits import PIPS, pip
from engine.cards import ACE, JACK, RANKS, TEN, Card

RADIUS = 8


class Size(Enum):
    """A card's width and height, and those of the corner that a fan must leave showing."""

    LARGE = (112, 154, 35, 72)
    SMALL = (66, 90, 33, 64)

    def __init__(self, width: int, height: int, strip: int, head: int) -> None:
        self.width, self.height, self.strip, self.head = width, height, strip, head


@cache
def blank(size: Size) -> Image.Image:
    pen = Pen((size.width, size.height))
    pen.panel((0, 0, size.width, size.height), RADIUS, PAPER, EDGE, 1)
    return pen.image()


def face(card: Card, ink: Colour, size: Size) -> Image.Image:
    image = blank(size).copy()
    if size is Size.SMALL:
        _index(image, card, ink, 25, 22)
        _token(image, card, ink)
        return image
    # The second pass prints the corner and a court's figure the other way up.
    waist_up = figure(card.rank, ink) if card.rank >= JACK else None
    for _ in range(2):
        image = image.transpose(Image.Transpose.ROTATE_180)
        _index(image, card, ink, 28, 26)
        if waist_up:
            image.alpha_composite(waist_up, ((size.width - waist_up.width) // 2, 7))
    x, y = size.width / 2, size.height / 2
    if card.rank == ACE:
        image.alpha_composite(_wreath())
        stamp(image, pip(card.suit, 42), x, y - 1, ink)
    elif waist_up:
        image.alpha_composite(_belt())
    else:
        height = 32 if card.rank <= 3 else 21
        reach = 44 if card.rank <= 3 else 52
        for across, down in PIPS[card.rank]:
            stamp(image, pip(card.suit, height, down > 0), x + 11.5 * across, y + reach * down, ink)
    return image


def _index(image: Image.Image, card: Card, ink: Colour, height: int, suit_height: int) -> None:
    x, top = 4.5 + suit_height / 2, 7
    if card.rank == TEN:
        # A plain bar for the 1 leaves the 0 room in the strip.
        one, nought = lettering("I", height, 5), lettering("0", height, 20)
        image.paste(ink, (4, top), one)
        image.paste(ink, (11, top), nought)
    else:
        rank = lettering(RANKS[card.rank - 1], height, suit_height)
        stamp(image, rank, x, top + rank.height / 2, ink)
    stamp(image, pip(card.suit, suit_height), x, top + height + 6 + suit_height / 2, ink)


def _token(image: Image.Image, card: Card, ink: Colour) -> None:
    """A small card has room for one pip or one figure."""
    if card.rank >= JACK:
        image.alpha_composite(figure(card.rank, ink, 0.6, emblem=False), (20, 43))
    else:
        stamp(image, pip(card.suit, 30), 47, 69, ink)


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
        pen.dot(26 * cos(angle), 33 * sin(angle), 3.4, GOLD, BRONZE)
    ring = [(26 * cos(tau * step / 48), 33 * sin(tau * step / 48)) for step in range(48)]
    pen.shape(ring, PAPER, BRONZE)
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
