"""`tunge hint`: the computer's move for each record's last position."""

from argparse import Namespace
from collections import deque

from bot.cli.records import answer_each
from engine.computer import choose
from engine.errors import BadRecord
from engine.games import GAMES
from engine.record import Record, replay


def main(arguments: Namespace) -> int:
    return answer_each(
        arguments.file, lambda _, record: [_hint(record, arguments.level, arguments.seed)]
    )


def _hint(record: Record, level: str, seed: int) -> str:
    (last,) = deque(replay(record), maxlen=1)
    if last.deal.turn is None:
        place = f"deal {last.deal_number}, move {last.move_number + 1}"
        raise BadRecord(f"{place}: the deal is over, so there is no move to hint")
    return str(choose(GAMES[record.game], last.deal.view(last.deal.turn), level, seed))
