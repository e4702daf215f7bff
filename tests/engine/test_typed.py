import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import DECK, RANKS, SUITS, read_cards, write_cards
from engine.typed import MOST_CHARACTERS, Lacking, NoCards, NotACard, TooLong, pick, read_typed

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def read(text):
    return " ".join(
        RANKS[card.rank - 1] + ("" if card.suit is None else SUITS[card.suit])
        for card in read_typed(text)
    )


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
    ],
)
def test_cards_are_read_as_people_type_them(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize("word", ["1", "11", "7x", "joker", "kings", "♥7", "٧"])
def test_a_word_that_is_no_card_is_named(word):
    with pytest.raises(NotACard) as refusal:
        read_typed(f"2, {word} 3")
    assert refusal.value.word == word


@pytest.mark.parametrize("text", ["", " - , "])
def test_separators_alone_are_no_cards(text):
    with pytest.raises(NoCards):
        read_typed(text)


def test_text_past_the_limit_is_refused():
    assert len(read_typed("7" * MOST_CHARACTERS)) == MOST_CHARACTERS
    with pytest.raises(TooLong):
        read_typed("7" * (MOST_CHARACTERS + 1))


def test_a_bare_rank_never_takes_the_card_that_a_suit_asks_for():
    assert write_cards(pick(read_typed("8 7 7c"), read_cards("7C 7H 8S"))) == "8S 7H 7C"


def test_asking_for_more_than_the_hand_holds_says_how_many_it_has():
    with pytest.raises(Lacking) as refusal:
        pick(read_typed("777"), read_cards("7C 7H 8S"))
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
    assert pick(read_typed(text), DECK) == tuple(cards)


@seeded
@given(st.text(max_size=60) | st.text("0123456789atjqkcdhs ,-:♥️İ", max_size=60))
def test_any_text_gives_cards_or_a_clear_refusal(text):
    try:
        assert read(read(text)) == read(text) != ""
    except NotACard as refusal:
        assert refusal.word
        assert refusal.word in text.lower()
    except NoCards:
        assert not any(letter.isalnum() for letter in text)
