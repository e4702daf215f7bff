"""A newcomer's first minutes in the demo, by touch."""

import pytest

from tests.browser.playing import LESSONS, do, make_a_move, next_stop
from tests.browser.visitor import DESKTOP, PHONE, a_visitor


def on_the_front_door(visitor, game, label):
    return visitor.messages.first.get_by_role("button", name=label).nth(list(LESSONS).index(game))


def moves_made(visitor):
    return [table.contested for table in visitor.env.bot.app.tables]


async def test_a_newcomer_makes_a_first_move_within_three_taps_of_the_front_door(game):
    async with a_visitor() as ana:
        assert await ana.all_in_view(ana.newest.locator("h3, .component-row button"))
        await ana.tap(on_the_front_door(ana, game, "Play"))
        await next_stop(ana)
        picture = ana.newest.locator("img.gallery-image").last
        assert await picture.evaluate("async image => (await image.decode(), image.naturalWidth)")
        assert moves_made(ana) == [False]
        await make_a_move(ana)
        assert moves_made(ana) == [True]
        assert ana.taps <= 3


@pytest.mark.parametrize(("game", "width"), [("tunge", PHONE), ("tonk", PHONE), ("tunge", DESKTOP)])
async def test_the_lesson_leads_from_the_front_door_into_a_game(game, width):
    async with a_visitor(width=width) as ana:
        await ana.tap(on_the_front_door(ana, game, "Learn"))
        await ana.sees("Only you can see this")
        for move in LESSONS[game]:
            assert not await ana.overflows()
            await do(ana, move)
            assert "✅" in await ana.text()
        await ana.press("Play")
        await next_stop(ana)
        await make_a_move(ana)
        assert moves_made(ana) == [True]


async def test_each_person_sees_only_their_own_hand_and_a_table_outlasts_a_restart(tmp_path):
    async with a_visitor(seed=3, folder=tmp_path) as visitor:
        await visitor.slash("tunge start")
        await visitor.become("Bo")
        await visitor.press("Join")
        await visitor.become("Ana")
        await visitor.press("Start")
        anas = await visitor.newest.locator("code").first.inner_text()
        await visitor.become("Bo")
        await visitor.sees("Ana · 12 cards")
        assert anas not in await visitor.page.inner_text("body")
    async with a_visitor(seed=4, folder=tmp_path) as visitor:
        await visitor.press("My hand")
        assert anas in await visitor.newest.inner_text()
