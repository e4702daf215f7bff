"""Who came where, and what that adds to the standings."""

from functools import reduce
from math import inf

from bot.tables.kinds import CountsFor
from bot.tables.view import PublicTable
from db.standings import PEOPLE
from db.values import Ending, Result, Verdict
from engine import match as scoring
from engine.match import Match


def places(table: PublicTable, match: Match, contested: bool) -> tuple[int, ...]:
    """Each seat's place, if there is a result. The gone and the away rank last."""
    abandoned = table.ending is Ending.ABANDONED and contested
    if not (abandoned or table.ending in (Ending.PLAYED_OUT, Ending.WIN_TAKEN)):
        return ()
    merits = [scoring.merit(table.game, total) for total in match.totals]
    absent = set(table.people) - set(table.present)
    for seat in table.people:
        if seat in absent:
            merits[seat] = -inf
        elif table.ending is Ending.WIN_TAKEN:
            merits[seat] = inf
    by_merit = scoring.places(merits)
    return tuple(len(merits) if seat in absent else by_merit[seat] for seat in range(len(merits)))


def verdict(table: PublicTable, match: Match, places: tuple[int, ...]) -> Verdict | None:
    """What a match with these places adds to the standings, if anything."""
    if not places or table.kind.counts_for is CountsFor.NO_BOARD:
        return None
    finished, alone = match.finished, table.kind.counts_for is CountsFor.COMPUTERS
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
        for number, (seat, place) in enumerate(zip(table.seats, places, strict=True))
        if seat.player
    )
    board = table.options.level if alone else PEOPLE
    return Verdict(board, rated=not table.hints_allowed, results=results)
