import re
import subprocess
import sys
from io import BytesIO
from itertools import combinations, product
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from bot.pictures import Examples, Felt, Hand, Hands, RatingChart, sprites, warm_up
from bot.pictures.faces import Size
from bot.pictures.palette import BLACK, BLUE, GREEN, NIGHT, RED
from bot.pictures.picture import WIDTH
from engine.cards import DECK, read_cards

RUN = read_cards("7H 8C 9D")
THREES = tuple(DECK[start : start + 3] for start in range(0, 51, 3))
SUIT_RUNS = tuple(DECK[suit::4] for suit in range(4))

PAIRS = tuple(DECK[start : start + 2] for start in range(0, 52, 2))

PICTURES = [
    Hand(()),
    Hand((RUN,)),
    Hand((RUN[::-1],)),
    Hand((), RUN),
    Hand((RUN,), (), RUN[:1]),
    Hand((RUN,), four_colour=True),
    Hand((DECK[:5],), (), DECK[:5]),
    Hand(PAIRS[:6], DECK[-2:], DECK),
    Hand(PAIRS, (), DECK),
    Hand((DECK,)),
    Hands((RUN, ())),
    Hands(((), RUN)),
    Hands((DECK[:49], DECK[49:50], DECK[50:], ())),
    Hands((DECK[:49], DECK[49:50], DECK[50:], ()), compact=True),
    Felt(False, ()),
    Felt(True, ()),
    Felt(False, RUN),
    *(Felt(True, DECK[:length]) for length in (10, 11, 16)),
    Felt(False, DECK[-1:], THREES),
    Felt(False, (), SUIT_RUNS),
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


DARK = bytes(grey < 90 for grey in range(256))


def ink(image):
    return image.convert("L").tobytes().translate(DARK)


def shows_index(image, card):
    def pattern(size, covered):
        box = 3, 7, size.strip - 2, size.head - 4
        index = sprites.front(card, size, False, covered).image.crop(box)
        rows = [ink(index.crop((0, y, index.width, y + 1))) for y in range(index.height)]
        return (b".{%d}" % (WIDTH - index.width)).join(rows)

    ways = product(Size, (True, False))
    return any(re.search(pattern(size, covered), ink(image)) for size, covered in ways)


@pytest.mark.parametrize(("length", "group"), [(1, 1), (6, 6), (12, 3), (14, 2), (26, 13)])
def test_a_hand_shows_the_whole_index_of_its_cards_and_of_no_other(length, group):
    cards = DECK[-length:]
    groups = tuple(cards[start : start + group] for start in range(0, length, group))
    for marked in cards[::2], cards[1::2]:
        image = seen(Hand(groups, (), marked))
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
    assert len({Hand((RUN,)), Hand((read_cards("7H 8C 9D"),), (), (), False)}) == 1


def test_a_name_is_the_same_in_another_process():
    code = "from bot.pictures import *; from engine.cards import *; print(Hand((), DECK).filename)"
    root = Path(__file__).parents[2]
    name = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert name.strip() == Hand((), DECK).filename


def test_a_marked_card_stands_higher_than_the_rest():
    def top(picture):
        image = seen(picture)
        return ImageChops.difference(image, Image.new("RGB", image.size, NIGHT)).getbbox()[1]

    assert top(Hand((RUN,), (), RUN[1:2])) < top(Hand((RUN,))) - 10


def test_a_hand_and_a_board_keep_one_height_whatever_they_hold():
    heights = {each.draw().height for each in PICTURES if isinstance(each, (Hand, Felt))}
    assert len(heights) == 1


def test_all_hands_keep_their_height_from_move_to_move():
    assert len({Hands((DECK[:held], RUN, ())).draw().height for held in (0, 5, 12, 20)}) == 1


@pytest.mark.parametrize(
    ("card", "usual", "of_four"),
    [("5C", BLACK, GREEN), ("5D", RED, BLUE), ("5H", RED, RED), ("5S", BLACK, BLACK)],
)
def test_four_colours_make_clubs_green_and_diamonds_blue(card, usual, of_four):
    inks = {BLACK, RED, GREEN, BLUE}
    assert colours(seen(Hand((read_cards(card),)))) & inks == {usual}
    assert colours(seen(Hand((read_cards(card),), four_colour=True))) & inks == {of_four}


def test_after_warming_up_a_move_draws_no_new_card():
    warm_up()
    drawn = sprites._front.cache_info().misses
    for picture in PICTURES:
        picture.draw()
    assert sprites._front.cache_info().misses == drawn


def test_a_chart_of_no_ratings_is_refused():
    with pytest.raises(ValueError, match="at least one rating"):
        RatingChart(())
