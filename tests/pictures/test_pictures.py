import re
import subprocess
import sys
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from bot.pictures import Board, Examples, Hand, Hands, RatingChart, sprites, warm_up
from bot.pictures.faces import Size
from bot.pictures.palette import BLACK, BLUE, GREEN, NIGHT, RED
from bot.pictures.picture import WIDTH
from engine.cards import DECK, read_cards

RUN = read_cards("7H 8C 9D")
THREES = tuple(DECK[start : start + 3] for start in range(0, 51, 3))
SUIT_RUNS = tuple(DECK[suit::4] for suit in range(4))

PICTURES = [
    Hand(()),
    Hand(RUN),
    Hand(RUN[::-1]),
    Hand(RUN, RUN[:1]),
    Hand(RUN, four_colour=True),
    Hand(DECK[:5], DECK[:5]),
    Hand(DECK[:13], DECK[:13]),
    Hand(DECK, DECK),
    Hands((RUN, ())),
    Hands(((), RUN)),
    Hands((DECK[:49], DECK[49:50], DECK[50:], ())),
    Board(0, 0, ()),
    Board(28, 0, ()),
    Board(27, 0, ()),
    Board(0, 9, ()),
    Board(0, 9, RUN),
    Board(0, 8, RUN),
    *(Board(20, 30, DECK[:length]) for length in (10, 11, 16)),
    Board(0, 1, DECK[-1:], THREES),
    Board(0, 0, (), SUIT_RUNS),
    Examples((RUN,)),
    Examples(THREES),
    Examples(SUIT_RUNS),
    RatingChart((1000,)),
    RatingChart((1000, 1000)),
    RatingChart((-12345, 12345)),
    RatingChart(tuple(range(1000, 1060))),
]


def seen(picture):
    return Image.open(BytesIO(picture.png())).convert("RGB")


def colours(image):
    return {colour for _, colour in image.getcolors()}


def pixels_unlike(one, other):
    return sum(ImageChops.difference(one, other).convert("L").histogram()[64:])


@pytest.mark.parametrize("covered", [False, True])
@pytest.mark.parametrize("size", Size)
def test_the_corner_alone_tells_every_card_apart_without_colour(size, covered):
    def corner(card):
        image = sprites.front(card, size, False, covered).image.crop((0, 0, size.strip, size.head))
        return image.convert("L").point(lambda grey: 255 * (grey > 160))

    corners = [corner(card) for card in DECK]
    assert min(pixels_unlike(one, other) for one, other in combinations(corners, 2)) >= 20


def ink(image):
    return image.convert("L").point(lambda grey: grey < 90).tobytes()


def shows_index(image, card):
    def pattern(covered):
        index = sprites.front(card, Size.LARGE, False, covered).image.crop((3, 7, 33, 68))
        rows = [ink(index.crop((0, y, index.width, y + 1))) for y in range(index.height)]
        return (b".{%d}" % (WIDTH - index.width)).join(rows)

    return any(re.search(pattern(covered), ink(image)) for covered in (True, False))


@pytest.mark.parametrize("length", [1, 5, 12, 13, 14, 27, 51])
def test_a_hand_shows_the_whole_index_of_its_cards_and_of_no_other(length):
    cards = DECK[-length:]
    for marked in cards[::2], cards[1::2]:
        image = seen(Hand(cards, marked))
        assert all(shows_index(image, card) for card in cards)
        assert not shows_index(image, DECK[0])


@pytest.mark.parametrize("picture", PICTURES, ids=lambda picture: type(picture).__name__)
def test_a_picture_keeps_to_the_one_width_and_clear_of_its_edges(picture):
    image = seen(picture)
    background = Image.new("RGB", image.size, image.getpixel((0, 0)))
    background.paste(image.crop((2, 2, image.width - 2, image.height - 2)), (2, 2))
    assert image.width == WIDTH
    assert image == background
    assert image.height < 1.4 * WIDTH
    assert len(picture.png()) < 50_000


def test_different_values_have_different_names_and_looks():
    assert len({picture.filename for picture in PICTURES}) == len(PICTURES)
    assert len({picture.png() for picture in PICTURES}) == len(PICTURES)


def test_equal_values_are_one_key():
    assert len({Hand(RUN), Hand(read_cards("7H 8C 9D"), (), False)}) == 1


def test_a_name_is_the_same_in_another_process():
    code = "from bot.pictures import *; from engine.cards import *; print(Hand(DECK).filename)"
    root = Path(__file__).parents[2]
    name = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert name.strip() == Hand(DECK).filename


def test_a_marked_card_stands_higher_than_the_rest():
    def top(picture):
        image = seen(picture)
        return ImageChops.difference(image, Image.new("RGB", image.size, NIGHT)).getbbox()[1]

    assert top(Hand(RUN, RUN[1:2])) < top(Hand(RUN)) - 15


def test_a_hand_keeps_its_height_until_it_wraps():
    heights = {seen(Hand(DECK[:length], DECK[: length % 2])).height for length in range(14)}
    assert len(heights) == 1
    assert seen(Hand(DECK[:14])).height > heights.pop()


def test_only_spreads_make_a_board_taller():
    heights = {seen(Board(length, 20, DECK[:length])).height for length in range(17)}
    assert len(heights) == 1
    assert seen(Board(1, 1, DECK[:1], (RUN,))).height > heights.pop()


@pytest.mark.parametrize(
    ("card", "usual", "of_four"),
    [("5C", BLACK, GREEN), ("5D", RED, BLUE), ("5H", RED, RED), ("5S", BLACK, BLACK)],
)
def test_four_colours_make_clubs_green_and_diamonds_blue(card, usual, of_four):
    inks = {BLACK, RED, GREEN, BLUE}
    assert colours(seen(Hand(read_cards(card)))) & inks == {usual}
    assert colours(seen(Hand(read_cards(card), four_colour=True))) & inks == {of_four}


def test_after_warming_up_a_move_draws_no_new_card():
    warm_up()
    drawn = sprites._front.cache_info().misses
    for picture in PICTURES:
        picture.draw()
    assert sprites._front.cache_info().misses == drawn


def test_a_chart_of_no_ratings_is_refused():
    with pytest.raises(ValueError, match="at least one rating"):
        RatingChart(())
