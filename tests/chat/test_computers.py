"""The computer's levels, and the pool in which it searches."""

import asyncio
import multiprocessing
import os
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from unittest.mock import patch

import pytest

from bot.tables.recount import Recount
from bot.tables.search_pool import SearchFailed, SearchPool, Urgency
from engine import computer
from engine.games import GAMES
from engine.judge import best_line
from tests.computers.positions import wandering
from tests.engine.helpers import dealt


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr("bot.tables.search_pool.PATIENCE_SECONDS", 120)
    pool = SearchPool(workers=1)
    yield pool
    pool.stop()


def first_view(game):
    deal = dealt(game, 2)
    return deal.view(deal.turn)


@pytest.fixture
def held():
    """A pool's searches as they are begun, each with the future that will finish it."""
    begun = []

    def submit(search):
        begun.append((search, Future()))
        return begun[-1][1]

    with patch.object(ProcessPoolExecutor, "submit", side_effect=submit):
        yield begun


async def idle():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.mark.parametrize("level", ["easy", "normal"])
async def test_the_computer_plays_at_the_chosen_level(evening, game, level):
    with patch.object(computer, "choose", wraps=computer.choose) as choose:
        (ana,) = await evening.sit(game, 1, computers=1, level=level)
        await ana.finish_turn()
    assert {call.args[2] for call in choose.call_args_list} == {level}


async def test_a_leavers_seat_goes_to_the_easy_computer_whatever_the_level(evening, game):
    leaver, _stayer = evening.in_turn(await evening.sit(game, level="hard"))
    with patch.object(computer, "choose", wraps=computer.choose) as choose:
        await leaver.slash(f"{game} leave")
    assert {call.args[2] for call in choose.call_args_list} == {"easy"}


async def test_the_computer_pauses_so_that_people_can_follow(evening, game):
    await evening.restart(pause=1.5)
    (ana,) = await evening.sit(game, 1, computers=1)
    await evening.wait(2)
    await ana.finish_turn()
    await evening.wait(1.4)
    assert not ana.on_turn
    await evening.wait(0.2)
    assert ana.on_turn


async def test_the_hard_computer_never_searches_in_the_bots_own_process(evening):
    with patch.object(computer, "best_line", side_effect=AssertionError("on the event loop")):
        (ana,) = await evening.sit("tunge", 1, computers=1, level="hard")
        await ana.finish_turn()
    assert "computer" in await evening.makers()
    assert multiprocessing.active_children()


async def test_when_no_search_can_be_started_normal_plays_on_and_gets_the_result(evening, game):
    with patch.object(ProcessPoolExecutor, "submit", side_effect=OSError("no more processes")):
        (ana,) = await evening.sit(game, 1, computers=1, level="hard", deals=1)
        await ana.finish_turn()
    await evening.restart()
    assert ana.table.options.level == "normal"
    await ana.slash(f"{game} hand")
    await evening.play([ana])
    assert await evening.rows("SELECT DISTINCT board FROM standings ORDER BY 1") == [
        ("*",),
        ("normal",),
    ]
    await Recount(evening.database, evening.guild.id).run()
    assert await evening.rows("SELECT DISTINCT board FROM standings ORDER BY 1") == [
        ("*",),
        ("normal",),
    ]


async def test_five_hard_computers_that_think_at_once_all_play_as_hard(pool):
    game, views = GAMES["tunge"], [deal.view(deal.turn) for deal in wandering("tunge")[:60]]
    views = [view for view in views if computer.choose(game, view, "hard") != game.normal(view)][:5]
    moves = await asyncio.gather(*(pool.choose(game, view, "hard") for view in views))
    assert moves == [computer.choose(game, view, "hard") for view in views]
    assert len(moves) == 5


async def test_moves_go_before_hints_and_hints_before_reviews(pool, held):
    asked = ["REVIEW 1", "REVIEW 2", "HINT 1", "MOVE 1", "HINT 2", "MOVE 2"]
    tasks = [asyncio.create_task(pool.run(Urgency[name[:-2]], name)) for name in asked]
    for begun in range(1, len(asked) + 1):
        await idle()
        assert len(held) == begun
        held[-1][1].set_result(held[-1][0])
    assert await asyncio.gather(*tasks) == asked
    order = [name for name, _ in held]
    assert order == ["REVIEW 1", "MOVE 1", "MOVE 2", "HINT 1", "HINT 2", "REVIEW 2"]


async def test_a_hint_that_the_pool_is_slow_to_give_is_the_same_hint(pool, held, monkeypatch):
    monkeypatch.setattr("bot.tables.search_pool.HINT_PATIENCE_SECONDS", 0)
    game, view = GAMES["tonk"], first_view("tonk")
    long = asyncio.create_task(pool.run(Urgency.REVIEW, "long"))
    await idle()
    assert await pool.hint(game, view, None) == best_line(game, view)
    after = asyncio.create_task(pool.run(Urgency.REVIEW, "after"))
    await idle()
    assert [name for name, _ in held] == ["long"]
    held[0][1].set_result(1)
    await idle()
    held[1][1].set_result(2)
    assert await asyncio.gather(long, after) == [1, 2]


async def test_when_a_worker_dies_the_next_search_gets_a_new_one(pool):
    game, view = GAMES["tonk"], first_view("tonk")
    fatal, move = await asyncio.gather(
        pool.run(Urgency.MOVE, partial(os._exit, 1)),
        pool.choose(game, view, "hard"),
        return_exceptions=True,
    )
    assert (type(fatal), move) == (SearchFailed, computer.choose(game, view, "hard"))


async def test_a_search_that_fails_is_reported_without_its_cards(pool, errors):
    submit = patch.object(ProcessPoolExecutor, "submit", side_effect=KeyError("7H"))
    with submit, pytest.raises(SearchFailed):
        await pool.choose(GAMES["tunge"], first_view("tunge"), "hard")
    assert errors.pop().getMessage() == "a search failed (KeyError)"


async def test_a_search_that_hangs_is_tried_once_more_and_then_fails(pool, held, monkeypatch):
    monkeypatch.setattr("bot.tables.search_pool.PATIENCE_SECONDS", 0)
    with pytest.raises(SearchFailed):
        await pool.choose(GAMES["tunge"], first_view("tunge"), "hard")
    assert len(held) == 2


async def test_nobody_holds_the_computer_up_by_leaving_and_joining(evening, game):
    await evening.restart(pause=1.5)
    leaver, fidget, _third = evening.in_turn(await evening.sit(game, 3))
    await leaver.slash(f"{game} leave")
    for command in ("leave", "join", "leave", "join"):
        await evening.wait(1)
        await fidget.slash(f"{game} {command}")
    assert "computer" in await evening.makers()
