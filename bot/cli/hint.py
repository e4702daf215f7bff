"""`tunge hint`: the computer's move for each record's last position."""

from argparse import Namespace
from operator import add

from bot.cli.records import answer_each
from engine.computer import choose
from engine.errors import BadRecord
from engine.games import GAMES
from engine.record import Record, replay


def main(arguments: Namespace) -> int:
    return answer_each(arguments.file, lambda _, record: [_hint(record, arguments.level)])


def _hint(record: Record, level: str) -> str:
    totals = [0] * len(record.players)
    for last in replay(record):
        if last.deal.outcome:
            totals = list(map(add, totals, last.deal.outcome.scores))
    if last.deal.turn is None:
        place = f"deal {last.deal_number}, move {last.move_number + 1}"
        raise BadRecord(f"{place}: the deal is over, so there is no move to hint")
    view = last.deal.view(last.deal.turn)
    deciding = totals if last.deal_number == record.planned_deals else None
    return str(choose(GAMES[record.game], view, level, totals=deciding))
