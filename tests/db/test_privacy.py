"""A person's data: where it is, what they are sent, and how it goes."""

from msgspec.structs import replace

from bot.tables import archive
from db import daily, guests, jobs, moderation, nights, players, postings, schema, servers
from db.daily_boards import Day
from db.jobs import Job
from db.postings import Shards
from db.values import Guest, Player, Preferences
from tests.db.club import DAY, ELSEWHERE, HOME, contents
from tests.db.night_club import NightClub

IDENTIFYING = {"user_id", "name", "preferences"}
"""The columns of `players` that erasure blanks."""

BARS = {"user_id", "fingerprint", "barred_at"}
"""Erasure blanks the first and keeps the others, as tests/chat/test_moderation.py shows."""

IMPERSONAL = {
    "tunge_migrations": "number",
    "servers": "id settings matches_ended removed_at",
    "players": "id server_id",
    "matches": "id server_id channel_id game secret opened_at closes_at options language salt "
    "dealt revision deadline host_deadline stage ending ended_at ordinal voided kind",
    "seats": "player_id game ordinal",
    "guests": "player_id mentioned_by",
    "moves": "match_id number deal seat move maker",
    "runs": "id alive_at",
    "postings": "match_id server_id run_id shown messages",
    "results": "player_id ordinal",
    "standings": "player_id server_id",
    "fresh_starts": "server_id ordinal started_at",
    "bars": "server_id",
    "days": "server_id day ends_at options",
    "daily_deals": "server_id day game secret salt par",
    "attempts": "server_id player_id merit",
    "daily_months": "server_id player_id",
    "summaries": "match_id summary",
    "nights": "id server_id channel_id game options language opened_at scheduled rounds due_at "
    "round stage waits revision message_id",
    "night_entries": "player_id",
    "night_seats": "player_id",
    "jobs": "server_id name subject due_at data",
}


async def test_every_column_is_erased_exported_or_known_to_be_about_nobody(sqlite_club):
    """A new table or column fails this. Then see to `db/players.py` and docs/privacy.md."""
    found = await sqlite_club.sql(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
        "WHERE t.type = 'table'"
    )
    assert set(found) == {
        *(("players", column) for column in IDENTIFYING),
        *(("bars", column) for column in BARS),
        *((table, c) for table, columns in players.PERSONAL.items() for c in columns.split(", ")),
        *((table, c) for table, columns in IMPERSONAL.items() for c in columns.split()),
    }
    pointing = await sqlite_club.sql(
        "SELECT t.name FROM sqlite_master AS t, pragma_foreign_key_list(t.name) AS k "
        "WHERE k.\"table\" = 'players'"
    )
    assert {table for (table,) in pointing} == set(players.PERSONAL)


async def a_daily_attempt(club, player, table):
    await club.do(daily.begin_day, HOME, Day(1, club.now), {})
    await club.do(daily.offer_deal, HOME, 1, "tonk", daily.DailyDeal(table.secret, "1", (2,)))
    await club.do(daily.begin_attempt, HOME, 1, "tonk", player.id, table.id)
    await club.do(daily.finish, await club.ask(daily.attempt, table.id), [2], 2, 2, 0)


def a_night_of(club, player, table):
    night = NightClub(club).a_night(player)
    return replace(night, round=1, sittings=(nights.Sitting(1, table.id, player.id),))


async def everywhere(club):
    """Zdravka has preferences, a past match and one in play, in each of two servers."""
    for server in (ELSEWHERE, HOME):
        people = await club.people("Zdravka Bo", server)
        await club.do(
            players.change_preferences, people[0].user_id, lambda _: Preferences(four_colour=True)
        )
        over = await club.play("tonk", people, server)
        await club.to_the_last_move(await club.start("tunge", people, server))
    await club.do(moderation.bar, HOME, 1, club.now)
    await club.do(moderation.start_afresh, HOME, club.now)
    await club.do(postings.beat, 1, club.now)
    await club.do(jobs.save, Job(server_id=HOME, name="later", due_at=club.now))
    await club.do(guests.save, replace(over, guests=(Guest(people[0]),)))
    await a_daily_attempt(club, people[0], over)
    await club.do(nights.insert, a_night_of(club, people[0], over))
    assert all((await contents(club.database)).values()), "give the new table a row here"
    return *people, over


