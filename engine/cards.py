"""The 52 cards and their notation."""

from collections.abc import Iterable

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, TEN, JACK, QUEEN, KING = 1, 10, 11, 12, 13
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)


class Unreadable(ValueError):
    """The text is not a card or a move."""


class Card(int):
    """One of the 52 cards. Cards compare in card order: by rank, then by suit.

    A card is the number `4 * rank + suit`, so sorting and hashing run at C speed, and the next
    card of a suit is `card + 4`.
    """

    rank: int
    suit: int

    def __new__(cls, number: int) -> "Card":
        card = super().__new__(cls, number)
        card.rank, card.suit = divmod(number, 4)
        return card

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + SUITS[self.suit]

    __str__ = __repr__


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(number) for number in range(4 * ACE, 4 * KING + 4))
_BY_NAME = {str(card): card for card in DECK}
_BY_NAME |= {"10" + SUITS[card.suit]: card for card in DECK if card.rank == TEN}
_RANK_OF = bytes(number // 4 for number in range(256))


def card_of(rank: int, suit: int) -> Card:
    return DECK[4 * (rank - ACE) + suit]


def ranks_of(cards: Cards) -> bytes:
    """The cards' ranks, as bytes: these are searched, counted and hashed at C speed."""
    return bytes(cards).translate(_RANK_OF)


def read_card(text: str) -> Card:
    """The card written as `TH`, `th` or `10H`."""
    card = _BY_NAME.get(text.upper()) if text.isascii() else None
    if card is None:
        raise Unreadable(f"{text[:20]!r} is not a card")
    return card


def read_cards(text: str) -> Cards:
    return tuple(read_card(word) for word in text.split())


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def without(hand: Cards, cards: Cards) -> Cards:
    return tuple([card for card in hand if card not in cards])


def joined(hand: Cards, cards: Cards) -> Cards:
    return tuple(sorted(hand + cards))


def deal_hands(deck: Cards, dealer: int, players: int, each: int) -> tuple[Cards, ...]:
    """Each seat's hand, dealt one card at a time, starting left of the dealer."""
    return tuple(
        tuple(sorted(deck[(seat - dealer - 1) % players : players * each : players]))
        for seat in range(players)
    )
