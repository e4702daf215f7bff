"""Who came where, and what that adds to the standings."""

from functools import reduce
from math import inf

from bot.tables.kinds import CountsFor
from bot.tables.view import PublicTable
from db.standings import PEOPLE
from db.values import Ending, Participation, Result, Verdict
from engine import match as scoring
from engine.match import Match


def places(table: PublicTable, match: Match) -> tuple[int, ...]:
    """Each seat's place, if there is a result. The gone and the away rank last."""
    abandoned = table.ending is Ending.ABANDONED and table.moved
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


def part(table: PublicTable, seat: int, places: tuple[int, ...]) -> Participation:
    """A person's part in the result of a match that has just closed."""
    if seat in table.moved:
        counts = places and _enough(table, len(table.moved))
        return Participation.COUNTED if counts else Participation.NONE
    blameless = seat in table.present or table.ending in (Ending.MODERATED, Ending.CHANNEL_GONE)
    return Participation.NONE if blameless else Participation.WALKED_OUT


def verdict(table: PublicTable, match: Match, places: tuple[int, ...]) -> Verdict | None:
    """What a match with these places adds to the standings, if anything."""
    counted = [seat for seat in table.people if table.seats[seat].part is Participation.COUNTED]
    if not (places and _enough(table, len(counted))):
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
        if seat.player and number in counted
    )
    board = table.options.level if alone else PEOPLE
    return Verdict(board, rated=not table.hints_allowed, results=results)


def _enough(table: PublicTable, people: int) -> bool:
    """Whether a result with so many people in it can go on the table's board."""
    fewest = {CountsFor.PEOPLE: 2, CountsFor.COMPUTERS: 1}
    return people >= fewest.get(table.kind.counts_for, inf)
