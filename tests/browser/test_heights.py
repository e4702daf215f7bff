"""Every screen of a match keeps to its room on a phone, and nothing has to be scrolled to."""

import re

import pytest

from tests.browser.playing import make_a_move, next_stop
from tests.browser.visitor import a_visitor

pytestmark = pytest.mark.asyncio(loop_scope="package")

LOBBY, TABLE, HAND, RESULT = 340, 480, 520, 560
HINTS = 2
MOST_CARDS, MOST_SPREADS = 14, 3
"""The heights are promised for positions up to these."""


def is_ordinary(ana):
    (table,) = ana.env.bot.app.tables
    view = table.seen_by(0)
    return len(view.hand) <= MOST_CARDS and len(getattr(view, "spreads", ())) <= MOST_SPREADS


@pytest.mark.parametrize(("game", "computers"), [("tunge", 3), ("tonk", 2)])
async def test_each_screen_of_a_match_keeps_to_its_height(browser, game, computers):
    async with a_visitor(browser) as ana:
        await ana.slash(f"{game} start", computers=computers, deals=3)
        table, turns = ana.messages.nth(1), 0
        assert await ana.height(table) <= LOBBY
        await ana.press("Start")
        while "Rematch" not in (text := await next_stop(ana)):
            assert not await ana.overflows()
            if "Next deal" in text:
                assert max(await ana.height(table), await ana.height()) <= RESULT, text
                await ana.press("Next deal", ana.newest)
                continue
            assert await ana.all_in_view(ana.newest.locator("button, img")), text
            if is_ordinary(ana):
                assert await ana.height(table) <= TABLE, await ana.text(table)
                assert await ana.height() <= HAND, text
                turns += 1
                if turns <= HINTS:
                    await ana.press("Hint", ana.newest)
                    await ana.sees("Play the hint")
                    assert await ana.height() <= HAND, await ana.text()
            await make_a_move(ana)
        assert turns > 10
        assert re.search("wins? the match", await ana.text(table))
        assert max(await ana.height(table), await ana.height()) <= RESULT
        await ana.press("Review", ana.newest)
        await ana.sees("Good choices")
        assert await ana.height() <= RESULT, await ana.text()
        await ana.press("Try again", ana.newest)
        assert await ana.all_in_view(ana.newest.locator("button, img"))
