"""Every move that was acknowledged is in the record, and no click made two."""

from collections import defaultdict
from collections.abc import Iterator

from benchmarks.storm.ledger import Ledger
from engine.games import GAMES
from tests.loopback.interaction import Interaction
from tests.loopback.reading import Offer, offers

Place = tuple[int, int]
"""A table's id and a position's number."""


class Receipts:
    def __init__(self) -> None:
        self.acknowledged: dict[Place, tuple[str, str] | None] = {}
        """What the record held for that position once its click had been answered."""
        self._clicked: defaultdict[Place, set[str]] = defaultdict(set)
        self._waiting: list[tuple[Place, int, Interaction]] = []

    def clicked(self, offer: Offer, hand_id: int, click: Interaction) -> None:
        place = offer.table_id, offer.number
        self._clicked[place].add(offer.move)
        self._waiting.append((place, hand_id, click))

    def settle(self, ledger: Ledger) -> None:
        """Call it after each kill, before a move that was lost could be made again."""
        for place, hand_id, click in self._waiting:
            hand = click.messages.get(hand_id)
            moved_on = hand and not hand.deleted and all(o.number != place[1] for o in offers(hand))
            if moved_on and place not in self.acknowledged:
                self.acknowledged[place] = ledger.move(*place)
        self._waiting.clear()

    def faults(self, ledger: Ledger) -> Iterator[str]:
        for (table_id, number), then in self.acknowledged.items():
            now, table = ledger.move(table_id, number), ledger.table(table_id)
            closed_first = table and table.over and table.number == number
            if now != then or not (now or closed_first):
                yield f"table {table_id}, move {number}: {then} when acknowledged, now {now}"
        made = "SELECT match_id, number, move, game FROM moves JOIN matches ON id = match_id"
        for table_id, number, move, game in ledger.rows(f"{made} WHERE maker = 'person'"):
            clicked = self._clicked.get((table_id, number), ())
            if move not in (str(GAMES[game].read_move(each)) for each in clicked):
                yield f"table {table_id}, move {number}: nobody clicked {move}"
