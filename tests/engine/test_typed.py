"""Typed cards: the move meant, or a question, and never another move."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import start_deal
from engine.cards import DECK, RANKS, SUITS, names, ranks_of, read_cards, write_cards
from engine.errors import Ambiguous, Illegal, Unreadable
from engine.games import GAMES
from engine.tonk.moves import Discard, Hit, Spread
from engine.tonk.typed import typed_discard, typed_hit, typed_spread
from engine.tunge.moves import Play
from engine.tunge.typed import typed_play
from engine.typed import MOST_CHARACTERS, Lacking, NoCards, NotACard, TooLong, pick, readings
from tests.engine.tunge.table import position

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def read(text, language="en"):
    return [
        " ".join(RANKS[c.rank - 1] + ("" if c.suit is None else SUITS[c.suit]) for c in each.cards)
        for each in readings(text, language, DECK)
        if each.likely
    ]


def played(hand, text, language="en"):
    view = replace(position(["3", "4"]).view(0), hand=read_cards(hand))
    play = typed_play(view, text, language)
    return "".join(RANKS[card.rank - 1] for card in play.cards)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("789", "7 8 9"),
        (" 7-8–9 ", "7 8 9"),
        ("9,10,j", "9 T J"),
        ("910JQ", "9 T J Q"),
        ("Ace King", "A K"),
        ("aaj", "A A J"),
        ("7h8H 9 h", "7H 8H 9H"),
        ("`10♥️ J♠`", "TH JS"),
        ("7:hearts: 8 :clubs:", "7H 8C"),
        ("queen of spades, 2 diamonds", "QS 2D"),
        ("as ac", "AS AC"),
        ("1 2 3", "A 2 3"),
        ("123", "A 2 3"),
        ("7❤️ ♥8", "7H 8H"),
        ("9️⃣🔟🃋 ７", "9 T JD 7"),
        ("seven, eight & nine", "7 8 9"),
        ("5 to 8", "5 6 7 8"),
        ("kec i dama", "A Q"),
        ("Кец, ЖАНДАР", "A J"),
        ("10 B D", "T J Q"),
        ("es og knægt", "A J"),
        ("7 herc", "7H"),
        ("hjerter 7", "7H"),
        ("spares", "AS"),
        ("en 8'er", "8"),
    ],
)
def test_cards_are_read_as_people_type_them(text, meant):
    assert read(text) == [meant]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        *(
            (text, "en")
            for text in ("8s", "eights", "three 8s", "3 8’s", "3x8", "8 × 3", "Three 8")
        ),
        *((text, "da") for text in ("ottere", "tre 8'ere", "3 ottere")),
        *((text, "sr") for text in ("osmice", "tri osmice")),
    ],
)
def test_a_set_is_named_by_its_plural_or_counted(text, language):
    assert played("5C 8C 8D 8S KC KD", text, language) == "888"


def test_a_count_takes_only_so_many():
    for text, language in (("a pair of kings", "en"), ("to konger", "da"), ("dva kralja", "sr")):
        assert played("5C KC KD KH", text, language) == "KK"


@pytest.mark.parametrize(("language", "meant"), [("en", "TJ"), ("da", "TJQ"), ("sr", "TJQ")])
def test_the_players_language_decides_what_a_d_is(language, meant):
    assert played("9C TC JD QH", "10 J D", language) == meant


@pytest.mark.parametrize(
    ("hand", "text", "language", "moves"),
    [
        ("9C TC JD QH", "10 Jd", "da", ("play TC JD", "play TC JD QH")),
        ("AC 7C 8C", "a 7 and an 8", "en", ("play AC 7C 8C", "play 7C 8C")),
        ("2C 3C 3S", "2 3s", "en", ("play 3C 3S", "play 2C 3S")),
        ("9C TC JD", "10 J D", "da", ("play TC JD",)),
        ("TC JC QC", "10 J D", "en", ("play TC JC QC",)),
    ],
)
def test_two_legal_readings_or_only_a_foreign_one_are_asked_about(hand, text, language, moves):
    with pytest.raises(Ambiguous) as doubt:
        played(hand, text, language)
    assert doubt.value.moves == moves


@pytest.mark.parametrize("word", ["0", "11", "12", "7x", "joker", "7y"])
def test_a_word_that_is_no_card_is_named(word):
    with pytest.raises(NotACard) as refusal:
        read(f"5, {word} 6")
    assert refusal.value.word == word


@pytest.mark.parametrize("text", ["", " - , ", "and"])
def test_separators_alone_are_no_cards(text):
    with pytest.raises(NoCards):
        read(text)


def test_text_past_the_limit_is_refused():
    assert read("7" * MOST_CHARACTERS) == [" ".join("7" * MOST_CHARACTERS)]
    with pytest.raises(TooLong):
        read("7" * (MOST_CHARACTERS + 1))


def test_a_bare_rank_never_takes_the_card_that_a_suit_asks_for():
    hand = read_cards("7C 7H 8S")
    assert write_cards(pick(readings("8 7 7c", "en", hand)[0].cards, hand)) == "8S 7H 7C"


def test_asking_for_more_than_the_hand_holds_says_how_many_it_has():
    with pytest.raises(Lacking) as refusal:
        played("7C 7H 8S", "777")
    assert (refusal.value.typed.rank, refusal.value.held) == (7, 2)


@seeded
@given(
    cards=st.lists(st.sampled_from(DECK), min_size=1, max_size=12, unique=True),
    gap=st.sampled_from(["", " ", ", ", "-"]),
    suits=st.sampled_from(["cdhs", "CDHS", "♣♦♥♠", [" of clubs", " diamonds", ":hearts:", "♠️"]]),
    ten=st.sampled_from(["T", "10"]),
)
def test_any_cards_typed_in_any_style_are_picked_in_that_order(cards, gap, suits, ten):
    text = gap.join(RANKS[card.rank - 1].replace("T", ten) + suits[card.suit] for card in cards)
    hand = tuple(sorted(cards))
    assert pick(readings(text, "en", hand)[0].cards, hand) == tuple(cards)


@seeded
@given(
    st.text(max_size=60) | st.text("0123456789atjqkcdhsbeofx ',-:♥️İ", max_size=60),
    st.sampled_from(["en", "da", "sr"]),
)
def test_any_text_gives_cards_or_a_clear_refusal(text, language):
    try:
        assert all(each.cards for each in readings(text, language, DECK[::4]))
    except NotACard as refusal:
        assert refusal.word
        assert refusal.word in text
    except (NoCards, TooLong):
        pass


SIGNS = "A 2 3 4 5 6 7 8 9 10 J Q K"
RANK_STYLES = {
    "en": [
        SIGNS,
        "1 2 3 4 5 6 7 8 9 t j q k",
        "ace two three four five six seven eight nine ten jack queen king",
    ],
    "da": [
        SIGNS,
        "E 2 3 4 5 6 7 8 9 10 B D K",
        "A 2 3 4 5 6 7 8 9 10 J D K",
        "es to tre fire fem seks syv otte ni ti knægt dame konge",
    ],
    "sr": [
        SIGNS,
        "A 2 3 4 5 6 7 8 9 10 Ž D K",
        "кец 2 3 4 5 6 7 8 9 10 жандар дама краљ",
        "as dvojka trojka četvorka petica šestica sedmica osmica devetka desetka pub dama kralj",
    ],
}
SUIT_STYLES = {
    "en": ["{}c,{}d,{}h,{}s", "{} of clubs,{} of diamonds,{} of hearts,{} of spades"],
    "da": ["{}k,{}r,{}h,{}s", "klør {},ruder {},hjerter {},spar {}"],
    "sr": ["{}t,{}k,{}h,{}p", "{} tref,{} karo,{} herc,{} pik"],
}
SHARED_SUIT_STYLES = ["{}c,{}d,{}h,{}s", "{}♣️,{}♦️,{}❤️,{}♠️", "♣{},♦{},♥{},♠{}"]
JOINERS = {"en": (" and ", " on "), "da": (" og ", " til "), "sr": (" i ", " na ")}


def as_typed(move, language, rng):
    ranks = rng.choice(RANK_STYLES[language]).split()
    in_words = max(map(len, ranks)) > 2
    styles = [*SUIT_STYLES[language], *SHARED_SUIT_STYLES]
    styles = [style for style in styles if not (in_words and style[2].isalpha())]
    suits = rng.choice([*styles, *["{},{},{},{}"] * 3]).split(",")
    joiner, onto = JOINERS[language]
    gap = rng.choice([" ", " ", ", ", "-", joiner] + [""] * (ranks[0] == "A" and suits[0] == "{}"))
    cards = (move.card,) if isinstance(move, Discard) else move.cards
    text = gap.join(suits[card.suit].format(ranks[card.rank - 1]) for card in cards)
    if isinstance(move, Hit):
        text += rng.choice(["", f"{onto}{move.number}", f" {move.number}", f" #{move.number}"])
    return rng.choice([str, str.upper, str.lower, str.capitalize])(text)


READERS = {Play: typed_play, Spread: typed_spread, Hit: typed_hit, Discard: typed_discard}


def same(move):
    return ranks_of(move.cards) if isinstance(move, Play) else move


def test_a_legal_move_typed_in_ones_own_language_is_made_or_asked_about(game):
    rng, outcomes, rules = random.Random(14), Counter(), GAMES[game]
    while outcomes.total() < 2500:
        deal = start_deal(game, names(rng.sample(DECK, len(DECK))), players=3)
        while deal.turn is not None:
            view = deal.view(deal.turn)
            typable = [move for move in view.legal() if type(move) in READERS]
            for move in typable[:2] + rng.sample(typable, min(2, len(typable))):
                language = rng.choice(list(JOINERS))
                text = as_typed(move, language, rng)
                try:
                    found = [READERS[type(move)](view, text, language)]
                except Ambiguous as doubt:
                    found = list(map(rules.read_move, doubt.moves))
                except (Illegal, Unreadable, Lacking):
                    found = []
                assert same(move) in map(same, found), (text, language, view.hand)
                outcomes["made" if len(found) == 1 else "asked"] += 1
            deal = deal.play(rules.normal(view))
    assert outcomes["made"] > 5 * outcomes["asked"] > 0
