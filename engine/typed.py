"""Cards as people type them: `789`, `7-8-9`, `10 j q`, `7h`, `7♥️`, `7 of hearts`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from engine.cards import ACE, JACK, KING, QUEEN, RANKS, TEN, Card, Cards
from engine.errors import Unreadable

MOST_CHARACTERS = 200

_RANKS = {letter.lower(): rank for rank, letter in enumerate(RANKS, ACE)}
_RANKS |= {"10": TEN, "ace": ACE, "jack": JACK, "queen": QUEEN, "king": KING}
_SUITS = {sign: suit for suit, signs in enumerate(["c♣♧", "d♦♢", "h♥♡", "s♠♤"]) for sign in signs}
_GAP = re.compile(r"[\s,;.+/`\-‐-―−\u200b\ufe0e\ufe0f]*")
# "kings" is refused rather than read as the king of spades.
_CARD = re.compile(
    r"(?!(?:ace|jack|queen|king)s(?!pade))(ace|jack|queen|king|10|[2-9atjqk])"
    r"(?:(?: of | ?:| ?)(club|diamond|heart|spade)s?:?| ?([cdhs♣♧♦♢♥♡♠♤]))?"
)


class Typed(Struct, frozen=True):
    """A card as typed, perhaps without its suit."""

    rank: int
    suit: int | None = None

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in (None, card.suit)


class NoCards(Unreadable):
    """Nothing but separators was typed."""


class TooLong(Unreadable):
    """More than `MOST_CHARACTERS` were typed."""


class NotACard(Unreadable):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word


class Lacking(ValueError):
    """The hand has only `held` cards like the typed one, which is too few."""

    def __init__(self, typed: Typed, held: int) -> None:
        super().__init__(typed, held)
        self.typed = typed
        self.held = held


def read_typed(text: str) -> tuple[Typed, ...]:
    if len(text) > MOST_CHARACTERS:
        raise TooLong
    text = text.lower()
    cards = []
    at = _after_gap(text, 0)
    while at < len(text):
        found = _CARD.match(text, at)
        if found is None:
            before = re.split(r"[\s,\-]", text[:at])[-1]
            raise NotACard((before + re.split(r"[\s,\-]", text[at:])[0])[:20])
        rank, word, sign = found.groups()
        cards.append(Typed(_RANKS[rank], _SUITS.get(word[0] if word else sign)))
        at = _after_gap(text, found.end())
    if not cards:
        raise NoCards
    return tuple(cards)


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def pick(typed: Sequence[Typed], hand: Cards) -> Cards:
    """The typed cards out of a hand, in the order typed; without a suit, the first of its rank."""
    left = list(hand)
    picked: dict[int, Card] = {}
    # Cards typed with a suit choose first, so that a bare rank cannot take theirs.
    for place, wanted in sorted(enumerate(typed), key=lambda each: each[1].suit is None):
        card = next(filter(wanted.fits, left), None)
        if card is None:
            raise Lacking(wanted, sum(map(wanted.fits, hand)))
        left.remove(card)
        picked[place] = card
    return tuple(picked[place] for place in range(len(typed)))


def among(typed: Sequence[Typed], cards: Cards) -> bool:
    try:
        pick(typed, cards)
    except Lacking:
        return False
    return True
