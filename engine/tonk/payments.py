"""Who pays whom at the end of a deal."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.game import Outcome
from engine.house_rules import Rules

INSTANT_COUNTS = (49, 50)
LOW_HAND = 15


class Payment(Struct, frozen=True):
    payer: int
    payee: int
    points: int


class Settlement(Struct, frozen=True):
    """How a deal ended, who won it, and the payments that make its scores."""

    ending: str
    winners: tuple[int, ...]
    payments: tuple[Payment, ...]

    def outcome(self, players: int) -> Outcome:
        scores = [0] * players
        for payment in self.payments:
            scores[payment.payer] -= payment.points
            scores[payment.payee] += payment.points
        return Outcome(self.ending, tuple(scores), self.winners)


def all_pay(ending: str, winner: int, players: int, points: int = 1) -> Settlement:
    payments = (Payment(seat, winner, points) for seat in range(players) if seat != winner)
    return Settlement(ending, (winner,), tuple(payments))


def showdown(counts: Sequence[int], seats: Iterable[int]) -> Settlement:
    seats = tuple(seats)
    lowest = min(counts[seat] for seat in seats)
    winners = tuple(seat for seat in seats if counts[seat] == lowest)
    losers = [seat for seat in seats if seat not in winners]
    payments = (Payment(loser, winner, 1) for loser in losers for winner in winners)
    return Settlement("showdown", winners, tuple(payments))


def knock(counts: Sequence[int], knocker: int) -> Settlement:
    others = [seat for seat in range(len(counts)) if seat != knocker]
    catchers = [seat for seat in others if counts[seat] <= counts[knocker]]
    if not catchers:
        return all_pay("knock", knocker, len(counts))
    rest = showdown(counts, others)
    fines = tuple(Payment(knocker, catcher, 2) for catcher in catchers)
    return Settlement("caught", rest.winners, fines + rest.payments)


def instant(counts: Sequence[int], rules: Rules) -> Settlement | None:
    """How the deal ends as dealt, if a house rule lets one of these counts win at once."""
    lucky = [
        seat
        for seat, count in enumerate(counts)
        if (rules["instant_win"] and count in INSTANT_COUNTS)
        or (rules["low_hand_wins"] and count <= LOW_HAND)
    ]
    if len(lucky) == 1:
        return all_pay("instant", lucky[0], len(counts), 2)
    return Settlement("instant", (), ()) if lucky else None
