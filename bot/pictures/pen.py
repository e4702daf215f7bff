"""Smooth shapes and bold figures: Pillow's own are jagged, so these are drawn big and reduced."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.palette import Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]

_ZOOM = 4
_CURVE_STEPS = 8


def path(text: str) -> list[Point]:
    """The points along `x y, x y, ...`. Three pairs between commas make a cubic Bézier curve."""
    points: list[Point] = []
    for part in text.split(","):
        numbers = [float(word) for word in part.split()]
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
        points += pairs if len(pairs) == 1 else _curve(points[-1], *pairs)
    return points


def _curve(*handles: Point) -> list[Point]:
    a, b, c, d = (complex(*handle) for handle in handles)
    shares = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    spots = ((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares)
    return [(spot.real, spot.imag) for spot in spots]


def mirrored(text: str) -> list[Point]:
    """A whole outline from the path of its right half."""
    half = path(text)
    return half + [(-x, y) for x, y in reversed(half)]


class Pen:
    """Draws on a clear sheet of `size` pixels, in units of `scale` pixels from `origin`."""

    def __init__(self, size: tuple[int, int], origin: Point = (0, 0), scale: float = 1) -> None:
        self._sheet = Image.new("RGBa", (size[0] * _ZOOM, size[1] * _ZOOM))
        self._draw = ImageDraw.Draw(self._sheet)
        self._left, self._top = origin[0] * _ZOOM, origin[1] * _ZOOM
        self._unit = scale * _ZOOM

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        return [(self._left + x * self._unit, self._top + y * self._unit) for x, y in points]

    def _corners(self, box: Box) -> tuple[int, int, int, int]:
        (left, top), (right, bottom) = self._placed([box[:2], box[2:]])
        return round(left), round(top), round(right) - 1, round(bottom) - 1

    def shape(self, points: Sequence[Point], fill: Colour, outline: Colour | None = None) -> None:
        self._draw.polygon(self._placed(points), fill)
        if outline:
            self.line([*points, points[0]], outline)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        self._draw.line(self._placed(points), colour, round(width * self._unit))

    def dot(
        self, x: float, y: float, radius: float, fill: Colour, outline: Colour | None = None
    ) -> None:
        box = self._corners((x - radius, y - radius, x + radius, y + radius))
        self._draw.ellipse(box, fill, outline, round(0.8 * self._unit))

    def panel(
        self,
        box: Box,
        radius: float,
        fill: Colour | None,
        outline: Colour | None = None,
        width: float = 1,
    ) -> None:
        self._draw.rounded_rectangle(
            self._corners(box), round(radius * self._unit), fill, outline, round(width * self._unit)
        )

    def image(self) -> Image.Image:
        return self._sheet.reduce(_ZOOM).convert("RGBA")


@lru_cache(maxsize=128)
def lettering(text: str, height: int, widest: int = 200) -> Image.Image:
    """A stencil of bold text with capitals `height` tall, squeezed if wider than `widest`."""
    zoom = 3
    size = height * zoom * 1.27
    font = ImageFont.load_default(size)
    sheet = Image.new("L", (round(size * (len(text) + 1)), round(size * 1.3)))
    ImageDraw.Draw(sheet).text((size / 4, 0), text, 255, font, stroke_width=round(size / 29))
    sheet = sheet.crop(sheet.getbbox())
    width = min(round(sheet.width / zoom), widest)
    return sheet.resize((width, round(sheet.height / zoom)), Image.Resampling.BOX)


def stamp(image: Image.Image, stencil: Image.Image, x: float, y: float, colour: Colour) -> None:
    """Paint through the stencil, centred on the point."""
    corner = round(x - stencil.width / 2), round(y - stencil.height / 2)
    image.paste(colour, corner, stencil)
