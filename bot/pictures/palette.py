"""The one palette of every picture, so that sprites are pasted and encoded without conversion."""

from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw

from engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES

Colour = tuple[int, int, int]

PAPER = (252, 252, 248)
CREAM = (252, 236, 176)
IVORY = (252, 244, 220)
BLACK = (24, 28, 40)
RED = (208, 28, 44)
GREEN = (8, 132, 60)
BLUE = (20, 92, 216)
GOLD = (248, 192, 56)
BRONZE = (168, 108, 36)
SKIN = (252, 216, 180)
SILVER = (196, 204, 216)
EDGE = (104, 116, 128)
WINE = (140, 24, 48)
FELT = (24, 104, 72)
SHADE = (12, 72, 52)
CHALK = (112, 176, 144)
NIGHT = (32, 48, 80)
DUSK = (56, 76, 116)

# The colours that meet at an edge, and how many shades between them smooth it.
_BLENDS: tuple[tuple[Colour, tuple[Colour, ...], int], ...] = (
    (PAPER, (BLACK, RED, GREEN, BLUE), 5),
    (CREAM, (BLACK, RED, GREEN, BLUE), 3),
    (SILVER, (BLACK, RED, GREEN, BLUE), 3),
    (IVORY, (GOLD,), 1),
    (PAPER, (GOLD, BRONZE, WINE, NIGHT, FELT), 3),
    (GOLD, (BLACK, RED, GREEN, BLUE, WINE, FELT, NIGHT, DUSK), 3),
    (BLACK, (SKIN, RED, GREEN, BLUE, BRONZE), 2),
    (FELT, (SHADE, CHALK, EDGE), 2),
    (NIGHT, (DUSK, SILVER, EDGE), 2),
    (SKIN, (RED,), 2),
)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


_COLOURS = list(
    dict.fromkeys(
        blend(start, end, step / (shades + 1))
        for start, ends, shades in _BLENDS
        for end in ends
        for step in range(shades + 2)
    )
)
LEVELS = bytes(level for colour in _COLOURS for level in colour)


def ink_of(suit: int, four_colour: bool) -> Colour:
    if four_colour:
        return {CLUBS: GREEN, DIAMONDS: BLUE, HEARTS: RED, SPADES: BLACK}[suit]
    return RED if suit in (DIAMONDS, HEARTS) else BLACK


@cache
def _swatch() -> Image.Image:
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(LEVELS)
    return swatch


def indexed(image: Image.Image) -> Image.Image:
    """The image in the palette's nearest colours."""
    return image.convert("RGB").quantize(palette=_swatch(), dither=Image.Dither.NONE)


@cache
def _tints(paper: Colour) -> bytes:
    colours = _swatch().resize((256, 1))
    colours.putdata(range(len(_COLOURS)))
    tint = Image.new("RGB", colours.size, paper)
    return indexed(ImageChops.darker(colours.convert("RGB"), tint)).tobytes()


def tinted(image: Image.Image, paper: Colour) -> Image.Image:
    """The palette image with its paper turned to another colour."""
    return image.point(_tints(paper))


def rounded(image: Image.Image, box: tuple[int, int, int, int], radius: int, fill: Colour) -> None:
    """Paint a rounded rectangle on a palette image."""
    ImageDraw.Draw(image).rounded_rectangle(box, radius, _COLOURS.index(fill))


def canvas(width: int, height: int, colour: Colour) -> Image.Image:
    return _blank(width, height, colour).copy()


@lru_cache(maxsize=32)
def _blank(width: int, height: int, colour: Colour) -> Image.Image:
    image = Image.new("P", (width, height), _COLOURS.index(colour))
    image.putpalette(LEVELS)
    return image
