"""How pages, and the end of a match, fare in a server with a long past.

python -m benchmarks.leaderboards [--matches N ...]
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, islice

import asyncpg

from bot.screens import history as history_screens
from bot.screens.leaderboard import leaderboard_screen
from bot.screens.stats import stats_screen
from bot.tables import summaries
from db import history, leaderboards, players, postgres, standings
from db.connect import is_postgres
from db.leaderboards import Board, Order
from db.values import Player
from tests.db.club import DAY, ELSEWHERE, HOME, Club, a_club
from tests.postgres import Cluster, programs

GAME, DEALS, SEATS = "tonk", 7, 3  # Tonk has all four orders, and the longer matches.
MATCHES_A_PLAYER = 10
PATTERNS = 20
PAGE_RUNS, FINISH_RUNS = 21, 100

_PAST = "CREATE TEMP TABLE past (id BIGINT PRIMARY KEY, pattern BIGINT, at FLOAT, month TEXT)"
_SEAT = f"""
    INSERT INTO seats (
        match_id, seat, player_id, presence, misses, hints, ready, wants_end, game, ordinal
    )
    VALUES (?, ?, ?, 'present', 0, 0, 0, 0, '{GAME}', ?)
"""
_MATCHES = f"""
    INSERT INTO matches (
        id, server_id, channel_id, game, secret, opened_at, options, language, salt, dealt,
        revision, deadline, host_deadline, stage, ending, ended_at, ordinal
    )
    SELECT past.id, {HOME}, channel_id, game, secret, at, options, language, salt, dealt, revision,
        deadline, host_deadline, stage, ending, at, past.id + 1
    FROM past JOIN matches ON matches.id = pattern ORDER BY 1
"""
# The totals are the sums of the results. The ratings are made up from the wins.
_THE_REST = f"""
    UPDATE servers SET matches_ended = (SELECT COUNT(*) FROM past) WHERE id = {HOME};

    INSERT INTO moves
    SELECT id, number, deal, seat, move, maker FROM past JOIN moves ON match_id = pattern
    ORDER BY 1, 2;

    INSERT INTO summaries (match_id, summary)
    SELECT id, summary FROM past JOIN summaries ON match_id = pattern ORDER BY 1;

    INSERT INTO results (
        match_id, player_id, game, ordinal, place, won, total, rating_before, rating_after, rated
    )
    SELECT id, own.player_id, own.game, own.ordinal, place, won, total,
        rating_before, rating_after, rated
    FROM past JOIN seats AS own ON own.match_id = id
    JOIN seats AS model ON model.match_id = pattern AND model.seat = own.seat
    JOIN results ON results.match_id = pattern AND results.player_id = model.player_id
    ORDER BY 1;

    INSERT INTO standings
    SELECT {HOME}, game, board, COALESCE(period, month), player_id, COUNT(*), SUM(won), SUM(dealt),
        SUM(total), MAX(total), 0, MAX(won), COUNT(*), 15 + 30 * AVG(won), 4,
        '{{"knocks_won":0,"knocks_caught":0}}'
    FROM past JOIN results ON match_id = past.id
    JOIN (SELECT id, dealt FROM matches) AS m USING (id)
    CROSS JOIN (
        SELECT 'people' AS board, 'all' AS period
        UNION SELECT 'people', NULL UNION SELECT '*', 'all'
    ) AS boards
    GROUP BY 2, 3, 4, 5 ORDER BY MAX(ordinal)
