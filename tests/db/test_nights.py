"""A night from sign-up to champion, through every mishap, on both databases."""

import asyncio
from fractions import Fraction as F
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest

from bot import chance
from bot.night import progress, reading
from bot.night.progress import NightReason, NightRefusal
from bot.night.service import ANNOUNCE_JOB
from bot.tables import ending
from bot.tables.kinds import OPEN
from bot.tables.recount import Recount
from bot.tables.refusals import No, Refusal
from bot.tables.spec import TableSpec
from db import jobs, moderation, nights, players
from db.database import StorageError
from db.nights import NightStage
from db.postings import Shards
from db.transfer import transfer
from db.values import Ending, Seat
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import Match
from engine.shuffle import Shuffle
from tests.db.club import HOME, a_club, contents
from tests.db.night_club import CHANNEL, NightClub, failing
from tests.seeding import seeded_tables

FOUR, FIVE = "Ana Bo Cira Dan", "Ana Bo Cira Dan Eva"


@pytest.fixture
def night(club):
    with seeded_tables(7, "34"):
        yield NightClub(club)


async def refused(why, action):
    with pytest.raises((NightRefusal, Refusal)) as caught:
        await action
    assert caught.value.args[0] is why


async def close(night, table, how):
    await night.club.tables.apply(table.id, partial(ending.close, ending=how))


async def sit_elsewhere(night, *names):
    options = night.club.table("tonk", []).options
    seats = tuple(Seat(night.people[name]) for name in names)
    return await night.club.tables.open(
        TableSpec(
            kind=OPEN,
            game_name="tonk",
            server_id=HOME,
            channel_id=CHANNEL,
            options=options,
            language="en",
            seats=seats,
        )
    )


async def test_a_night_runs_to_a_champion_and_counts_for_the_ratings(night, club, game):
    await night.begin(FIVE, game)
    assert sorted(len(table.seats) for table in night.tables) == [2, 3]
    await night.play_round()
    assert (await night.read()).due_at == club.now + 30
    await night.step()
    assert night.seated == FIVE.split()
    await night.play_round()

    points, (champion,) = await night.points(), await night.champions()
    assert (await night.read()).stage is NightStage.FINISHED
    assert sum(points.values()) == 5
    assert points[champion] == max(points.values())
    for name, player in night.people.items():
        assert await club.ask(nights.won, player.id, game) == (name == champion)
        assert (await club.stats(player, game)).with_people.rated == 2


async def test_a_rebuild_leaves_a_night_as_it_was_and_a_fresh_start_forgets_its_title(night, club):
    await night.begin(FOUR, rounds=1)
    await night.play_round()
    before, champion = await night.read(), night.people[(await night.champions())[0]]
    await Recount(club.database, HOME).run()
    assert await night.read() == before
    assert await club.ask(nights.won, champion.id, "tunge") == 1
    await club.do(moderation.start_afresh, HOME, club.now + 1)
    assert await club.ask(nights.won, champion.id, "tunge") == 0


async def test_a_kill_at_any_statement_neither_skips_a_round_nor_seats_one_twice(night, club):
    async def with_a_kill_at_each_statement(action):
        before = await contents(club.database)
        for number in count(1):
            async with failing(club.database, at_statement=number) as outcome:
                with pytest.raises(StorageError):
                    await action()
            if outcome["at the commit"]:
                break
        assert number > 5
        assert await contents(club.database) == before
        async with failing(club.database):
            with pytest.raises(StorageError):
                await action()
        await night.restart()

    await night.sign_up(FOUR, "tonk")
    await with_a_kill_at_each_statement(night.start)
    await night.start()
    for number in (1, 2):
        assert night.seated == FOUR.split()
        for table in night.tables:
            await club.to_the_last_move(table)
            await with_a_kill_at_each_statement(partial(club.move, table))
        if number == 1:
            job = await night.due_step()
            await with_a_kill_at_each_statement(partial(night.run, job))
            await night.run(job)

    assert [each.round for each in (await night.read()).sittings] == [1] * 4 + [2] * 4
    assert sum((await night.points()).values()) == 4
    assert await club.sql("SELECT COUNT(*) FROM matches") == [(4,)]
    announcements = await club.ask(jobs.soonest, ANNOUNCE_JOB, Shards(), 9)
    assert sorted(job.subject.partition(" ")[2] for job in announcements) == [
        *("1 break", "1 playing", "2 finished", "2 playing")
    ]


