"""A newcomer's first minutes in the demo, by touch."""

import pytest

from tests.browser.playing import LESSONS, do, make_a_move, next_stop
from tests.browser.visitor import DESKTOP, a_visitor

pytestmark = pytest.mark.asyncio(loop_scope="package")


def on_the_front_door(visitor, game, label):
    return visitor.messages.first.get_by_role("button", name=label).nth(list(LESSONS).index(game))


async def moves_made(visitor):
    async with visitor.env.bot.app.database.reading() as session:
        return len(await session.run("SELECT 1 FROM moves WHERE maker = 'person'"))


async def test_a_newcomer_makes_a_first_move_within_three_taps_of_the_front_door(browser):
    async with a_visitor(browser) as visitor:
        for earlier, (game, name) in enumerate(zip(LESSONS, ("Bo", "Cira"), strict=True)):
            await visitor.become(name)
            assert await visitor.all_in_view(visitor.messages.locator("h3, .component-row button"))
            visitor.taps = 0
            await visitor.tap(on_the_front_door(visitor, game, "Play"))
            await next_stop(visitor)
            picture = visitor.newest.locator("img.gallery-image").last
            assert await picture.evaluate(
                "async image => (await image.decode(), image.naturalWidth)"
            )
            await make_a_move(visitor)
            assert await moves_made(visitor) == earlier + 1
            assert visitor.taps <= 3


async def test_each_lesson_leads_from_the_front_door_into_a_game(browser):
    async with a_visitor(browser) as visitor:
        for earlier, (game, name) in enumerate(zip(LESSONS, ("Bo", "Cira"), strict=True)):
            await visitor.become(name)
            await visitor.tap(on_the_front_door(visitor, game, "Learn"))
            await visitor.sees("Only you can see this")
            for move in LESSONS[game]:
                await do(visitor, move)
                assert "✅" in await visitor.text()
                assert not await visitor.overflows()
            await visitor.press("Play")
            await next_stop(visitor)
            await make_a_move(visitor)
            assert await moves_made(visitor) == earlier + 1


async def test_each_person_sees_only_their_own_hand_and_a_table_outlasts_a_restart(
    browser, tmp_path
):
    async with a_visitor(browser, seed=3, folder=tmp_path, width=DESKTOP) as visitor:
        await visitor.slash("tunge start")
        await visitor.become("Bo")
        await visitor.press("Join")
        await visitor.become("Ana")
        await visitor.press("Start")
        anas = await visitor.newest.locator("code").first.inner_text()
        await visitor.become("Bo")
        await visitor.sees("Ana · 12 cards")
        assert anas not in await visitor.page.inner_text("body")
    async with a_visitor(browser, seed=4, folder=tmp_path) as visitor:
        await visitor.press("My hand")
        assert anas in await visitor.newest.inner_text()