async def test_erasure_leaves_no_trace_in_any_table_and_changes_nothing_else(club):
    zdravka, _, _ = await everywhere(club)
    before = await contents(club.database)
    await club.do(players.erase, zdravka.user_id, None)
    after = await contents(club.database)
    for trace in ("Zdravka", str(zdravka.user_id), "four_colour"):
        assert trace in repr(before)
        assert trace not in repr(after)
    assert [table for table in schema.TABLES if after[table] != before[table]] == ["players"]


async def test_an_erased_name_does_not_linger_in_the_file(sqlite_club, file):
    zdravka, _, _ = await everywhere(sqlite_club)
    await sqlite_club.do(players.erase, zdravka.user_id, None)
    await sqlite_club.database.scrub()
    left = b"".join(path.read_bytes() for path in file.parent.iterdir())
    assert b"tunge_migrations" in left
    assert b"Zdravka" not in left
    assert zdravka.user_id.to_bytes(8) not in left


async def test_erasure_in_one_server_keeps_the_others_results_and_the_other_server(club):
    zdravka, bo, over = await everywhere(club)
    before = await club.stats(bo)
    await club.do(players.erase, zdravka.user_id, HOME)
    assert await club.stats(bo) == before
    assert await club.ranking() == [(1, "Bo")]
    assert {name for _, name in await club.ranking(server=ELSEWHERE)} == {"Zdravka", "Bo"}
    past = await archive.release(club.database, HOME, over.id)
    assert [seat.player for seat in past.table.seats] == [Player(zdravka.id, None, ""), bo]


async def test_someone_who_comes_back_after_erasure_starts_afresh(club):
    zdravka, _, _ = await everywhere(club)
    await club.do(players.erase, zdravka.user_id, None)
    again = await club.person("Zdravka")
    assert (await club.stats(again)).overall.matches == 0
    assert await club.ask(players.preferences, again.user_id) == Preferences()


async def test_the_export_has_their_own_rows_and_moves_and_no_secret(club):
    zdravka, _, over = await everywhere(club)
    rows = await club.ask(players.rows_about, zdravka)
    moves = await club.ask(players.own_moves, zdravka)
    assert {table: len(found) for table, found in rows.items()} == {
        "seats": 2,
        "guests": 1,
        "results": 1,
        "standings": 3,
        "attempts": 1,
        "daily_months": 1,
        "matches": 2,
        "night_entries": 1,
        "night_seats": 1,
    }
    assert rows["results"][0]["total"] == over.match.totals[0]
    past = await archive.release(club.database, HOME, over.id)
    assert moves[over.id] == [made.move for made in past.moves if made.seat == 0]
    assert len(moves) == 2
    assert not any(table.secret.hex() in repr((rows, moves)) for table in club.tables)


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await everywhere(club)
    await club.do(servers.mark_removed, [HOME], club.now)
    await club.do(servers.mark_removed, [HOME], club.now + 9 * DAY)
    assert await club.ask(servers.long_removed, Shards(), club.now + 30 * DAY - 1) == []
    assert await club.ask(servers.long_removed, Shards(), club.now + 30 * DAY) == [HOME]
    assert await club.ask(servers.long_removed, Shards(2, (1,)), club.now + 30 * DAY) == []


async def test_deleting_a_server_empties_every_table_of_it_and_of_no_other(club, monkeypatch):
    monkeypatch.setattr(servers, "DELETED_AT_ONCE", 1)
    await club.play("tonk", await club.people("Ana Bo", ELSEWHERE), ELSEWHERE)
    before = await contents(club.database)
    await club.play("tonk", await club.people("Ana Bo"))
    await club.start("tunge", await club.people("Ana Bo"))
    await NightClub(club).begin("Ana Bo Cira Dan")
    await club.delete_server(HOME)
    assert await contents(club.database) == before
    await club.delete_server(ELSEWHERE)
    assert not any((await contents(club.database)).values())


async def test_a_server_that_invites_the_bot_back_or_plays_again_keeps_its_data(club):
    await everywhere(club)
    await club.do(servers.mark_removed, [HOME, ELSEWHERE], club.now)
    await club.do(servers.mark_present, [HOME])
    await club.person("Bo", ELSEWHERE)
    assert await club.ask(servers.long_removed, Shards(), club.now + 99 * DAY) == []
