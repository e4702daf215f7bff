"""Review: every choice judged by what the player could see, and the worst tried again."""

import re
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

import pytest

from bot.screens.games import SCREENS
from bot.screens.text import cards, minus
from bot.tables import archive, lobby
from bot.tables.search_pool import SearchPool
from engine.cards import DECK
from engine.computer import par
from engine.judge import best_line
from engine.shuffle import Shuffle


@pytest.fixture
def in_process():
    """Spares a test the start of a worker."""

    async def run(pool, priority, search):
        return search()

    with patch.object(SearchPool, "run", run):
        yield


async def worst_move(person):
    game, view, offered = person.table.game, person.view, person.moves_on_screen()
    moves = [move for move in offered if move != "knock"]
    worst = min(moves, key=lambda move: best_line(game, view, first=game.read_move(move)).worth)
    await person.use(person.hand, *offered[worst])


async def hinted_move(person):
    await person.press("Hint")
    await person.press("Play the hint")


async def reviewed(evening, game, how, deals=1, level="normal"):
    """Ana plays a match, and asks for its review. Gives the table as it began."""
    (ana,) = await evening.sit(game, 1, computers=1, deals=deals, level=level)
    table = ana.table
    await evening.play([ana], how)
    await ana.press("Review", on=evening.table)
    return table


async def test_following_every_hint_is_all_good_and_scores_par(evening, game, in_process):
    table = await reviewed(evening, game, hinted_move, deals=2)
    good, of = re.search(r"(\d+) of (\d+)", evening.ana.told).groups()
    assert int(good) == int(of) > 2
    score = minus(sum(par(lobby.first_deal(table), 0)))
    assert f"hard computer scores **{score}**. You scored **{score}**" in evening.ana.told
    assert not evening.ana.private[-1].buttons


async def test_a_review_privately_shows_three_moments_one_at_a_time(evening, game):
    await reviewed(evening, game, worst_move, deals=2)
    ana, pages = evening.ana, []
    assert "The rest cost about" in ana.told
    for page in "231":
        await ana.press(page, on=ana.private[-1])
        pages.append(re.search(r"Deal \d, move \d+", ana.told)[0])
        assert "Your cards" in ana.told and "Better was" in ana.told
    assert len(set(pages)) == 3
    assert "4" not in ana.private[-1].buttons
    assert len(evening.public) == 1


async def test_a_moment_is_tried_again_and_changes_nothing(evening, game, in_process):
    table = await reviewed(evening, game, worst_move)
    ana, stored = evening.ana, await evening.rows("SELECT * FROM moves")
    moment = ana.told
    await evening.restart()
    await ana.press("Try again", on=ana.private[-1])
    (back,) = [id for id in ana.private[-1].ids if id.startswith("moment")]
    step = int(next(id for id in ana.private[-1].ids if id.startswith("try")).split(":")[3])
    past = await archive.release(evening.database, table.server_id, table.id, now=0, user_id=0)
    match = past.positions()[step].match
    view = match.deal.view(0)
    assert cards(view.hand) in ana.told and cards(view.hand) in moment
    better = best_line(table.game, view, match.deciding_totals).moves[0]
    assert f"Better was `{SCREENS[game].move(better)}`" in moment
    await ana.use(ana.private[-1], f"try:{table.id}:0:{step}:{better}:")
    assert "is as good as the hard computer's choice" in ana.told
    await ana.use(ana.private[-1], back)
    assert ana.told == moment
    assert await evening.rows("SELECT * FROM moves") == stored


async def test_a_blunder_is_shown_with_both_moves_and_is_still_one_when_tried_again(
    evening, in_process
):
    ana = evening.ana
    tens_first = tuple(sorted(DECK, key=lambda card: -card.rank))
    with patch.object(Shuffle, "deck", return_value=tens_first):
        await evening.sit("tonk", 1, computers=1, deals=1, level="easy", rules={"wait_turns": 0})
        await ana.press("Knock (50)")
        await ana.press("Review", on=evening.table)
        assert "You chose `Knock`. Better was" in ana.told
        assert "A knock on 50 could be caught" in ana.told
        assert "worked out" not in ana.told
        await ana.press("Try again", on=ana.private[-1])
        await ana.press("Knock (50)", on=ana.private[-1])
    assert "You chose `Knock`" in ana.told
    assert "You knocked with 50, and were caught." in ana.told


async def test_a_review_shows_that_it_is_working(evening):
    seen = []

    async def run(pool, priority, search):
        seen.append(evening.ana.told)
        return search()

    await evening.finish("tunge")
    with patch.object(SearchPool, "run", run):
        await evening.ana.press("Review", on=evening.table)
    assert "Looking through your moves" in seen[0]


async def test_a_long_match_says_which_deals_were_covered(evening, in_process):
    with patch("bot.actions.review.MOST_MOVES", 1):
        await reviewed(evening, "tunge", hinted_move, deals=2)
    assert "your choices in deals 2 to 2" in evening.ana.told


async def test_moves_that_the_clock_made_are_not_reviewed(evening, game, in_process):
    await evening.sit(game, clock=30)
    await evening.wait(121)
    await evening.ana.press("Review", on=evening.table)
    assert "You had no choice to make" in evening.ana.told


async def test_a_review_that_could_judge_nothing_gives_no_praise(evening, game):
    await evening.finish(game)
    with patch.object(ProcessPoolExecutor, "submit", side_effect=OSError("no more processes")):
        await evening.ana.press("Review", on=evening.table)
    assert "busy" in evening.ana.told


async def test_only_its_players_can_review_a_match(evening, game):
    await evening.finish(game)
    async with evening.refusing(evening.cira, "did not play"):
        await evening.cira.press("Review")