async def test_a_round_whose_commit_went_unheard_is_taken_up_without_a_restart(night, club):
    await night.sign_up(FOUR)
    async with failing(club.database):
        with pytest.raises(StorageError):
            await night.start()
    assert night.tables == []
    await night.nights.catch_up(HOME, night.id)
    assert night.seated == FOUR.split()


async def test_things_that_happen_at_one_instant_happen_once(night, club):
    await night.sign_up("Ana Bo Cira Dan Eva Finn Gro Hana", "tonk", scheduled=True)
    job = await night.due_step()
    await asyncio.gather(night.start(), night.run(job), night.start(), night.run(job))
    assert len(night.tables) == 3
    last_moves = [await club.to_the_last_move(table) for table in night.tables]
    await asyncio.gather(*map(club.move, last_moves), night.join("Ivo"))
    assert (await night.read()).stage is NightStage.BREAK
    assert sum((await night.points()).values()) == 4
    await night.step()
    assert len(night.seated) == 9


async def test_a_channel_has_one_night_at_a_time(night, club):
    ana = await club.person("Ana")
    first, second = await asyncio.gather(*(night.nights.open(night.a_night(ana)) for _ in "12"))
    assert first.id == second.id
    await night.nights.apply(first.id, progress.cancel)
    assert (await night.nights.open(night.a_night(ana))).id != first.id


async def test_sixty_four_sit_down_whatever_the_channels_limit_and_one_more_is_refused(night):
    await night.sign_up(" ".join(f"P{number}" for number in range(64)), "tonk")
    await refused(NightReason.FULL, night.join("Late"))
    await night.start()
    assert (len(night.tables), len(night.seated)) == (22, 64)
    await sit_elsewhere(night, "Late")


async def test_a_latecomer_enters_at_the_next_round_and_a_leaver_sits_out_until_they_join(night):
    await night.begin(FOUR, rounds=3)
    await night.join("Eva")
    await night.leave("Bo")
    assert night.seated == FOUR.split()
    await night.play_round()
    await night.step()
    assert night.seated == ["Ana", "Cira", "Dan", "Eva"]
    await night.join("Bo")
    await night.play_round()
    await night.step()
    assert night.seated == FIVE.split()
    await refused(NightReason.LAST_ROUND, night.join("Finn"))


async def test_a_player_who_leaves_their_table_gets_nothing_and_sits_out(night, club):
    await night.begin(FOUR)
    await club.leave(night.table_of("Bo"), night.people["Bo"])
    await night.play_round()
    points = await night.points()
    assert points.pop("Bo") == 0
    assert sum(points.values()) == 2
    await night.step()
    assert night.seated == ["Ana", "Cira", "Dan"]


async def test_a_silent_player_costs_two_turns_of_the_clock_gets_nothing_and_sits_out(night):
    await night.begin(FOUR, clock=90)
    assert await night.play_on(night.table_of("Bo"), silent=["Bo"]) == 180
    assert (await night.points())["Bo"] == 0
    await night.step()
    assert night.seated == ["Ana", "Cira", "Dan"]


@pytest.mark.parametrize(("on_turn", "seconds"), [(False, 60), (True, 300)])
async def test_someone_left_alone_wins_after_a_minute_or_when_the_turn_that_they_had_runs_out(
    night, club, on_turn, seconds
):
    await night.begin(FOUR, "tonk", clock=300)
    table = night.tables[0]
    first, second = (table.seats[seat].player for seat in (table.turn, 1 - table.turn))
    stays, goes = (first, second) if on_turn else (second, first)
    table = await club.leave(table, goes)
    assert await night.play_on(table, silent=[stays.name]) == seconds
    points = await night.points()
    assert (points[stays.name], points[goes.name]) == (1, 0)


