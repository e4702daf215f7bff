"""The match record: one JSON object that holds a whole match."""

import json
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import Struct

from engine.cards import DECK, Cards, names, read_card, without, write_cards
from engine.errors import BadRecord, BadRules, Illegal, Unreadable
from engine.game import Deal, Game, Move
from engine.games import GAMES
from engine.house_rules import Rules, complete
from engine.shuffle import SECRET_BYTES, Shuffle, commitment
from engine.strict_json import MOST_DIGITS, load, reworded

FORMAT = 1
_SPELT_EXACTLY = ("format", "game", "rules", "players", "deals", "shuffle")


class RecordedDeal(Struct, frozen=True):
    """One deal of a record: the dealer's seat, the deck top first, and the moves in notation."""

    dealer: int
    deck: list[str]
    moves: list[str]


class Proof(Struct, frozen=True):
    """What a record holds of the shuffle, so that its decks can be checked."""

    commitment: str
    secret: str
    salt: str


class MatchEnd(Struct, frozen=True, omit_defaults=True):
    """How a match ended, which its moves alone cannot tell."""

    how: str
    """Such as `played_out`, `win_taken`, `abandoned` or `agreed`."""
    places: list[int | None] | None = None
    """Each seat's place, or None for a seat in no result. A match with no result has no list."""
    left: list[int] = []
    away: list[int] = []


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A whole match as it is written in JSON. Only `replay` checks it against the rules."""

    format: int
    game: str
    rules: dict[str, Any] = {}
    players: list[str]
    deals: list[RecordedDeal]
    shuffle: Proof | None = None
    planned_deals: int | None = None
    match_end: MatchEnd | None = None


class Step(Struct, frozen=True):
    """A position of a replay: after `move` by `seat`, or as dealt if there is none."""

    deal_number: int
    move_number: int
    seat: int | None
    move: Move | None
    deal: Deal


def read_record(text: str | bytes, *, first_line: int = 1) -> Record:
    """The record that the JSON holds, not yet replayed. Errors count lines from `first_line`."""
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        fields = load(text.removeprefix("\ufeff"), first_line)
        if isinstance(fields, dict):
            _check_fields(fields)
        return msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        raise BadRecord(reworded(str(error))) from None
    except UnicodeError as error:
        raise BadRecord(f"the text is not valid Unicode ({error})") from None


def write_record(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def assemble(
    game: Game,
    rules: Rules,
    players: Sequence[str],
    shuffle: Shuffle,
    moves: Sequence[Sequence[str]],
    *,
    planned_deals: int | None = None,
    match_end: MatchEnd | None = None,
) -> Record:
    """The record of a match, from its shuffle and each deal's moves."""
    first = shuffle.first_dealer(len(players))
    deals = [
        RecordedDeal((first + n) % len(players), names(shuffle.deck(n + 1)), list(played))
        for n, played in enumerate(moves)
    ]
    proof = Proof(commitment(shuffle.secret), shuffle.secret.hex(), shuffle.salt)
    unwritten = [rule.name for rule in game.house_rules if rule.written_only_if_on]
    return Record(
        format=FORMAT,
        game=game.name,
        rules={name: value for name, value in rules.items() if value or name not in unwritten},
        players=list(players),
        deals=deals,
        shuffle=proof,
        planned_deals=planned_deals,
        match_end=match_end,
    )


