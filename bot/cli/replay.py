"""`tunge replay`: a match move by move, in words or as a trace for programs."""

import io
import json
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import chain

from bot.cli.records import answer_each
from bot.screens import text
from engine.cards import DECK, names, without
from engine.errors import BadRecord
from engine.game import Deal, Outcome
from engine.games import GAMES
from engine.match import merit, places
from engine.record import MatchEnd, Record, Step, replay

LONGEST_NAME = 40

_SHOWN = {str(card): text.card(card) for card in DECK}
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_JOINERS = "\u200c\u200d"
_ENDINGS = {
    "played_out": "The match was played out",
    "win_taken": "The last player at the table took the win",
    "abandoned": "The match was abandoned",
    "agreed": "The players agreed to end the match",
    "moderated": "A moderator ended the match",
    "channel_gone": "The table's channel was deleted",
    "time_up": "The time for the match ran out",
}


def main(arguments: Namespace) -> int:
    if arguments.trace:
        return answer_each(arguments.file, _trace, _traced_error)
    # Output sent to a file on Windows is in a code page that has no suits.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The story is told only once it is whole, so that a bad record gets nothing but its one line.
    return answer_each(arguments.file, lambda number, record: list(_story(number, record)))


def _trace(number: int, record: Record) -> Iterator[str]:
    for step in replay(record):
        deal = step.deal
        position = {
            "record": number,
            "turn": deal.turn,
            "hands": [names(hand) for hand in deal.hands],
            "stock": names(deal.stock),
            "pile": names(deal.pile),
            "legal": sorted(map(str, deal.legal())),
            "ending": deal.outcome and deal.outcome.ending,
            "scores": deal.outcome and deal.outcome.scores,
        }
        yield json.dumps(position | deal.layout())


def _traced_error(number: int, error: BadRecord) -> str:
    return json.dumps({"record": number, "error": str(error)})


def _story(number: int, record: Record) -> Iterator[str]:
    steps = replay(record)
    first = next(steps)
    players = _seat_names(record.players)
    yield f"Record {number}: {record.game.title()}, played by {', '.join(players)}"
    if rules := [f"{name}={json.dumps(value)}" for name, value in record.rules.items() if value]:
        yield f"House rules: {', '.join(rules)}"

    outcomes = []
    before = first.deal
    for step in chain([first], steps):
        if step.seat is None:
            dealer = players[record.deals[step.deal_number - 1].dealer]
            yield from ("", f"Deal {step.deal_number}, dealt by {dealer}")
            yield from _beside(players, [text.cards(hand) for hand in step.deal.hands])
            if step.deal.pile:
                yield f"  Turned up: {text.cards(step.deal.pile)}"
        else:
            yield f"{step.move_number:5}. {players[step.seat]}: {_move(step, before, players)}"
        before = step.deal
        if before.outcome:
            outcomes.append(before.outcome)
            yield from _ending(before, before.outcome, players)
    if before.turn is not None:
        yield f"  The deal is unfinished, with {players[before.turn]} to move."
    yield from _totals(record, outcomes, players)
    if record.shuffle:
        yield f"Shuffle checked: every deck follows from commitment {record.shuffle.commitment}"
        yield f"and salt {record.shuffle.salt}. Compare both with the table's Rules, under Shuffle."
    else:
        yield "Shuffle not checked: the record holds no proof of it."
    yield ""


def _move(step: Step, before: Deal, players: Sequence[str]) -> str:
    words = " ".join(_SHOWN.get(word, word) for word in str(step.move).split())
    for player, old, new in zip(players, before.hands, step.deal.hands, strict=True):
        if gained := without(new, old):
            words += f"  ({player} gets {text.cards(gained)})"
    return words


def _ending(deal: Deal, outcome: Outcome, players: Sequence[str]) -> Iterator[str]:
    winners = " and ".join(players[seat] for seat in outcome.winners) or "nobody"
    yield f"  Ending: {outcome.ending}. Won by {winners}. Scores and cards left:"
    left = zip(outcome.scores, deal.hands, strict=True)
    yield from _beside(players, [f"{score:4}  {text.cards(hand)}" for score, hand in left])


def _totals(record: Record, outcomes: Sequence[Outcome], players: Sequence[str]) -> Iterator[str]:
    yield ""
    end = record.match_end
    if end:
        how = _ENDINGS.get(end.how, f"The match ended ({end.how[:LONGEST_NAME]!a})")
        yield f"{how}." if end.places else f"{how}, with no result."
    if outcomes or end:
        totals = [sum(each.scores[seat] for each in outcomes) for seat in range(len(players))]
        if end is None:
            end = MatchEnd("", list(places([merit(GAMES[record.game], each) for each in totals])))
        yield f"Totals after deal {len(outcomes)}" if outcomes else "No deal was finished"
        facts = [f"{total:4}  {_standing(end, seat)}" for seat, total in enumerate(totals)]
        yield from _beside(players, facts)


def _standing(end: MatchEnd, seat: int) -> str:
    place = end.places and end.places[seat]
    facts = [place and f"place {place}", seat in end.left and "left", seat in end.away and "away"]
    return ", ".join(fact for fact in facts if isinstance(fact, str))


def _beside(players: Sequence[str], facts: Sequence[str]) -> Iterator[str]:
    width = max(map(len, players))
    for player, fact in zip(players, facts, strict=True):
        yield f"    {player:{width}}  {fact}".rstrip()


def _seat_names(players: Sequence[str]) -> list[str]:
    """Names that a terminal cannot take for commands, with the seat where two look alike."""
    short = [unicodedata.normalize("NFC", text.shortened(name, LONGEST_NAME)) for name in players]
    shown = ["".join(map(_harmless, name)) for name in short]
    return [
        name if name.strip() and shown.count(name) == 1 else f"{name} (seat {seat})".lstrip()
        for seat, name in enumerate(shown)
    ]


def _harmless(letter: str) -> str:
    unprintable = unicodedata.category(letter) in _UNPRINTABLE and letter not in _JOINERS
    return ascii(letter)[1:-1] if unprintable else letter