async def test_an_abandoned_table_gives_nothing_and_the_others_play_on(night):
    await night.begin(FIVE, deals=3)
    small = min(night.tables, key=lambda table: len(table.seats))
    gone = [seat.player.name for seat in small.seats]
    await night.play_on(small, silent=gone)
    await night.play_round()
    points = await night.points()
    assert [points[name] for name in gone] == [0, 0]
    await night.step()
    assert night.seated == sorted(set(FIVE.split()) - set(gone))


@pytest.mark.parametrize("how", [Ending.MODERATED, Ending.CHANNEL_GONE])
async def test_a_table_closed_over_their_heads_is_a_tie_among_those_still_playing(night, how):
    await night.begin(FOUR)
    await night.club.leave(night.table_of("Dan"), night.people["Dan"])
    await close(night, night.table_of("Ana"), how)
    assert await night.points() == {"Ana": F(2, 3), "Bo": F(2, 3), "Cira": F(2, 3), "Dan": 0}
    await night.step()
    assert night.seated == ["Ana", "Bo", "Cira"]


async def test_a_night_in_which_nothing_sets_anyone_apart_has_no_champion(night):
    await night.begin(FOUR, rounds=1)
    await close(night, night.table_of("Ana"), Ending.MODERATED)
    assert (await night.read()).stage is NightStage.FINISHED
    assert await night.champions() == []


async def test_players_cannot_end_a_table_by_agreement(night, club):
    await night.begin(FOUR)
    votes = partial(ending.vote, user_id=night.people["Ana"].user_id, wants_end=True)
    await refused(No.PLAYED_TO_THE_END, club.tables.apply(night.table_of("Ana").id, votes))


async def test_a_leader_who_is_removed_leaves_the_standings_for_good(night):
    await night.begin(FOUR)
    await night.play_round()
    before = await night.points()
    leader = max(before, key=before.get)
    await night.apply(partial(progress.remove, player_id=night.people[leader].id))
    del before[leader]
    assert await night.points() == before
    await refused(NightReason.REMOVED, night.join(leader))
    await night.step()
    assert night.seated == sorted(before)


async def test_an_organiser_who_erases_themself_leaves_the_night_and_it_goes_on(night, club):
    await night.begin(FOUR)
    await club.do(players.erase, night.people["Ana"].user_id, None)
    await club.tables.unseat_the_erased()
    await night.nights.forget_the_erased()
    assert await club.ask(nights.with_the_erased, Shards()) == []
    await night.play_round()
    await night.step()
    assert night.seated == sorted(await night.points()) == ["Bo", "Cira", "Dan"]
    await night.play_round()
    assert len(await night.champions()) == 1
    assert "Ana" not in repr(await contents(club.database))


async def test_a_barred_member_is_not_seated_and_cannot_join(night, club):
    await night.sign_up(FIVE)
    await club.do(moderation.bar, HOME, night.people["Eva"].user_id, club.now)
    await night.start()
    assert night.seated == FOUR.split()
    await refused(No.BARRED, night.join("Eva"))


async def test_when_the_organiser_walks_off_anyone_signed_up_can_start(night, club):
    await night.sign_up(FIVE)
    await night.leave("Ana")
    await refused(NightReason.ORGANISER_STARTS, night.start(by="Bo"))
    club.now += 15 * 60
    await night.start(by="Bo")
    assert night.seated == ["Bo", "Cira", "Dan", "Eva"]


@pytest.mark.parametrize(
    ("names", "scheduled", "stage"),
    [
        (FOUR, True, NightStage.PLAYING),
        ("Ana Bo Cira", True, NightStage.TOO_FEW),
        (FOUR, False, NightStage.CANCELLED),
    ],
)
async def test_a_sign_up_never_holds_its_channel_for_ever(night, names, scheduled, stage):
    await night.sign_up(names, scheduled=scheduled)
    await night.step()
    assert (await night.read()).stage is stage


