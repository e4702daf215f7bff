"""How long a recount takes, and what it does to the moves at other tables meanwhile.

python -m benchmarks.recount [--matches N]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable

from benchmarks.leaderboards import MATCHES_A_PLAYER, enrol, fill
from bot.tables.recount import Recount
from db import postgres
from tests.db.club import ELSEWHERE, HOME, Club, a_club
from tests.postgres import Cluster

MOVE_EVERY_SECONDS = 0.02
BASELINE_SECONDS = 10


async def moves_beside(club: Club, work: Awaitable[object], name: str) -> None:
    """Each move is timed from when it was due, so a stalled event loop counts against it."""
    people, waits = await club.people("Dan Eva", ELSEWHERE), []
    table = await club.start("tonk", people, ELSEWHERE)
    began, working = time.perf_counter(), asyncio.ensure_future(work)
    while not working.done():
        due = time.perf_counter() + MOVE_EVERY_SECONDS
        await asyncio.sleep(MOVE_EVERY_SECONDS)
        table = await (club.start("tonk", people, ELSEWHERE) if table.ending else club.move(table))
        waits.append(1000 * (time.perf_counter() - due))
    await working
    while not table.ending:
        table = await club.move(table)
    cuts = statistics.quantiles(waits, n=100, method="inclusive")
    print(
        f"  {name:<12}{time.perf_counter() - began:6.1f} s; {len(waits):,} moves: "
        f"median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, worst {max(waits):.1f} ms",
        flush=True,
    )


async def run(driver: str, location: str, total: int) -> None:
    async with a_club(location) as club:
        await fill(club, await enrol(club, total // MATCHES_A_PLAYER), total)
        print(f"{driver}, {total:,} matches")
        await moves_beside(club, asyncio.sleep(BASELINE_SECONDS), "Nothing else")
        await moves_beside(club, Recount(club.database, HOME, gently=True).run(), "A recount")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20_000, metavar="N")
    total = parser.parse_args().matches
    if total < 100:
        parser.error("--matches must be at least 100")
    postgres.PATIENCE_SECONDS = 3600  # Filling takes longer than any statement of the bot.
    with tempfile.TemporaryDirectory() as folder, Cluster() as cluster:
        asyncio.run(run("SQLite", f"{folder}/tunge.sqlite3", total))
        asyncio.run(run("PostgreSQL", cluster.new_database(), total))


if __name__ == "__main__":
    main()
