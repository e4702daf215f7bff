"""The pictures of cards. Each keeps its height from move to move, so that buttons stay put."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from bot.pictures import sprites
from bot.pictures.faces import Size
from bot.pictures.fans import Fan, Panel, large_width
from bot.pictures.palette import FELT, NIGHT, canvas
from bot.pictures.picture import MARGIN, WIDTH, Picture
from engine.cards import Cards

_ROW = Size.SMALL.height + MARGIN
HEIGHT = 2 * _ROW + MARGIN
"""Room for one row of large cards, or two of small ones."""
_LAYER = 3


@dataclass(frozen=True, slots=True)
class Hand(Picture):
    """One player's cards in groups, then the lone ones apart. Marked cards are raised."""

    groups: tuple[Cards, ...]
    lone: Cards = ()
    marked: Cards = ()
    four_colour: bool = False

    def draw(self) -> Image.Image:
        fans = [*map(Fan, self.groups), *([Fan(self.lone, apart=True)] if self.lone else [])]
        return Panel(WIDTH, HEIGHT, NIGHT, self.four_colour, self.marked).draw(fans or [Fan(())])


@dataclass(frozen=True, slots=True)
class Hands(Picture):
    """Everybody's cards, numbered from 1: a row for each hand, or all on two rows if `compact`."""

    hands: tuple[Cards, ...]
    compact: bool = False
    four_colour: bool = False

    def draw(self) -> Image.Image:
        height = HEIGHT if self.compact else len(self.hands) * _ROW + MARGIN
        return Panel(WIDTH, height, FELT, self.four_colour).draw(_numbered(self.hands), large=False)


@dataclass(frozen=True, slots=True)
class Felt(Picture):
    """The stock, the cards that show on the pile, and any spreads.

    It counts nothing, so a card drawn from the stock needs no new picture.
    """

    has_stock: bool
    top: Cards
    spreads: tuple[Cards, ...] = ()
    four_colour: bool = False

    @lru_cache(maxsize=512)  # noqa: B019  # It is a small value, and many tables show the same.
    def png(self) -> bytes:
        return Picture.png(self)

    def draw(self) -> Image.Image:
        image, card = canvas(WIDTH, HEIGHT, FELT), Size.LARGE
        y = (HEIGHT - card.height) // 2
        if self.spreads:
            # The pile slides over the stock, to make room.
            stock_x, pile_x = 2 * MARGIN - _LAYER, 2 * MARGIN + card.strip
            left = pile_x + card.width
            spreads = Panel(WIDTH - left, HEIGHT, FELT, self.four_colour)
            image.paste(spreads.draw(_numbered(self.spreads), large=False), (left, 0))
        else:
            width = min(large_width(Fan(self.top)), WIDTH - card.width - 3 * MARGIN)
            stock_x = (WIDTH - card.width - width) // 2
            pile = Panel(width, HEIGHT, FELT, self.four_colour).draw([Fan(self.top)])
            image.paste(pile, (stock_x + card.width + MARGIN, 0))
        if self.has_stock:
            for layer in (2 * _LAYER, _LAYER):
                sprites.blank(card).paste(image, stock_x - layer, y + layer)
        (sprites.back() if self.has_stock else sprites.slot(card)).paste(image, stock_x, y)
        if self.spreads:
            top = sprites.front(self.top[-1], card, self.four_colour) if self.top else None
            (top or sprites.slot(card)).paste(image, pile_x, y)
        return image


@dataclass(frozen=True, slots=True)
class Examples(Picture):
    """A few fans side by side, for the rules."""

    groups: tuple[Cards, ...]
    four_colour: bool = False

    def draw(self) -> Image.Image:
        return Panel(WIDTH, HEIGHT, FELT, self.four_colour).draw(list(map(Fan, self.groups)))


def _numbered(groups: tuple[Cards, ...]) -> list[Fan]:
    return [Fan(cards, number) for number, cards in enumerate(groups, 1)]