def replay(record: Record) -> Iterator[Step]:
    """Every position of the record, checking as it goes. Raises `BadRecord` at the first fault."""
    game, rules = _game_and_rules(record)
    _check_end(record)
    shuffle = _shuffle(record.shuffle) if record.shuffle else None
    players = len(record.players)
    dealer = shuffle.first_dealer(players) if shuffle else record.deals[0].dealer
    for number, recorded in enumerate(record.deals, 1):
        place = f"deal {number}"
        if recorded.dealer not in range(players):
            raise BadRecord(f"{place}: the dealer must be a seat from 0 to {players - 1}")
        if recorded.dealer != dealer:
            raise BadRecord(f"{place}: the dealer must be seat {dealer}, not {recorded.dealer}")
        deck = _deck(recorded.deck, place)
        if shuffle and deck != shuffle.deck(number):
            raise BadRecord(f"{place}: the deck is not the one that the shuffle gives")
        deal = game.deal(deck, dealer, players, rules)
        yield Step(number, 0, None, None, deal)
        for count, text in enumerate(recorded.moves, 1):
            try:
                seat, move = deal.turn, game.read_move(text)
                deal = deal.play(move)
            except (Unreadable, Illegal) as error:
                raise BadRecord(f"{place}, move {count} ({text[:60]!r}): {error}") from None
            yield Step(number, count, seat, move, deal)
        if deal.outcome is None and number < len(record.deals):
            raise BadRecord(f"{place}: it is unfinished, yet another deal follows")
        dealer = (dealer + 1) % players


def _check_fields(fields: dict[str, Any]) -> None:
    # The format comes first, since another format may have other fields.
    if type(number := fields.get("format")) is int and number != FORMAT:
        raise BadRecord(f"format {number} is unknown; this version reads format {FORMAT}")
    # Unknown fields are let be, but a misspelt one would silently drop the rules or the proof.
    unknown = {name.lower(): name for name in fields if name not in Record.__struct_fields__}
    for name in _SPELT_EXACTLY:
        if name in unknown:
            raise BadRecord(f"the field {unknown[name]!r} must be written {name!r}")
        if name not in fields and (close := get_close_matches(name, unknown, 1, cutoff=0.8)):
            raise BadRecord(f"unknown field {unknown[close[0]]!r}; is it meant for {name!r}?")


def _game_and_rules(record: Record) -> tuple[Game, Rules]:
    if record.game not in GAMES:
        raise BadRecord(f"unknown game {record.game[:40]!r}; there are {', '.join(GAMES)}")
    game = GAMES[record.game]
    try:
        rules = complete(game.house_rules, record.rules)
    except BadRules as error:
        raise BadRecord(str(error)) from None
    allowed = game.players(rules)
    if len(record.players) not in allowed:
        raise BadRecord(
            f"these rules seat {allowed[0]} to {allowed[-1]} players, not {len(record.players)}"
        )
    if not record.deals:
        raise BadRecord("a record has at least one deal")
    return game, rules


def _check_end(record: Record) -> None:
    players, end = len(record.players), record.match_end
    if record.planned_deals is not None and record.planned_deals < len(record.deals):
        raise BadRecord(f"planned_deals: it must be at least the {len(record.deals)} recorded")
    if end is None:
        return
    if any(seat not in range(players) for seat in end.left + end.away):
        raise BadRecord(f"match_end: whoever left or was away is a seat from 0 to {players - 1}")
    if end.places is not None and (
        len(end.places) != players or not set(end.places) <= {None, *range(1, players + 1)}
    ):
        raise BadRecord(f"match_end: each of the {players} seats has a place from 1 to {players}")


def _shuffle(proof: Proof) -> Shuffle:
    if len(proof.secret) != 2 * SECRET_BYTES or proof.secret.strip("0123456789abcdef"):
        raise BadRecord(f"shuffle: the secret must be {SECRET_BYTES} bytes in lower-case hex")
    if not (proof.salt.isascii() and proof.salt.isdigit() and len(proof.salt) <= MOST_DIGITS):
        raise BadRecord(f"shuffle: the salt must be a decimal number of up to {MOST_DIGITS} digits")
    secret = bytes.fromhex(proof.secret)
    if commitment(secret) != proof.commitment:
        raise BadRecord("shuffle: the commitment is not the SHA-256 of the secret")
    return Shuffle(secret, proof.salt)


def _deck(written: Sequence[str], place: str) -> Cards:
    if len(written) != len(DECK):
        raise BadRecord(f"{place}: the deck has {len(written)} cards, not {len(DECK)}")
    try:
        deck = tuple(map(read_card, written))
    except Unreadable as error:
        raise BadRecord(f"{place}, deck: {error}") from None
    if missing := without(DECK, deck):
        raise BadRecord(f"{place}: the deck repeats a card and lacks {write_cards(missing)}")
    return deck
