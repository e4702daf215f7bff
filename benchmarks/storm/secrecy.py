"""No hidden card reaches anyone else, and nobody hears of a move before it is stored.

What each person may know is worked out from the positions themselves, not from the bot's views.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import permutations
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.storm.ledger import Ledger
from bot.pictures import Hand, Hands, Picture
from bot.screens.games import SCREENS
from bot.tables.archive import PastMatch, Replayed
from engine.cards import DECK, Cards
from tests.loopback.message import Message
from tests.loopback.places import TOKEN
from tests.loopback.reading import offers, table_of

PICTURES_REDRAWN = 5000

_CARD = re.compile(r"(10|[A2-9JQK])([♣♦♥♠])|\b([A2-9TJQK][CDHS])\b")
_SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
_DEAL = re.compile(r"deal (\d+)/", re.IGNORECASE)
_LONG_HEX = re.compile(r"[0-9a-f]{64}")
_TOKEN = re.compile(rf"{re.escape(TOKEN)}|aW50ZXJhY3Rpb246")


class Sighting(NamedTuple):
    """One version of a message, with how far its table had come when it arrived."""

    viewer_id: int | None
    stored: int
    over: bool
    offered: int
    deal: int | None
    cards: frozenset[str]
    pictures: dict[str, bytes]
    long_numbers: list[str]


class Knowledge(NamedTuple):
    """What one seat, or an onlooker, may have seen of a match."""

    cards: dict[tuple[int, str], int]
    """By deal and card, the first position at which they saw it."""
    pictures: dict[str, tuple[int, Picture]]


def cards_named(text: str) -> frozenset[str]:
    return frozenset(
        notation or rank.replace("10", "T") + _SUITS[suit]
        for rank, suit, notation in _CARD.findall(text)
    )


class Secrecy:
    def __init__(self, ledger: Ledger) -> None:
        self.sightings: defaultdict[int | None, list[Sighting]] = defaultdict(list)
        self._ledger = ledger

    def saw(self, message: Message) -> None:
        if message.deleted or message.loading:
            return
        # The layout holds the text, the alt text, the labels and the ids.
        everything, table_id = message.layout.decode(), table_of(message)
        table = self._ledger.table(table_id) if table_id else None
        deal = _DEAL.search(everything)
        self.sightings[table_id].append(
            Sighting(
                viewer_id=message.viewer_id,
                stored=table.number if table else 0,
                over=bool(table and table.over),
                offered=max((offer.number for offer in offers(message)), default=0),
                deal=int(deal[1]) if deal else None,
                cards=cards_named(everything),
                pictures={name: sha256(png).digest() for name, png in message.files.items()},
                long_numbers=_LONG_HEX.findall(everything),
            )
        )

    def faults(self, matches: Sequence[PastMatch], log: str) -> Iterator[str]:
        secrets = {past.table.secret.hex() for past in matches}
        for line in log.splitlines():
            if cards_named(line) or _TOKEN.search(line) or secrets & {*_LONG_HEX.findall(line)}:
                yield f"the log holds a card or a secret: {line}"
        by_id = {past.table.id: past for past in matches}
        drawn: dict[bytes, Picture] = {}
        for table_id, sightings in self.sightings.items():
            for fault in _at_a_table(by_id.get(table_id or 0), sightings, secrets, drawn):
                yield f"table {table_id}: {fault}"
        for digest, picture in list(drawn.items())[:: 1 + len(drawn) // PICTURES_REDRAWN]:
            if sha256(picture.png()).digest() != digest:
                yield f"{picture.filename} is not the picture that its name says"


def _at_a_table(
    past: PastMatch | None,
    sightings: list[Sighting],
    secrets: set[str],
    drawn: dict[bytes, Picture],
) -> Iterator[str]:
    positions = past.positions() if past else []
    known: dict[int | None, Knowledge] = {}
    for seen in sightings:
        seat = past.table.seat_of(seen.viewer_id) if past and seen.viewer_id else None
        if seat not in known:
            known[seat] = _knowledge(positions, seat)
        cards, pictures = known[seat]
        who, later = f"seat {seat} at position {seen.stored}", seen.stored + 1
        deal = seen.deal or (positions[seen.stored - 1].match.dealt if seen.stored else 0)
        if hidden := [card for card in seen.cards if cards.get((deal, card), later) >= later]:
            yield f"{who} was shown {hidden}"
        for name, digest in seen.pictures.items():
            if name in pictures and pictures[name][0] < later:
                drawn[digest] = pictures[name][1]
            else:
                yield f"{who} was shown a picture that is not theirs to see"
        if (not seen.over or (past and past.table.closes_at)) and secrets.intersection(
            seen.long_numbers
        ):
            yield f"{who} was shown a secret"
        if seen.offered > seen.stored:
            yield f"{who} was shown position {seen.offered} before it was stored"


def _knowledge(positions: Sequence[Replayed], seat: int | None) -> Knowledge:
    known = Knowledge({}, {})
    for number, position in enumerate(positions, 1):
        deal, words = position.match.deal, SCREENS[position.match.game.name]
        hand = () if seat is None else deal.hands[seat]
        face_up = [*hand, *deal.pile, *(sum(deal.hands, ()) if deal.outcome else ())]
        laid = cards_named(position.made.move) if position.made else ()
        for card in (*map(str, face_up), *laid):
            known.cards.setdefault((position.match.dealt, card), number)
        if deal.outcome:
            pictures: list[Picture] = [Hands(h, compact=True) for h in permutations(deal.hands)]
        else:
            # Drawn from a position in which every hidden card is another.
            hands = [h if n == seat else _others(h) for n, h in enumerate(deal.hands)]
            view = replace(deal, hands=tuple(hands), stock=_others(deal.stock)).view(seat)
            pictures = [words.board(view).picture]
            pictures += [] if seat is None else [Hand(*words.grouped(hand), words.news(view)[0])]
        for picture in pictures:
            known.pictures.setdefault(picture.filename, (number, picture))
    return known


def _others(cards: Cards) -> Cards:
    return tuple(DECK[DECK.index(card) - 1] for card in cards)
