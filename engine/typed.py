"""Reads cards as people type them, in any of our languages, and finds the move that they mean.

A text can have several readings: `J D` is the jack of diamonds in English, and a jack and a queen
in Danish. The player's language decides between them, then the rules, and last the player.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from engine.card_words import EVERY_LANGUAGE, Kind, Sense
from engine.cards import Card, Cards, card_of, ranks_of
from engine.errors import Ambiguous, Illegal, Unreadable
from engine.typed_phrases import Phrases, tokens_of
from engine.typed_phrases import Typed as Typed

MOST_CHARACTERS = 200
MOST_READINGS = 32

Move = TypeVar("Move")


class NoCards(Unreadable):
    """Nothing but separators was typed."""


class TooLong(Unreadable):
    """The text has more than `MOST_CHARACTERS`, or can be read in too many ways to try."""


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


class Reading(Struct, frozen=True):
    """One way to read a text. An unlikely one is never played without asking."""

    cards: tuple[Typed, ...]
    likely: bool


class _Partial(Struct, frozen=True):
    """A reading of the first tokens, with how many of them are foreign to each language."""

    cards: tuple[Typed, ...] = ()
    foreign: tuple[int, ...] = (0,) * len(EVERY_LANGUAGE)
    plural_s: bool = False

    def extended(self, cards: tuple[Typed, ...], senses: Sequence[Sense]) -> "_Partial":
        foreign = tuple(
            before + sum(language not in sense.languages for sense in senses)
            for language, before in zip(EVERY_LANGUAGE, self.foreign, strict=True)
        )
        plural_s = senses[-1].kind is Kind.PLURAL_ENDING and senses[0].kind is Kind.RANK
        return _Partial(self.cards + cards, foreign, self.plural_s or plural_s)

    def strangeness(self, language: str) -> tuple[bool, int, bool]:
        """Lowest for a reading that is all in one language, and then for the player's own."""
        foreign, of_another = min(
            (count, other != language)
            for other, count in zip(EVERY_LANGUAGE, self.foreign, strict=True)
        )
        # Beside `7h`, `8s` is a spade and no plural.
        mixed = self.plural_s and any(card.suit is not None for card in self.cards)
        return mixed, foreign, of_another

    def is_as_likely(self, other: "_Partial", language: str) -> bool:
        return self.strangeness(language) == other.strangeness(language)


def readings(text: str, language: str, hand: Cards) -> list[Reading]:
    """The ways to read the text, likeliest first. Only the first may name cards not in the hand."""
    if len(text) > MOST_CHARACTERS:
        raise TooLong
    tokens = tokens_of(text)
    phrases = Phrases(tokens, hand)
    reached: list[dict[_Partial, None]] = [{_Partial(): None}, *({} for _ in tokens)]
    for place in range(len(tokens)):
        partials = _worth_keeping(reached[place], language, hand)
        for phrase in phrases.at(place) if partials else ():
            for partial in partials:
                reached[phrase.end][partial.extended(phrase.cards, phrase.senses)] = None
    if not reached[-1]:
        stuck = max(place for place, partials in enumerate(reached) if partials)
        raise NotACard(tokens[stuck].word[:20])
    whole = _worth_keeping([each for each in reached[-1] if each.cards], language, hand)
    if not whole:
        raise NoCards
    likely: dict[tuple[Typed, ...], bool] = {}
    for each in whole:
        likely.setdefault(each.cards, each.is_as_likely(whole[0], language))
    return [Reading(*each) for each in likely.items()]


def _worth_keeping(partials: Iterable[_Partial], language: str, hand: Cards) -> list[_Partial]:
    """Those that the hand can make, and the likeliest of all, which a refusal will be about."""
    ranked = sorted(partials, key=lambda each: each.strangeness(language))
    kept = ranked[:1] + [each for each in ranked[1:] if among(each.cards, hand)]
    if len(kept) > MOST_READINGS and kept[MOST_READINGS].is_as_likely(kept[0], language):
        raise TooLong
    return kept[:MOST_READINGS]


def meant(
    candidates: Sequence[tuple[Move, bool]],
    check: Callable[[Move], object],
    identity: Callable[[Move], Hashable] = str,
) -> Move | None:
    """The one legal move among the likely candidates, or None if no candidate is legal.

    Raises `Ambiguous` if several are, or if only unlikely ones are.
    """
    likely: dict[Hashable, Move] = {}
    unlikely: dict[Hashable, Move] = {}
    for move, is_likely in candidates:
        try:
            check(move)
        except Illegal:
            continue
        (likely if is_likely else unlikely).setdefault(identity(move), move)
    if len(likely) > 1 or (unlikely and not likely):
        raise Ambiguous(tuple(map(str, (likely or unlikely).values())))
    return next(iter(likely.values()), None)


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
    """Whether `pick` would succeed. This runs for every reading at every keystroke."""
    if len(typed) > len(cards):
        return False
    wanted, held = bytes([each.rank for each in typed]), ranks_of(cards)
    named = [card_of(each.rank, each.suit) for each in typed if each.suit is not None]
    enough = all(wanted.count(rank) <= held.count(rank) for rank in wanted)
    return enough and len(set(named).intersection(cards)) == len(named)
