"""Totals worked out afresh: without void matches, after a fresh start, and beside live play."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest
from msgspec.structs import replace

from bot.tables import recount
from bot.tables.recount import Recount
from db import matches, moderation, standings
from tests.db.club import DAY, ELSEWHERE, HOME, contents

EVENINGS = ["Ana Bo", "Bo Cira", "Ana Bo Cira", "Cira Ana", "Ana Bo"]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(recount, "READ_AT_ONCE", 2)
    monkeypatch.setattr(recount, "WRITTEN_AT_ONCE", 2)


async def played(club, game="tonk"):
    tables = []
    for names in EVENINGS:
        club.now += 10 * DAY
        tables.append(await club.play(game, await club.people(names)))
    return tables


async def figures(club, server):
    """All that a server's boards and stats show, with people by name."""
    boards = await club.sql(
        "SELECT name, game, board, period, matches, wins, deals, score, best, streak, "
        "longest_streak, rated, mu, sigma, feats FROM standings "
        "JOIN players ON players.id = player_id WHERE players.server_id = ? ORDER BY 1, 2, 3, 4",
        server,
    )
    ana, bo = await club.people("Ana Bo", server)
    return boards, [await club.stats(ana, game, bo, server) for game in ("tonk", "tunge")]


async def as_if_only(club, tables):
    """The figures of a server in which only these matches were credited, as they ended."""
    for table in tables:
        people = await club.people(" ".join(seat.player.name for seat in table.seats), ELSEWHERE)
        twin = club.table(table.game_name, people, ELSEWHERE)
        twin = replace(table, id=twin.id, server_id=ELSEWHERE, seats=twin.seats)
        async with club.database.transaction() as session:
            await matches.insert(session, twin, twin.secret)
            ordinal = await matches.number_ended(session, twin)
            await standings.credit(session, twin, ordinal, twin.verdict)
    return await figures(club, ELSEWHERE)


class Interrupted:
    """The club's database, which calls `meanwhile` before each of a recount's writes."""

    def __init__(self, club, meanwhile):
        self.reading, self._club, self._meanwhile = club.database.reading, club, meanwhile
        self.writes = 0

    @asynccontextmanager
    async def transaction(self):
        self.writes += 1
        await self._meanwhile(self.writes)
        async with self._club.database.transaction() as session:
            yield session


async def test_a_void_match_counts_as_if_never_played_until_it_is_counted_again(club, game):
    tables = await played(club, game)
    before = await contents(club.database)
    await club.do(moderation.set_void, tables[0].id, True)
    await Recount(club.database, HOME).run()
    without = await figures(club, HOME)
    after = await contents(club.database)
    assert all(len(after[table]) == len(before[table]) for table in ("matches", "moves", "results"))

    await club.do(moderation.set_void, tables[0].id, False)
    await Recount(club.database, HOME).run()
    assert await contents(club.database) == before
    assert await as_if_only(club, tables[1:]) == without != await figures(club, HOME)


async def test_after_a_fresh_start_only_later_matches_count_and_each_start_can_be_undone(club):
    await played(club, "tunge")
    await club.do(moderation.start_afresh, HOME, club.now)
    later = await played(club)
    for _ in range(2):
        await club.do(moderation.start_afresh, HOME, club.now)
    await Recount(club.database, HOME).run()
    assert await club.sql("SELECT * FROM standings") == []

    await club.do(moderation.undo_fresh_start, HOME, 2 * len(EVENINGS))
    await Recount(club.database, HOME).run()
    assert await figures(club, HOME) == await as_if_only(club, later)


async def test_lost_results_come_back_even_for_a_void_match(club):
    await club.do(moderation.set_void, (await played(club))[1].id, True)
    await Recount(club.database, HOME).run()
    right = await contents(club.database)
    await club.sql("DELETE FROM results")
    await Recount(club.database, HOME).run()
    assert await contents(club.database) == right


@pytest.mark.parametrize("first", [1, 3, 5])
async def test_matches_that_end_between_a_recounts_writes_are_counted_once(club, first):
    async def a_match_ends(write):
        if first <= write < first + 3:
            names = ["Ana Dan", "Bo Ana", "Dan Cira"][write - first]
            tables.append(await club.play("tonk", await club.people(names)))

    tables = await played(club)
    await club.do(moderation.set_void, tables[0].id, True)
    await Recount(Interrupted(club, a_match_ends), HOME).run()
    assert len(tables) == len(EVENINGS) + 3
    assert await figures(club, HOME) == await as_if_only(club, tables[1:])


async def test_matches_that_end_at_the_same_time_as_a_recount_are_counted_once(club):
    tables = await played(club)
    people = await club.people("Ana Bo")
    ending = [await club.to_the_last_move(await club.start("tonk", people)) for _ in range(6)]
    await club.do(moderation.set_void, tables[0].id, True)

    async def end_them():
        tables.extend([await club.move(table) for table in ending])

    await asyncio.gather(Recount(club.database, HOME, gently=True).run(), end_them())
    assert await figures(club, HOME) == await as_if_only(club, tables[1:])


async def test_a_recount_that_is_killed_at_any_write_is_put_right_by_the_next(club):
    async def killed(last, write):
        if write == last:
            raise InterruptedError

    tables, outcomes = await played(club), []
    for last in range(1, 6):
        await club.do(moderation.set_void, tables[0].id, False)
        await Recount(club.database, HOME).run()
        await club.do(moderation.set_void, tables[0].id, True)
        with pytest.raises(InterruptedError):
            await Recount(Interrupted(club, partial(killed, last)), HOME).run()
        await Recount(club.database, HOME).run()
        outcomes.append(await figures(club, HOME))
    assert outcomes == [await as_if_only(club, tables[1:])] * 5
