"""A player's rating over time."""

from dataclasses import dataclass

from PIL import Image

from bot.pictures.palette import DUSK, GOLD, NIGHT, PAPER, SILVER, blend, indexed
from bot.pictures.pen import Pen, Point, lettering, stamp
from bot.pictures.picture import WIDTH, Picture

_HEIGHT = 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 92, WIDTH - 112, 28, _HEIGHT - 28
_MOST_DOTS = 20


@dataclass(frozen=True, slots=True)
class RatingChart(Picture):
    """Ratings, oldest first, with the highest and lowest on the left and the last on the right."""

    ratings: tuple[int, ...]

    def __post_init__(self) -> None:
        if not self.ratings:
            raise ValueError("a rating chart needs at least one rating")

    def draw(self) -> Image.Image:
        points = self._points()
        levels = {rating: self._level(rating) for rating in (min(self.ratings), max(self.ratings))}
        last_x, last_y = points[-1]

        pen = Pen((WIDTH, _HEIGHT))
        pen.panel((0, 0, WIDTH, _HEIGHT), 0, NIGHT)
        if len(points) > 1:
            floor = _BOTTOM + 14
            pen.shape([*points, (_RIGHT, floor), (_LEFT, floor)], blend(NIGHT, DUSK, 2 / 3))
        for y in levels.values():
            for dash in range(_LEFT, _RIGHT, 12):
                pen.line([(dash, y), (dash + 6, y)], blend(NIGHT, SILVER, 1 / 3), 2)
        pen.line(points, GOLD, 4)
        for x, y in points:
            pen.dot(x, y, 5 if len(points) <= _MOST_DOTS else 2, GOLD)
        pen.dot(last_x, last_y, 9, GOLD)
        pen.dot(last_x, last_y, 5, PAPER)

        image = pen.image()
        for rating, y in levels.items():
            stamp(image, lettering(str(rating), 19, 72), _LEFT / 2, y, SILVER)
        stamp(image, lettering(str(self.ratings[-1]), 25, 86), _RIGHT + 59, last_y, GOLD)
        return indexed(image)

    def _points(self) -> list[Point]:
        step = (_RIGHT - _LEFT) / max(len(self.ratings) - 1, 1)
        return [
            (_RIGHT + step * (place + 1 - len(self.ratings)), self._level(rating))
            for place, rating in enumerate(self.ratings)
        ]

    def _level(self, rating: int) -> float:
        lowest, highest = min(self.ratings), max(self.ratings)
        share = (rating - lowest) / (highest - lowest) if highest > lowest else 0.5
        return _BOTTOM - share * (_BOTTOM - _TOP)