"""


async def enrol(club: Club, number: int) -> list[Player]:
    async with club.database.transaction() as session:
        return [
            await players.enrol(session, HOME, n, f"Player {n}", n) for n in range(1, number + 1)
        ]


def parties(people: list[Player]) -> Iterator[list[Player]]:
    """Everyone plays in turn. The first two people also meet in every tenth match."""
    rng = random.Random(1)
    for number in count():
        seated = dict.fromkeys([*people[: 0 if number % 10 else 2], people[number % len(people)]])
        while len(seated) < SEATS:
            seated[rng.choice(people)] = None
        yield rng.sample(list(seated), SEATS)


async def fill(club: Club, people: list[Player], total: int) -> None:
    """A year of matches. A few are played, and the rest repeat their moves with other people.

    The busiest player's matches have the usual number of deals. The others have one, to save time.
    """
    models = await club.people("Ana Bo Cira", ELSEWHERE)
    patterns = [
        await club.play(GAME, models, ELSEWHERE, deals=1 if number % 10 else DEALS)
        for number in range(PATTERNS)
    ]
    times = [club.now - 365 * DAY * (1 - id / total) for id in range(total)]
    past = [
        (id, patterns[id % PATTERNS].id, t, standings.month_of(t)) for id, t in enumerate(times)
    ]
    seats = [
        (id, seat, player.id, id + 1)
        for id, party in enumerate(islice(parties(people), total))
        for seat, player in enumerate(party)
    ]
    async with club.database.transaction() as session:
        if is_postgres(club.location):
            await session.run("SET LOCAL session_replication_role = replica")  # Skips key checks.
        await session.run(_PAST)
        await session.run_many("INSERT INTO past VALUES (?, ?, ?, ?)", past)
        await session.run(_MATCHES)
        await session.run_many(_SEAT, seats)
        for statement in _THE_REST.split(";"):
            await session.run(statement)
    if is_postgres(club.location):
        # As PostgreSQL would have done by itself in the course of the year.
        connection = await asyncpg.connect(club.location)
        for chore in ("VACUUM ANALYZE", "CHECKPOINT"):
            await connection.execute(chore)
        await connection.close()


async def board_page(club: Club, order: Order, number: int, caller: Player) -> None:
    board = Board(HOME, GAME, standings.PEOPLE, order=order)
    page = await club.ask(leaderboards.page, board, number, caller.user_id)
    leaderboard_screen(board, board.period, page)


async def stats_page(club: Club, player: Player, caller: Player) -> None:
    stats_screen(GAME, player.name, await club.stats(player, GAME, caller))


async def history_page(club: Club, player_id: int | None, skip: int) -> None:
    ids = await club.ask(history.past_matches, HOME, GAME, player_id, skip, history_screens.PAGE)
    found = await club.ask(summaries.listed, ids)
    assert found and all(each.totals for each in found)
    history_screens.history_screen(GAME, history_screens.Listing(player_id or 0), found, True)


def pages(club: Club, people: list[Player], total: int) -> dict[str, Callable[[], Awaitable[None]]]:
    busiest, rival, ordinary = people[0], people[1], people[-1]
    last = len(people) // leaderboards.PAGE - 1
    return {
        **{
            f"Leaderboard by {order}, {name} page": partial(board_page, club, order, n, ordinary)
            for order in Order
            for name, n in {"first": 0, "middle": last // 2, "last": last}.items()
        },
        "Stats, ordinary player": partial(stats_page, club, ordinary, busiest),
        "Stats, busiest player": partial(stats_page, club, busiest, rival),
        "History, first page": partial(history_page, club, None, 0),
        "History, last page": partial(history_page, club, None, total - 10),
        "History, ordinary player": partial(history_page, club, ordinary.id, 0),
        "History, busiest player, first page": partial(history_page, club, busiest.id, 0),
        "History, busiest player, late page": partial(history_page, club, busiest.id, total // 11),
    }


async def milliseconds(work: Callable[[], Awaitable[object]]) -> float:
    began = time.perf_counter()
    await work()
    return 1000 * (time.perf_counter() - began)


async def finishing(clubs: dict[str, tuple[Club, list[Player]]]) -> dict[str, list[float]]:
    """The last move with its results and ratings, committed. The databases take turns."""
    rng = random.Random(2)
    times: dict[str, list[float]] = {name: [] for name in clubs}
    for _ in range(FINISH_RUNS):
        for name, (club, people) in clubs.items():
            table = await club.start(GAME, rng.sample(people, SEATS))
            table = await club.to_the_last_move(table)
            times[name].append(await milliseconds(partial(club.move, table)))
    return times


async def measure(full: Club, empty: Club, people: list[Player], total: int) -> None:
    times = defaultdict(list)
    # The pages take turns, so that a busy moment of the machine falls on all alike.
    for name, page in [*pages(full, people, total).items()] * PAGE_RUNS:
        times[name].append(await milliseconds(page))
    times |= await finishing(
        {
            "Finishing a match": (full, people),
            "Finishing a match, empty database": (empty, await enrol(empty, SEATS)),
        }
    )
    for name, runs in times.items():
        print(f"  {name:<40}{min(runs):7.1f}{statistics.median(runs):7.1f}", flush=True)


async def run(driver: str, new_database: Callable[[], str], total: int) -> None:
    async with a_club(new_database()) as full, a_club(new_database()) as empty:
        people = await enrol(full, total // MATCHES_A_PLAYER)
        await fill(full, people, total)
        print(f"{driver}, {total:,} matches, {len(people):,} players: best and median, in ms")
        await measure(full, empty, people, total)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[10_000, 100_000], metavar="N")
    sizes = parser.parse_args().matches
    if min(sizes) < 100:
        parser.error("--matches must be at least 100")
    with ExitStack() as resources:
        folder, numbers = resources.enter_context(tempfile.TemporaryDirectory()), count()
        drivers: dict[str, Callable[[], str]] = {"SQLite": lambda: f"{folder}/{next(numbers)}.db"}
        if programs():
            postgres.PATIENCE_SECONDS = 3600  # Filling takes longer than any statement of the bot.
            drivers["PostgreSQL"] = resources.enter_context(Cluster()).new_database
        else:
            print("PostgreSQL is not installed, so only SQLite is measured.")
        for total in sizes:
            for driver, new_database in drivers.items():
                asyncio.run(run(driver, new_database, total))


if __name__ == "__main__":
    main()
