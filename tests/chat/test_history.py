"""Past matches, move by move. A match in play can never be opened."""

from unittest.mock import patch

from bot.screens.text import cards
from bot.tables import archive
from bot.tables.lobby import first_deal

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
    assert "No finished match" in dan.told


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
    real, under_way = archive.release, [0]
    with patch.object(archive, "release", release):
        await evening.at_once(*(each.slash("tunge history") for each in evening.people[:2] * 5))
    assert len(under_way) == 21
    assert max(under_way) <= 2
