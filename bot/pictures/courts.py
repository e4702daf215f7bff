"""The jack, queen and king, each from the waist up.

A figure is drawn about x = 0, from the top of its hat at y = 0 to its waist at y = 70.
"""

from PIL import Image

from bot.pictures.palette import BLACK, BRONZE, DUSK, GOLD, PAPER, RED, SILVER, SKIN, Colour
from bot.pictures.pen import Pen, mirrored, path
from engine.cards import JACK, KING, QUEEN

WIDTH, HEIGHT = 84, 70


def figure(rank: int, ink: Colour, scale: float = 1, emblem: bool = True) -> Image.Image:
    """The figure dressed in the suit's colour, with or without the emblem that it holds."""
    size = round(WIDTH * scale), round(HEIGHT * scale)
    pen = Pen(size, (size[0] / 2, 0), scale)
    cloth = DUSK if ink == BLACK else ink
    person, held = {JACK: (_jack, _halberd), QUEEN: (_queen, _rose), KING: (_king, _sword)}[rank]
    person(pen, cloth)
    if emblem:
        held(pen, cloth)
        pen.dot(30, 60, 4, SKIN, BLACK)
    return pen.image()


def _robe(pen: Pen, cloth: Colour) -> None:
    pen.shape(mirrored("0 46, 9 47, 22 50 28 57 29 71, 0 71"), cloth, BLACK)
    for side in (-1, 1):
        pen.line([(side * 19, 53), (side * 21, 71)], GOLD, 2)


def _face(pen: Pen) -> None:
    pen.shape(mirrored("0 17, 12 19, 13 32, 13 42 6 47 0 47"), SKIN, BLACK)
    for side in (-1, 1):
        pen.dot(side * 5.5, 30.5, 1.7, BLACK)
    pen.line(path("0.5 32, 1.6 36, -1 36.5"), BRONZE)


def _king(pen: Pen, cloth: Colour) -> None:
    _robe(pen, cloth)
    pen.shape(mirrored("0 45, 12 46, 21 51, 19 60 10 62 7 71, 0 71"), GOLD, BLACK)
    pen.shape(mirrored("0 20, 14 20, 18 28 16 34 19 40, 20 46 13 48 10 45, 0 45"), SILVER, BLACK)
    _face(pen)
    pen.shape(mirrored("0 39, 6 39 11 38 13 33, 16 48 8 56 0 62"), PAPER, BLACK)
    pen.shape(mirrored("0 38, 5 36 7 41 11 40, 9 45 3 44 0 41"), SILVER, BLACK)
    pen.line(path("-2.5 45.5, 2.5 45.5"), RED, 1.5)
    for side in (-1, 1):
        pen.line([(side * 2.5, 27.5), (side * 9, 26.5)], BLACK, 1.3)
    pen.shape(mirrored("0 6, 9 6 14 9 14 20, 0 20"), cloth)
    pen.shape(mirrored("0 3, 5 14, 9.5 7, 12 14, 18 6, 14.5 23, 0 23"), GOLD, BLACK)
    pen.dot(0, 3, 2.5, GOLD, BLACK)
    for x in (-9, 0, 9):
        pen.dot(x, 18.5, 2.1, cloth)


def _queen(pen: Pen, cloth: Colour) -> None:
    pen.shape(mirrored("0 14, 17 14 18 28 18 36, 18 44 24 50 19 57, 0 57"), BRONZE, BLACK)
    _robe(pen, cloth)
    pen.shape(mirrored("0 44, 5 44, 5 49, 14 51, 12 60 5 63 0 65"), SKIN, BLACK)
    pen.line(path("-14.5 51, -12 61 -5 64 0 66, 5 64 12 61 14.5 51"), GOLD, 2.5)
    for x, y in ((-6, 52), (-3.3, 54.2), (3.3, 54.2), (6, 52)):
        pen.dot(x, y, 1.4, BRONZE)
    pen.dot(0, 56.5, 2.3, cloth)
    _face(pen)
    pen.shape(mirrored("0 15, 10 15 17 22 14 35, 11 27 4 27 0 21"), BRONZE, BLACK)
    pen.shape(mirrored("0 40, 2 39, 4.2 40.6, 3 43 1 43.2 0 43.2"), RED)
    for side in (-1, 1):
        pen.line([(side * 5.5, 30), (side * 9, 28.8)], BLACK)
        pen.dot(side * 14, 39, 2.2, GOLD)
    pen.shape(mirrored("0 5, 2 12 6 14 7 8, 8 14 12 14 14 11, 11 20, 6 18 3 18 0 18"), GOLD, BLACK)
    for x, y in ((-14, 10), (-7, 6.5), (0, 3.5), (7, 6.5), (14, 10)):
        pen.dot(x, y, 2.4, PAPER, BLACK)
    pen.dot(0, 14.5, 2, cloth)


def _jack(pen: Pen, cloth: Colour) -> None:
    _robe(pen, cloth)
    pen.shape(mirrored("0 50, 8 50, 6 71, 0 71"), GOLD, BLACK)
    for y in (60, 65):
        pen.dot(0, y, 1.4, BLACK)
    pen.shape(mirrored("0 45, 9 45, 15 51, 7 57, 0 51"), PAPER, BLACK)
    pen.shape(mirrored("0 18, 14 19, 17 26 16 32 18 37, 19 43 12 44 10 41, 0 41"), GOLD, BLACK)
    _face(pen)
    pen.line(path("-4.5 40, -2 42.5 2 42.5 4.5 39.5"), RED, 1.4)
    pen.shape(path("2 13, 3 3 14 0 24 1, 21 9 14 14 2 15"), GOLD, BLACK)
    pen.shape(path("-14 23, -24 16 -15 6 -2 8, 10 9 21 14 15 22"), cloth, BLACK)
    pen.shape(path("-15 21, -6 18 6 18 15 19, 15 24, 6 23 -6 23 -14 26"), PAPER, BLACK)
    pen.dot(8, 18, 3.2, GOLD, BLACK)


def _sword(pen: Pen, cloth: Colour) -> None:
    pen.shape(path("30 5, 33.5 12, 33 52, 27 52, 26.5 12"), SILVER, BLACK)
    pen.line(path("30 13, 30 51"), PAPER)
    pen.panel((22, 51, 38, 56), 2, GOLD, BLACK)
    pen.dot(30, 66, 2.8, cloth, BLACK)


def _rose(pen: Pen, cloth: Colour) -> None:
    pen.line(path("30 66, 29 52 32 44 31 30"), BLACK, 1.4)
    pen.shape(path("30.5 50, 31 43 35 41 39 40, 39 46 35 49 30.5 50"), GOLD, BLACK)
    for x, y in ((0, -5), (4.8, -1.5), (3, 4), (-3, 4), (-4.8, -1.5)):
        pen.dot(31 + x, 26 + y, 4, cloth, BLACK)
    pen.dot(31, 26, 3.2, GOLD, BLACK)


def _halberd(pen: Pen, cloth: Colour) -> None:
    pen.line(path("30 16, 30 70"), BRONZE, 2.5)
    pen.shape(path("30 4, 33 14, 30 19, 27 14"), SILVER, BLACK)
    pen.shape(path("24 25, 32 22, 37 17, 41 22 41 29 37 34, 32 28"), SILVER, BLACK)
    pen.dot(30, 35, 2.4, cloth)
