"""The settings, the daily post, and a server's week."""

import asyncio
from unittest.mock import patch

import pytest

from bot.daily import posts
from bot.tables.view import DAY
from db import jobs
from tests.daily.playing import attempt_of, finish, wait_until


@pytest.fixture
async def boss(evening):
    """A manager, with the daily deal's settings open."""
    boss = evening.person("Boss", manage_guild=True)
    await boss.slash("cards settings")
    await boss.press("Daily deal")
    return boss


async def set_hour(boss, hour):
    await boss.choose("Hour", f"{hour:02}:00 UTC")


async def set_channel(boss, *channels):
    form = next(message for message in boss.private if "No post" in message.selects)
    await boss.use(form, "dailysettings:channel", [str(channel.id) for channel in channels])


def daily_posts(evening):
    return [message for message in evening.public if "The same cards" in message.text]


async def test_the_hour_is_shown_in_each_readers_own_time(evening, boss):
    await set_hour(boss, 18)
    await evening.ana.slash("tonk daily")
    ends_at = round(attempt_of(evening.ana, "tonk").closes_at)
    assert ends_at % DAY == 18 * 3600
    assert f"The day turns at <t:{ends_at}:t>, your time." in boss.told


async def test_only_a_manager_changes_the_settings_and_only_to_a_real_hour(evening, boss):
    await evening.ana.slash("cards privacy")
    async with evening.refusing(evening.ana, "Manage Server"):
        await evening.ana.use(evening.ana.private[-1], "dailysettings:hour", ["3"])
    form = boss.private[-1]
    for value in ("24", "-1", "x"):
        await boss.use(form, "dailysettings:hour", [value])
        assert "no longer works" in boss.told
    await boss.use(form, "dailysettings:channel", ["9" * 19])
    assert await evening.rows("SELECT * FROM jobs") == []


@pytest.mark.parametrize("hour", [7, 23])
async def test_changing_the_hour_gives_no_second_attempt_and_breaks_no_streak(evening, boss, hour):
    ana = evening.ana
    await finish(ana, "tunge")
    await set_hour(boss, hour)
    await wait_until(evening, 23.5)
    await ana.slash("tunge daily")
    assert attempt_of(ana, "tunge") is None
    await wait_until(evening, 6)
    await finish(ana, "tunge")
    assert "2 days in a row" in ana.told


async def test_changing_it_back_during_a_long_day_does_not_end_that_day(evening, boss):
    await finish(evening.ana, "tunge")
    await set_hour(boss, 20)
    await wait_until(evening, 12, days=2)  # 36 hours into a day of 44, which nobody has begun.
    await set_hour(boss, 0)
    await finish(evening.ana, "tunge")
    assert "2 days in a row" in evening.ana.told


async def test_the_post_follows_the_hour_and_stops_with_its_channel(evening, boss):
    await set_channel(boss, evening.channel)
    await set_hour(boss, 9)
    await wait_until(evening, 8)
    assert daily_posts(evening) == []
    await evening.wait(DAY)
    assert len(daily_posts(evening)) == 1
    await set_channel(boss)
    await wait_until(evening, 10)
    assert len(daily_posts(evening)) == 1


async def test_the_post_stops_where_nobody_plays_and_comes_back_with_them(evening, boss):
    await set_channel(boss, evening.channel)
    for _ in range(posts.QUIET_DAYS + 2):
        await evening.wait(DAY)
    assert len(daily_posts(evening)) == posts.QUIET_DAYS
    assert await evening.rows("SELECT * FROM jobs") == []
    await evening.ana.press("Play Tonk")
    await evening.wait(DAY)
    assert len(daily_posts(evening)) == posts.QUIET_DAYS + 1


async def test_a_player_at_the_very_turn_does_not_displace_the_post(evening, boss):
    await set_channel(boss, evening.channel)
    with patch.object(evening.app.scheduler, "_active", False):
        await wait_until(evening, 0)
        await evening.ana.slash("tonk daily")
    await evening.wait(20)
    assert len(daily_posts(evening)) == 1


