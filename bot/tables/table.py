"""A table as an immutable value: what is stored, and the match replayed from its moves."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from bot.tables import results
from bot.tables.refusals import No, Refusal
from bot.tables.view import PublicTable, TableView
from db.values import Presence, Seat, StoredMove, Verdict
from engine.game import Deal, View
from engine.match import Match
from engine.shuffle import commitment

_commitment = lru_cache(maxsize=2048)(commitment)
_public_fields = attrgetter(*PublicTable.__struct_fields__)


class Table(PublicTable, frozen=True, kw_only=True):
    """A whole table, hidden cards included. Only `view` and `seen_by` let any of it out."""

    secret: bytes
    match: Match | None = None
    previous_deal: Deal | None = None
    unsaved: tuple[StoredMove, ...] = ()
    """The moves made since the last commit."""
    unsealed: bool = False
    """Whether it was read from the archive after its `closes_at`."""

    @property
    def sealed(self) -> bool:
        """Whether other people may yet play its decks."""
        return self.closes_at is not None and not self.unsealed

    def is_overdue(self, now: float) -> bool:
        return self.closes_at is not None and now >= self.closes_at

    @property
    def turn(self) -> int | None:
        return self.match.deal.turn if self.match and not self.ending else None

    def own_seat(self, user_id: int) -> int:
        """The seat of someone who is acting at this table."""
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal(No.NOT_SEATED)
        if self.seats[seat].presence is Presence.GONE:
            raise Refusal(No.LEFT, table_id=self.id)
        return seat

    def started_match(self) -> Match:
        if self.match is None:
            raise Refusal(No.NOT_STARTED)
        return self.match

    def seen_by(self, seat: int | None) -> View:
        """The deal as a seat or an onlooker sees it: all that hints and computers are given."""
        return self.started_match().deal.view(seat)

    def view(self, reader: int | None = None) -> TableView:
        """The table as a seat or an onlooker sees it: all that screens are given."""
        view = TableView(
            **dict(zip(PublicTable.__struct_fields__, _public_fields(self), strict=True)),
            reader=reader,
            commitment=_commitment(self.secret),
            revealed_secret=self.secret.hex() if self.ending and not self.sealed else None,
        )
        if self.match is None:
            return view
        cards = self.match.deal.view(reader)
        previous = None if reader is None or cards.has_moved() else self.previous_deal
        view = replace(
            view,
            cards=cards,
            last_deal=previous and previous.view(reader),
            outcomes=tuple([deal.outcome for deal in self.match.finished]),
            totals=self.match.totals,
        )
        return replace(view, places=self.places, verdict=self.verdict) if self.ending else view

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place; none unless the match has a result."""
        return results.places(self, self.match) if self.match else ()

    @property
    def verdict(self) -> Verdict | None:
        """What the match adds to the standings, if anything."""
        return results.verdict(self, self.match, self.places) if self.match else None

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seats: list[Seat] = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return self if seats[number] == self.seats[number] else replace(self, seats=tuple(seats))
