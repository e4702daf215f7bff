"""Splits typed text into tokens, and finds the phrases that can begin at each: `7h`, `two 8s`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from engine.card_words import COUNTED_IN_SERBIAN, SENSES, Kind, Sense, simplified
from engine.cards import Card, Cards

_WORD = re.compile(r"[^\s,;:.!?+&/|_`\"“”„()\[\]>→\-‐-―−]+")
# Ranks are numbered from 11 to 14 in more than one way, so these are never read as an ace and more.
_PIECE = re.compile(r"10|1(?!23)[1-4]|'?[a-z]+|.")
_ARTICLE_WORDS = {"and", "an"}


class Typed(Struct, frozen=True):
    """A card as typed, perhaps without its suit."""

    rank: int
    suit: int | None = None

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and self.suit in (None, card.suit)


class Token(Struct, frozen=True):
    """A word of `SENSES`, or something unknown. `word` is what it was typed as part of."""

    text: str
    word: str
    starts_word: bool
    ends_word: bool


class Phrase(Struct, frozen=True):
    """Some tokens read as cards. `end` is the place of the token after them."""

    end: int
    cards: tuple[Typed, ...]
    senses: tuple[Sense, ...]


def tokens_of(text: str) -> list[Token]:
    tokens = []
    for word in _WORD.findall(text.replace("keycap_ten", "10")):
        runs = _PIECE.findall(simplified(word).strip("'"))
        pieces = [piece for run in runs for piece in _split(run)]
        for place, piece in enumerate(pieces, 1):
            tokens.append(Token(piece, word, place == 1, place == len(pieces)))
    return tokens


@lru_cache(maxsize=1024)
def _split(letters: str) -> tuple[str, ...]:
    """Letters typed without spaces, as the fewest words. Short words would be found by chance."""
    if letters in SENSES or not letters.isalpha():
        return (letters,)
    best: list[tuple[str, ...]] = [()]
    for end in range(1, len(letters) + 1):
        splits = [
            (*best[start], word)
            for start in range(max(0, end - 12), end)
            if len(word := letters[start:end]) == 1
            or (word in SENSES and (len(word) > 2 or word in ("of", "es")))
        ]
        best.append(min(splits, key=len))
    return best[-1]


class Phrases:
    """The grammar of typed cards. A plural with no number means all such cards of the hand."""

    def __init__(self, tokens: Sequence[Token], hand: Cards) -> None:
        self._tokens, self._hand = tokens, hand

    def at(self, place: int) -> Iterator[Phrase]:
        """Every phrase that begins at this token, the plainest first."""
        for card in self._cards(place):
            yield card
            yield from self._ranges(card)
            yield from self._multiplied(card)
        yield from self._counted(place)
        for plural in self._plurals(place):
            held = sum(map(plural.cards[0].fits, self._hand))
            yield Phrase(plural.end, plural.cards * max(held, 2), plural.senses)
        for filler in self._senses(place, Kind.FILLER):
            yield Phrase(place + 1, (), (filler,))
        if self._may_be_article(place):
            yield Phrase(place + 1, (), tuple(SENSES["an"]))

    def _text(self, place: int) -> str:
        return self._tokens[place].text if place < len(self._tokens) else ""

    def _senses(self, place: int, *kinds: Kind) -> list[Sense]:
        return [sense for sense in SENSES.get(self._text(place), ()) if sense.kind in kinds]

    def _after_of(self, place: int) -> int:
        return place + (self._text(place) in ("of", "af", "i"))

    def _cards(self, place: int) -> Iterator[Phrase]:
        for rank in self._senses(place, Kind.RANK):
            after = self._after_of(place + 1)
            for suit in self._suits_after(after) if rank.suit is None else ():
                yield Phrase(after + 1, (Typed(rank.value, suit.value),), (rank, suit))
            yield Phrase(place + 1, (Typed(rank.value, rank.suit),), (rank,))
            for ending in self._senses(place + 1, Kind.SINGULAR_ENDING):
                if not self._tokens[place + 1].starts_word:
                    yield Phrase(place + 2, (Typed(rank.value),), (rank, ending))
        for suit in self._suits_before(place):
            for rank in self._senses(place + 1, Kind.RANK):
                yield Phrase(place + 2, (Typed(rank.value, suit.value),), (suit, rank))

    def _suits_after(self, place: int) -> list[Sense]:
        if place == len(self._tokens):
            return []
        token = self._tokens[place]
        if not token.starts_word:
            return self._senses(place, Kind.SUIT, Kind.GLUED_SUIT)
        return self._senses(place, Kind.SUIT) if token.ends_word or len(token.text) > 1 else []

    def _suits_before(self, place: int) -> list[Sense]:
        token = self._tokens[place]
        if token.ends_word and not token.starts_word:
            return []
        if len(token.text) > 1 or not token.text.isalpha():
            return self._senses(place, Kind.SUIT)
        one_card = token.starts_word and not token.ends_word and self._tokens[place + 1].ends_word
        return self._senses(place, Kind.SUIT, Kind.GLUED_SUIT) if one_card else []

    def _plurals(self, place: int) -> Iterator[Phrase]:
        for plural in self._senses(place, Kind.PLURAL):
            yield Phrase(place + 1, (Typed(plural.value),), (plural,))
        for ending in self._senses(place + 1, Kind.PLURAL_ENDING):
            token = self._tokens[place + 1]
            if token.ends_word and (len(token.text) > 1 or not token.starts_word):
                for rank in self._senses(place, Kind.RANK):
                    yield Phrase(place + 2, (Typed(rank.value),), (rank, ending))

    def _counted(self, place: int) -> Iterator[Phrase]:
        """`three kings`, `3 8s`, `pair of 8` and `3x8`. But `3 8` and `two three` are two cards."""
        for count in self._senses(place, Kind.COUNT):
            times = bool(self._senses(place + 1, Kind.TIMES))
            after = self._after_of(place + 1 + times)
            counted = list(self._plurals(after)) if count.value > 1 else []
            for rank in self._senses(after, Kind.RANK):
                number, name = self._text(place), self._text(after)
                is_sign = len(name) == 1 or name == "10"
                if times or name in COUNTED_IN_SERBIAN or (is_sign and number.isalpha()):
                    counted.append(Phrase(after + 1, (Typed(rank.value),), (rank,)))
            for each in counted:
                yield Phrase(each.end, each.cards * count.value, (count, *each.senses))

    def _multiplied(self, card: Phrase) -> Iterator[Phrase]:
        if self._senses(card.end, Kind.TIMES):
            for count in self._senses(card.end + 1, Kind.COUNT):
                yield Phrase(card.end + 2, card.cards * count.value, (*card.senses, count))

    def _ranges(self, card: Phrase) -> Iterator[Phrase]:
        for to in self._senses(card.end, Kind.RANGE):
            for other in self._cards(card.end + 1) if card.end + 1 < len(self._tokens) else ():
                first, last = card.cards[0], other.cards[0]
                step = 1 if first.rank < last.rank else -1
                between = map(Typed, range(first.rank + step, last.rank, step))
                yield Phrase(other.end, (first, *between, last), (*card.senses, to, *other.senses))

    def _may_be_article(self, place: int) -> bool:
        """The `a` of `a king` and of `a 7 and an 8` may be no ace."""
        token, rest = self._tokens[place], self._tokens[place + 1 :]
        if token.text != "a" or not (token.starts_word and token.ends_word):
            return False
        in_a_sentence = any(other.text in _ARTICLE_WORDS for other in self._tokens)
        named = self._senses(place + 1, Kind.RANK, Kind.COUNT)
        return bool(named) and (in_a_sentence or len(rest[0].text) > 2)
