"""Tables that are opened with nobody clicking, and what commits with a table's end."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.tables.kinds import OPEN, PRACTICE
from bot.tables.lobby import default_options
from bot.tables.spec import TableSpec
from db import jobs, players
from db.database import StorageError
from db.jobs import Job
from db.values import Preferences, Seat, ServerSettings
from engine.games import GAMES
from tests.db.club import HOME, contents


def spec(game, people, **changes):
    options = replace(default_options(GAMES[game], ServerSettings()), deals=1)
    return TableSpec(
        **{"kind": OPEN, "game_name": game, "server_id": HOME, "channel_id": 1, "language": "en"},
        options=options,
        seats=tuple(map(Seat, people)),
        **changes,
    )


async def test_a_table_with_a_salt_is_dealt_as_it_opens_and_outlasts_a_restart(club, game):
    table = await club.tables.open(spec(game, await club.people("Ana Bo"), salt="1"))
    assert table.turn is not None
    assert list(await club.another_bot()) == [table]


async def test_tables_opened_in_one_transaction_exist_together_or_not_at_all(club, game):
    people = await club.people("Ana Bo Cira Dan")
    specs = [spec(game, pair, salt="1") for pair in (people[:2], people[2:])]
    with pytest.raises(StorageError):
        async with club.tables.opening(1) as session:
            await club.tables.open_in(session, specs[0])
            await session.run("DELETE FROM nowhere")
    assert (list(club.tables), (await contents(club.database))["matches"]) == ([], [])
    async with club.tables.opening(1) as session:
        opened = [await club.tables.open_in(session, each) for each in specs]
    assert club.tables.in_channel(1) == opened


async def test_a_lobby_that_starts_with_one_person_becomes_practice(club, game):
    ana, bo = await club.people("Ana Bo")
    await club.start(game, [ana, None])
    await club.start(game, [ana, bo, None])
    await club.open(game, [ana, None])
    assert [table.kind for table in await club.another_bot()] == [PRACTICE, OPEN, OPEN]


async def test_what_follows_from_a_result_commits_with_it_or_neither_does(club, game):
    async def follow_up(session, table):
        await jobs.save(session, Job(server_id=HOME, name="next", due_at=table.ended_at))
        if failing:
            raise StorageError("the disk is full")

    club.tables.follow_ups[OPEN], failing = follow_up, True
    table = await club.to_the_last_move(await club.start(game, await club.people("Ana Bo")))
    before = await contents(club.database)
    with pytest.raises(StorageError):
        await club.move(table)
    assert await contents(club.database) == before
    failing = False
    await club.move(table)
    after = await contents(club.database)
    assert (len(after["jobs"]), len(after["results"])) == (1, 2)


async def test_a_view_holds_no_hidden_card_and_no_secret_until_the_match_is_over(club, game):
    table = await club.start(game, await club.people("Ana Bo"))
    for reader in (None, 0, 1):
        view = table.view(reader)
        assert not hasattr(view, "match") and not hasattr(view, "secret")
        assert view.revealed_secret is None
        assert view.deal.hand == (() if reader is None else table.match.deal.hands[reader])
    assert (await club.finish(table)).view().revealed_secret == table.secret.hex()


async def test_two_changes_of_preference_at_one_instant_both_hold(club):
    ana = await club.person("Ana")
    await asyncio.gather(
        club.profiles.prefer(ana.user_id, lambda old: replace(old, language="sr")),
        club.profiles.prefer(ana.user_id, lambda old: replace(old, text_only=True)),
    )
    both = Preferences(language="sr", text_only=True)
    assert await club.ask(players.preferences, ana.user_id) == both
    assert await club.profiles.preferences(ana.user_id) == both