async def test_a_night_that_shrinks_to_one_person_ends_on_its_standings(night):
    await night.begin(FOUR, rounds=3)
    await night.play_round()
    points = await night.points()
    for name in ("Ana", "Bo", "Cira"):
        await night.leave(name)
    await night.step()
    assert night.tables == []
    assert await night.champions() == [max(points, key=points.get)]


async def test_someone_at_another_table_enters_at_the_next_round(night):
    await night.sign_up(FOUR)
    other = await sit_elsewhere(night, "Dan")
    started = await night.start()
    assert night.nights.seated_elsewhere(started) == [night.people["Dan"]]
    await close(night, other, Ending.CANCELLED)
    assert night.seated == ["Ana", "Bo", "Cira"]
    await night.play_round()
    await night.step()
    assert night.seated == FOUR.split()


@pytest.mark.parametrize("come", [True, False])
async def test_a_night_waits_ten_minutes_for_players_who_are_all_at_another_table(night, come):
    await night.sign_up(FOUR)
    other, began = await sit_elsewhere(night, "Ana", "Bo", "Cira"), night.club.now
    await night.start()
    for _ in range(19):
        await night.step()
    if come:
        await close(night, other, Ending.CANCELLED)
    await night.step()
    assert night.club.now - began == 600
    assert (await night.read()).stage is (NightStage.PLAYING if come else NightStage.FINISHED)


async def test_a_wait_that_ends_just_when_the_sign_up_would_have_still_seats_the_round(night, club):
    await night.sign_up(FOUR)
    other = await sit_elsewhere(night, "Ana", "Bo", "Cira")
    club.now = (await night.read()).due_at - progress.BREAK_SECONDS
    await night.start()
    await close(night, other, Ending.CANCELLED)
    await night.step()
    assert night.seated == FOUR.split()


async def test_a_round_that_is_won_as_it_is_dealt_leads_on_to_the_next(night):
    rules = complete(GAMES["tonk"].house_rules, {"low_hand_wins": True, "four_players": True})
    secrets = (bytes([number]) * 32 for number in count())
    dealt = ((s, Match.start(GAMES["tonk"], rules, 4, 1, Shuffle(s, "34"))) for s in secrets)
    secret = next(secret for secret, match in dealt if match.over)
    await night.sign_up(FOUR, "tonk", rules=dict(rules))
    with patch.object(chance, "secret", lambda: secret):
        started = await night.start()
    assert started.stage is NightStage.BREAK
    assert sum((await night.points()).values()) == 2


@pytest.mark.parametrize("in_the_break", [False, True])
async def test_the_organiser_can_end_after_this_round(night, in_the_break):
    await night.begin(FOUR, rounds=5)
    if in_the_break:
        await night.play_round()
    await night.apply(progress.end_after_this_round)
    await night.play_round()
    assert len(await night.champions()) == 1
    if in_the_break:
        await night.step()
    assert night.tables == []


async def test_cancelling_crowns_nobody_and_dodges_no_match(night, club):
    await night.begin(FOUR, rounds=1)
    await night.apply(progress.cancel)
    await night.play_round()
    assert await night.champions() == []
    assert (await club.stats(night.people["Ana"], "tunge")).with_people.rated == 1
    assert reading.standings(await night.read())[0].points == 0


async def test_a_night_in_play_is_copied_to_another_database_and_goes_on_there(night, tmp_path):
    async with a_club(str(tmp_path / "old.sqlite3")) as old:
        before = NightClub(old)
        await before.begin(FOUR, "tonk", rounds=1)
        await old.finish(before.tables[0])
        await transfer(old.database, night.club.database)
    night.id = before.id
    await night.restart()
    await night.play_round()
    assert sum((await night.points()).values()) == 2
    assert await night.champions()


async def test_a_night_is_in_its_players_export_and_is_deleted_with_its_server(night, club):
    await night.begin(FOUR, rounds=1)
    await night.play_round()
    (champion,) = await night.champions()
    exported = await club.ask(players.rows_about, night.people[champion])
    for table in ("night_entries", "night_seats"):
        assert [(row["night_id"], row["place"]) for row in exported[table]] == [(night.id, 1)]
    await club.delete_server(HOME)
    assert not any((await contents(club.database)).values())
