"""Nothing stalls a night: people who leave, fall silent or sit elsewhere, and closed tables."""

from fractions import Fraction as F
from functools import partial

import pytest

from bot.night import progress
from bot.night.progress import NightReason
from bot.tables import ending
from bot.tables.refusals import No
from db import moderation, nights, players
from db.nights import NightStage
from db.postings import Shards
from db.values import Ending
from tests.db.club import HOME, contents
from tests.db.night_club import FIVE, FOUR, refused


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
    await night.close(night.table_of("Ana"), how)
    assert await night.points() == {"Ana": F(2, 3), "Bo": F(2, 3), "Cira": F(2, 3), "Dan": 0}
    await night.step()
    assert night.seated == ["Ana", "Bo", "Cira"]


async def test_a_night_in_which_nothing_sets_anyone_apart_has_no_champion(night):
    await night.begin(FOUR, rounds=1)
    await night.close(night.table_of("Ana"), Ending.MODERATED)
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
    other = await night.sit_elsewhere("Dan")
    started = await night.start()
    assert night.nights.seated_elsewhere(started) == [night.people["Dan"]]
    await night.close(other, Ending.CANCELLED)
    assert night.seated == ["Ana", "Bo", "Cira"]
    await night.play_round()
    await night.step()
    assert night.seated == FOUR.split()


@pytest.mark.parametrize("come", [True, False])
async def test_a_night_waits_ten_minutes_for_players_who_are_all_at_another_table(night, come):
    await night.sign_up(FOUR)
    other, began = await night.sit_elsewhere("Ana", "Bo", "Cira"), night.club.now
    await night.start()
    for _ in range(19):
        await night.step()
    if come:
        await night.close(other, Ending.CANCELLED)
    await night.step()
    assert night.club.now - began == 600
    assert (await night.read()).stage is (NightStage.PLAYING if come else NightStage.FINISHED)


async def test_a_wait_that_ends_just_when_the_sign_up_would_have_still_seats_the_round(night, club):
    await night.sign_up(FOUR)
    other = await night.sit_elsewhere("Ana", "Bo", "Cira")
    club.now = (await night.read()).due_at - progress.BREAK_SECONDS
    await night.start()
    await night.close(other, Ending.CANCELLED)
    await night.step()
    assert night.seated == FOUR.split()