@pytest.mark.parametrize(("down", "tries"), [(30, 2), (3600, 1)])
async def test_a_kill_after_the_post_does_not_make_it_again(evening, boss, down, tries):
    async def killed(*_):
        raise asyncio.CancelledError

    await set_channel(boss, evening.channel)
    with patch.object(jobs, "finish", killed), patch.object(evening.app.scheduler, "wake"):
        await wait_until(evening, 0)
        await evening.wait(1)
    assert len(daily_posts(evening)) == 1
    await evening.restart(down=down)
    await evening.wait(20)
    # SimCord knows no nonces. Discord drops a repeat, but only for a few minutes.
    sent = [r.json for r in evening.env.http_requests if r.path.endswith("/messages")]
    assert len(sent) == tries
    assert len({body["nonce"] for body in sent if body["enforce_nonce"]}) == 1
    assert len(await evening.rows("SELECT * FROM jobs WHERE name = ?", posts.JOB)) == 1


async def test_a_channel_that_is_gone_costs_one_try_a_day(evening, boss):
    gone = evening.guild.create_text_channel("gone")
    await set_channel(boss, gone)
    evening.env.inject_error("POST", f"/channels/{gone.id}/messages", status=404, code=10003)
    await evening.wait(DAY)
    assert evening.messages(gone) == []
    assert len(await evening.rows("SELECT * FROM jobs")) == 1


async def test_a_servers_week_with_a_missed_day_and_a_restart(evening, boss):
    ana, bo, cira = evening.people[:3]
    await set_channel(boss, evening.channel)

    # Monday: Ana does better than Bo, and Cira does not finish.
    await finish(ana, "tunge"), await finish(bo, "tunge", "easy")
    await cira.slash("tunge daily")

    await evening.wait(DAY)  # Tuesday: Bo misses it.
    (post,) = daily_posts(evening)
    assert post.text.index("🥇 Ana") < post.text.index("🥈 Bo")
    assert "Cira" not in post.text
    assert "played 1 day in a row" in post.text
    await ana.press("Play Tunge", on=post)
    await finish(ana, "tunge")
    assert "2 days in a row" in ana.told

    # Wednesday: the bot is down as the day turns, and posts when it is back.
    await wait_until(evening, 23)
    await evening.restart(down=7 * 3600)
    await evening.wait(20)
    assert "played 2 days in a row" in daily_posts(evening)[1].text
    await finish(ana, "tunge"), await finish(bo, "tunge")
    assert "3 days in a row" in ana.told
    assert "1 day in a row" in bo.told

    # It is down for all of Thursday, and on Friday makes up for no post.
    await evening.restart(down=2 * DAY)
    await evening.wait(20)
    assert len(daily_posts(evening)) == 2
    await bo.slash("tunge stats", member=ana.actor)
    assert "Days in a row: 0 now, 3 at best" in bo.told
    await finish(ana, "tunge")

    await evening.wait(DAY)  # Saturday: only Tonk is played.
    assert "played 1 day in a row" in daily_posts(evening)[2].text
    await finish(cira, "tonk")

    await evening.wait(DAY)  # Sunday.
    *_, post = found = daily_posts(evening)
    assert len(found) == 4
    assert "Yesterday in Tonk\n🥇 Cira" in post.text
    assert "played 2 days in a row" in post.text
    await bo.press("Tonk results", on=post)
    assert bo.private[-1].button("Winner's play")
    assert await evening.rows(
        "SELECT name, SUM(days) FROM daily_months JOIN players ON id = player_id "
        "WHERE game = 'tunge' GROUP BY name ORDER BY name"
    ) == [("Ana", 4), ("Bo", 2)]
    assert len(evening.app.tables) == len(evening.app.delivery) == 0
