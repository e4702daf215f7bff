"""Every match finishes or closes, and each result is counted once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.storm.ledger import Ledger
from bot.tables.table import Table
from db.standings import ALL_TIME, EVERY_BOARD


def unfinished(tables: Sequence[Table]) -> Iterator[str]:
    return (f"table {table.id} is still open" for table in tables if not table.ending)


def miscounted(tables: Sequence[Table], ledger: Ledger) -> Iterator[str]:
    """The stored results and standings, against those that the replayed moves give."""
    places: Counter[object] = Counter()
    totals: Counter[object] = Counter()
    for table in tables:
        verdict = table.verdict
        for result in verdict.results if verdict else ():
            places[table.id, result.player_id, result.place] += 1
            figures = {"matches": 1, "wins": result.won, "score": sum(result.scores)}
            totals.update({(table.game_name, result.player_id, k): v for k, v in figures.items()})
    places.subtract(ledger.rows("SELECT match_id, player_id, place FROM results"))
    for column in ("matches", "wins", "score"):
        sql = f"SELECT game, player_id, {column} FROM standings WHERE board = ? AND period = ?"
        for game, player_id, figure in ledger.rows(sql, EVERY_BOARD, ALL_TIME):
            totals[game, player_id, column] -= figure
    for what, difference in (*places.items(), *totals.items()):
        if difference:
            yield f"{what} is counted {-difference:+} from what the moves give"
