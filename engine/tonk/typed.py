"""Which move typed cards mean in Tonk. Suits may be left out where the hand makes them plain."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from engine.cards import Cards
from engine.errors import Illegal, Reason, Unreadable
from engine.tonk.moves import Discard, Hit, Move, Refused, Spread
from engine.tonk.view import View
from engine.typed import MOST_CHARACTERS, Reading, TooLong, among, meant, pick, readings

# `8 on 2`, `8 #2`, and a button's own `Hit 8♥ on 2 (5♥–7♥)`.
_NAMED_TARGET = re.compile(
    r"(?<=\S)\s*(?:#|\b(?:on|onto|to|til|på|paa|pa|na|u|на|у)"
    r"\s*(?:spread|oplæg|kombinaciju)?\s*#?)"
    r"\s*(?P<number>[0-9]{1,9})\s*(?:\([^()]*\)\s*)?$",
    re.IGNORECASE,
)
_LAST_NUMBER = re.compile(r"[\s,>→#](?P<number>[1-9][0-9]?)\s*$")
_FIRST_NUMBER = re.compile(r"^\s*(?:hit\s+)?#?(?P<number>[1-9][0-9]?)[\s,:]", re.IGNORECASE)

Candidates = list[tuple[Move, bool]]


class Mistyped(Reason):
    SEVERAL_DISCARDS = "a discard is one card"


def typed_discard(view: View, text: str, language: str) -> Move:
    found = _readings(view, text, language)
    single = [each for each in found if len(each.cards) == 1]
    if move := meant(_candidates(view, single, lambda cards: [Discard(*cards)]), view.check):
        return move
    plainest = next((each for each in single if each.likely), None)
    if plainest is None:
        raise Illegal(Mistyped.SEVERAL_DISCARDS)
    return Discard(*pick(plainest.cards, view.hand))


def typed_spread(view: View, text: str, language: str) -> Move:
    found = _readings(view, text, language)
    move = meant(_candidates(view, found, lambda cards: [Spread(cards)]), view.check)
    return move or Spread(_plainest(view, found))


def typed_hit(view: View, text: str, language: str, number: int | None = None) -> Move:
    """The spread's `number` may be given apart, or in the text, or not at all."""
    _require_drawn(view)
    if len(text) > MOST_CHARACTERS:
        raise TooLong
    (cards, target, _), *others = _ways_to_hit(text, number)
    found = readings(cards, language, view.hand)
    candidates = _hits(view, found, target)
    for other_cards, other_target, likely in others:
        with suppress(Unreadable):
            hits = _hits(view, readings(other_cards, language, view.hand), other_target)
            candidates += [(hit, likely and is_likely) for hit, is_likely in hits]
    move = meant(candidates, view.check)
    return move or Hit(1 if target is None else target, _plainest(view, found))


def without_target(text: str) -> tuple[str, int | None]:
    """The cards of a hit, and the spread if the text plainly names one."""
    named = _NAMED_TARGET.search(text)
    return (text[: named.start()], int(named["number"])) if named else (text, None)


def _ways_to_hit(text: str, number: int | None) -> Iterator[tuple[str, int | None, bool]]:
    """Each split of the text into cards and a spread's number, and whether it is likely."""
    cards, named = without_target(text)
    if number is not None:
        yield cards, number, True
        return
    first = _FIRST_NUMBER.search(text)
    if named is not None:
        yield cards, named, True
    elif first and "#" in first[0]:
        yield text[first.end() :], int(first["number"]), True
    yield text, None, True  # Even `3 to 2` may be two cards.
    if last := _LAST_NUMBER.search(text):
        yield text[: last.start()], int(last["number"]), True
    if first:
        yield text[first.end() :], int(first["number"]), "hit" in first[0].lower()


def _hits(view: View, found: Sequence[Reading], target: int | None) -> Candidates:
    numbers = range(1, len(view.spreads) + 1) if target is None else [target]
    return _candidates(view, found, lambda cards: [Hit(number, cards) for number in numbers])


def _candidates(
    view: View, found: Sequence[Reading], moves: Callable[[Cards], list[Move]]
) -> Candidates:
    return [
        (move, reading.likely)
        for reading in found
        for cards in combinations(view.hand, len(reading.cards))
        if among(reading.cards, cards)
        for move in moves(cards)
    ]


def _readings(view: View, text: str, language: str) -> list[Reading]:
    _require_drawn(view)
    return readings(text, language, view.hand)


def _require_drawn(view: View) -> None:
    if not view.drawn:
        raise Illegal(Refused.DRAW_FIRST)


def _plainest(view: View, found: Sequence[Reading]) -> Cards:
    """With no legal reading, the rules are given the likeliest, and say what is wrong with it."""
    return tuple(sorted(pick(found[0].cards, view.hand)))
