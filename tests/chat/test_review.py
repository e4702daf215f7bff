"""Review: the moves that cost a player most, judged by what they could see."""

import re
from unittest.mock import AsyncMock, patch

from bot.tables.search_pool import Busy, SearchPool
from engine.cards import DECK
from engine.review import Moment
from engine.shuffle import Shuffle


async def play_badly(evening, game, turns):
    """Ana never does what the normal computer would, and then ends the match."""
    (ana,) = await evening.sit(game, 1, computers=1, level="easy")
    views = []
    for _ in range(turns):
        views.append(ana.view)
        offered, good = ana.moves_on_screen(), str(ana.table.game.normal(ana.view))
        worst = next(move for move in reversed(offered) if move not in (good, "knock"))
        await ana.use(ana.hand, *offered[worst])
    await ana.give_up(f"{game} end")
    return views


async def test_a_review_privately_shows_the_three_costliest_moments(evening, game):
    views = await play_badly(evening, game, 5)
    costs = [2, 5, None, 4, 3]
    moments = [
        cost and Moment(view.legal()[0], cost) for view, cost in zip(views, costs, strict=True)
    ]
    with patch.object(SearchPool, "second_guess", AsyncMock(side_effect=moments)) as judge:
        await evening.ana.press("Review", on=evening.table)
    assert [call.args[1] for call in judge.call_args_list] == views
    assert re.findall(r"(\d)\.0 points", evening.ana.told) == ["5", "4", "3"]
    assert len(evening.public) == 1


async def test_a_review_finds_a_real_blunder(evening):
    ana = evening.ana
    tens_first = tuple(sorted(DECK, key=lambda card: -card.rank))
    with patch.object(Shuffle, "deck", return_value=tens_first):
        await evening.sit("tonk", 1, computers=1, deals=1, level="easy", rules={"wait_turns": 0})
        await ana.press("Knock (50)")
        await ana.press("Review", on=evening.table)
    assert "`Knock`" in ana.told


async def test_moves_that_the_clock_made_are_not_reviewed(evening, game):
    await evening.sit(game, clock=30)
    await evening.wait(121)
    with patch("bot.actions.review.doubtful", return_value=True):
        await evening.ana.press("Review", on=evening.table)
    assert "None of your moves" in evening.ana.told


async def test_a_review_that_could_judge_nothing_gives_no_praise(evening, game):
    await play_badly(evening, game, 1)
    with patch.object(SearchPool, "second_guess", AsyncMock(side_effect=Busy)):
        await evening.ana.press("Review", on=evening.table)
        await evening.wait(2)
    assert "busy" in evening.ana.told


async def test_only_its_players_can_review_a_match(evening, game):
    await evening.finish(game)
    async with evening.refusing(evening.cira, "did not play"):
        await evening.cira.press("Review")
