"""Past matches, move by move. A match in play can never be opened."""

import re
from unittest.mock import patch

from bot.screens.text import cards
from bot.tables import archive
from bot.tables.lobby import first_deal
from db import jobs
from db.jobs import Job
from db.summaries import FILL_JOB
from tests.db.club import a_club

OPEN = "Open a match"


async def test_a_past_match_is_stepped_through_privately_with_all_hands_shown(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    dealt = first_deal(ana.table).deal
    await ana.finish_turn()
    last = ana.table.match.deal
    await ana.give_up(f"{game} end")
    bo = evening.bo
    await bo.slash(f"{game} history")
    await bo.choose(OPEN, "1. Ana, Computer")
    assert all(cards(hand) in bo.told for hand in dealt.hands)
    await bo.press("▶")
    assert "move 1" in bo.told
    await bo.press("⏭")
    assert "Computer wins the match" in bo.told
    assert bo.private[-1].button("▶")["disabled"]
    await bo.press("◀")
    assert all(cards(hand) in bo.told for hand in last.hands)
    await bo.press("Record", on=bo.private[-1])
    assert (len(bo.private), len(bo.private[-1].files), len(evening.public)) == (2, 1, 1)


async def test_a_match_in_play_can_never_be_opened(evening, game):
    ana, _bo = await evening.sit(game)
    await ana.slash(f"{game} history")
    assert "No finished match" in ana.told
    for id in ("record:{}", "review:{}", "step:{}:0::0:0", "rematch:{}"):
        async with evening.refusing(ana, "still in play"):
            await ana.use(ana.hand, id.format(ana.table.id))


async def test_the_history_is_paged_newest_first_and_can_be_one_members(evening):
    ana, bo, cira, dan = evening.people
    for people in ([ana, bo], [ana, cira], [bo, dan]):
        await evening.finish("tunge", people)
    with patch("bot.actions.history.PAGE", 2), patch("bot.screens.history.PAGE", 2):
        await dan.slash("tunge history")
        assert list(dan.private[-1].options(OPEN)) == ["1. Bo, Dan", "2. Ana, Cira"]
        await dan.press("▶")
        assert list(dan.private[-1].options(OPEN)) == ["3. Ana, Bo"]
        await dan.choose(OPEN, "3. Ana, Bo")
        await dan.press("Back")
        assert list(dan.private[-1].options(OPEN)) == ["3. Ana, Bo"]
    await dan.slash("tunge history", member=cira.actor)
    assert list(dan.private[-1].options(OPEN)) == ["1. Ana, Cira"]
    await dan.choose(OPEN, "1. Ana, Cira")
    await dan.press("Back")
    assert list(dan.private[-1].options(OPEN)) == ["1. Ana, Cira"]
    await dan.slash("tunge history", member=evening.person("Newcomer").actor)
    assert "No finished match of Tunge yet for **Newcomer**." in dan.told


async def test_the_list_replays_nothing_and_agrees_with_each_result(evening, game):
    await evening.finish(game)
    left = evening.table.text
    ana, bo = await evening.sit(game)
    await ana.slash(f"{game} end")
    await bo.press("End the match")
    assert ("Ana wins" in left, "left" in left, "No result" in evening.table.text) == (True,) * 3
    with patch.object(archive, "_replay", side_effect=AssertionError):
        await bo.slash(f"{game} history")
    assert re.sub(" · <t:.*", "", bo.told).splitlines()[1:] == [
        "`1` No result",
        "-# Ana **0** · Bo **0**",
        "`2` 🏆 **Ana**",
        "-# Ana **0** · Bo **0** (left)",
    ]


async def test_a_past_match_is_shared_and_anyone_can_step_through_it_privately(evening, game):
    await evening.finish(game)
    await evening.bo.slash(f"{game} history")
    await evening.bo.choose(OPEN, "1. Ana, Bo")
    await evening.bo.press("Share")
    shared = evening.public[-1]
    assert "Ana wins the match" in shared.text
    await evening.cira.press("Step through", on=shared)
    assert "Deal 1, move 0" in evening.cira.told
    assert evening.public[-1].parts == shared.parts


async def test_matches_from_before_summaries_get_theirs_a_few_at_a_time(evening):
    async def as_after_the_upgrade():
        async with a_club(evening.location) as club:
            await club.sql("DELETE FROM summaries")
            job = Job(server_id=evening.guild.id, name=FILL_JOB, subject="tonk", due_at=0)
            await club.do(jobs.save, job)

    for _ in range(3):
        await evening.finish("tonk")
    await evening.ana.slash("tonk history")
    whole = evening.ana.told
    with patch("bot.tables.summaries.AT_ONCE", 2):
        await evening.restart(meanwhile=as_after_the_upgrade)
        await evening.ana.slash("tonk history")
        assert evening.ana.told.count("🏆") == 2
        assert evening.ana.told.endswith("-# Ana · Bo (left)")
        await evening.wait(1)
    await evening.ana.slash("tonk history")
    assert evening.ana.told == whole
    assert await evening.rows("SELECT * FROM jobs WHERE name = ?", FILL_JOB) == []


async def test_a_cancelled_lobby_is_no_past_match(evening, game):
    (ana,) = await evening.sit(game, 1, start=False)
    await ana.slash(f"{game} end")
    await ana.slash(f"{game} history")
    assert "No finished match" in ana.told


async def test_one_unreadable_past_match_leaves_the_others_listed(evening, game, errors):
    for person in (evening.ana, evening.bo):
        await evening.sit(game, [person], computers=1)
        broken = person.table.id
        await person.give_up(f"{game} end")
    async with evening.database.transaction() as session:
        await session.run("UPDATE matches SET options = '{' WHERE id = ?", broken)
    await evening.cira.slash(f"{game} history")
    assert list(evening.cira.private[-1].options(OPEN)) == ["1. Ana, Computer"]
    assert errors.pop().table == broken


async def test_one_persons_replays_take_turns_and_wait_for_nobody_elses(evening):
    async def release(*arguments, **named):
        under_way.append(under_way[-1] + 1)
        found = await real(*arguments, **named)
        under_way.append(under_way[-1] - 1)
        return found

    await evening.finish("tunge")
    result, people = evening.table, evening.people[:2] * 5
    real, under_way = archive.release, [0]
    with patch.object(archive, "release", release):
        await evening.at_once(*(each.press("Record", on=result) for each in people))
    assert len(under_way) == 21
    assert max(under_way) <= 2
