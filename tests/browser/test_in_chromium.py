import pytest

from tests.browser.playing import LESSONS, do, play_on
from tests.browser.visitor import DESKTOP, PHONE, a_visitor


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
async def test_a_newcomer_finishes_the_lesson_and_then_a_deal(game, width):
    async with a_visitor(width=width) as ana:
        await ana.slash(f"{game} learn")
        for move in LESSONS[game]:
            assert not await ana.overflows()
            await do(ana, move)
            assert "✅" in await ana.text()
        await ana.press("Play the computer")
        hand = ana.messages.first
        await ana.scroll_to(ana.button("Start", hand))
        await ana.press("Start", hand)
        await play_on(ana, hand)
        await ana.sees("the deal", ana.newest)
        picture = ana.newest.locator("img.gallery-image")
        assert await picture.evaluate("async image => (await image.decode(), image.naturalWidth)")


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
