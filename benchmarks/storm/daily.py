"""Everyone plays a day's deal once, with the same cards, and is scored by their moves."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.storm.ledger import Ledger
from bot.tables.table import Table
from db.values import Ending


def faults(tables: Sequence[Table], ledger: Ledger) -> Iterator[str]:
    daily = [table for table in tables if table.kind_name == "daily"]
    scores = dict(ledger.rows("SELECT match_id, scores FROM attempts"))
    decks: dict[object, object] = {}
    attempts: Counter[object] = Counter()
    for table in daily:
        day, cards = (table.server_id, table.game_name, table.closes_at), (table.secret, table.salt)
        if decks.setdefault(day, cards) != cards:
            yield f"table {table.id} has other cards than the rest of its day"
        attempts[day, table.seats[0].player.id] += 1
        if attempts[day, table.seats[0].player.id] > 1:
            yield f"table {table.id} is a second attempt"
        played = [deal.outcome.scores[0] for deal in table.started_match().finished]
        wanted = played if table.ending is Ending.PLAYED_OUT else None
        if (stored := json.loads(scores.get(table.id, '"no attempt"') or "null")) != wanted:
            yield f"table {table.id} is scored {stored}, and its moves give {wanted}"
