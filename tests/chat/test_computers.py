"""The computer's levels, and the pool in which it searches."""

import asyncio
import multiprocessing
import os
from concurrent.futures import Future, ProcessPoolExecutor
from unittest.mock import patch

import pytest

from bot.tables.search_pool import Busy, SearchPool
from engine import computer
from engine.games import GAMES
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


class Fatal:
    """A view that ends the process to which it is sent."""

    def __reduce__(self):
        return os._exit, (1,)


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
    with patch.object(computer, "search", side_effect=AssertionError("on the event loop")):
        (ana,) = await evening.sit("tunge", 1, computers=1, level="hard")
        await ana.finish_turn()
    assert "computer" in await evening.makers()
    assert multiprocessing.active_children()


async def test_a_table_goes_on_when_no_search_can_be_started(evening, game):
    with patch.object(ProcessPoolExecutor, "submit", side_effect=OSError("no more processes")):
        (ana,) = await evening.sit(game, 1, computers=1, level="hard")
        await ana.finish_turn()
    assert ana.on_turn


async def test_when_the_pool_is_busy_the_move_is_normals_at_once(pool):
    game, view = GAMES["tunge"], first_view("tunge")
    searches = [asyncio.create_task(pool.choose(game, view, "hard")) for _ in range(3)]
    await asyncio.sleep(0)
    assert [search.done() for search in searches] == [False, False, True]
    assert searches[-1].result() == game.normal(view)
    for search in searches:
        search.cancel()


async def test_when_a_worker_dies_the_move_is_normals_and_the_next_search_works(pool):
    game, view = GAMES["tonk"], first_view("tonk")
    fatal, move = await asyncio.gather(
        pool.second_guess(game, Fatal(), None),
        pool.choose(game, view, "hard"),
        return_exceptions=True,
    )
    assert (type(fatal), move) == (Busy, game.normal(view))
    assert await pool.second_guess(game, view, move) is None


async def test_a_search_that_fails_is_reported_and_the_move_is_normals(pool, errors):
    game, view = GAMES["tunge"], first_view("tunge")
    with patch.object(ProcessPoolExecutor, "submit", side_effect=KeyError("7H")):
        assert await pool.choose(game, view, "hard") == game.normal(view)
    assert errors.pop().getMessage() == "a search failed (KeyError)"


async def test_a_search_that_takes_too_long_gives_way_to_normals_move(pool, monkeypatch):
    game, view = GAMES["tunge"], first_view("tunge")
    monkeypatch.setattr("bot.tables.search_pool.PATIENCE_SECONDS", 0)
    with patch.object(ProcessPoolExecutor, "submit", return_value=Future()):
        assert await pool.choose(game, view, "hard") == game.normal(view)


async def test_nobody_holds_the_computer_up_by_leaving_and_joining(evening, game):
    await evening.restart(pause=1.5)
    leaver, fidget, _third = evening.in_turn(await evening.sit(game, 3))
    await leaver.slash(f"{game} leave")
    for command in ("leave", "join", "leave", "join"):
        await evening.wait(1)
        await fidget.slash(f"{game} {command}")
    assert "computer" in await evening.makers()
