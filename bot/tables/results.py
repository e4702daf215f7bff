"""Who came where, and what that adds to the standings."""

from functools import reduce
from math import inf

from bot.tables.table import Table
from db.standings import PEOPLE
from db.values import Ending, Result, Verdict
from engine import match


def is_scored(table: Table) -> bool:
    if table.ending is Ending.ABANDONED:
        return table.contested
    return table.ending in (Ending.PLAYED_OUT, Ending.WIN_TAKEN)


def places(table: Table) -> tuple[int, ...]:
    """Each seat's place. Whoever is gone or away ranks last, whatever their total."""
    merits = [match.merit(table.game, total) for total in table.started_match().totals]
    absent = set(table.people) - set(table.present)
    for seat in table.people:
        if seat in absent:
            merits[seat] = -inf
        elif table.ending is Ending.WIN_TAKEN:
            merits[seat] = inf
    by_merit = match.places(merits)
    return tuple(len(merits) if seat in absent else by_merit[seat] for seat in range(len(merits)))


def verdict(table: Table) -> Verdict | None:
    if not is_scored(table):
        return None
    finished, alone = table.started_match().finished, len(table.people) == 1
    results = tuple(
        Result(
            player_id=seat.player.id,
            place=place,
            won=place == 1 and not (alone and seat.hints),
            scores=tuple(deal.outcome.scores[number] for deal in finished),
            feats={
                name: reduce(combine, (deal.feats[number][name] for deal in finished), 0)
                for name, combine in table.game.feats.items()
            },
        )
        for number, (seat, place) in enumerate(zip(table.seats, places(table), strict=True))
        if seat.player
    )
    board = table.options.level if alone else PEOPLE
    return Verdict(board, rated=not table.hints_allowed, results=results)
