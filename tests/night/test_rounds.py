"""A night from its sign-up to its champion, on both databases."""

import asyncio
from itertools import count
from unittest.mock import patch

import pytest

from bot import chance
from bot.night import progress, reading
from bot.night.progress import NightReason
from db import nights
from db.nights import NightStage
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import Match
from engine.shuffle import Shuffle
from tests.db.night_club import FIVE, FOUR, refused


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
    await night.sit_elsewhere("Late")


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
