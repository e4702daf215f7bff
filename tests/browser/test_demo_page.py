"""The demo's own page, by touch at the width of a phone."""

import asyncio

import pytest

from bot.demo.simcord_patches import as_the_bot
from tests.browser.visitor import CHAT_HEIGHT, a_visitor

pytestmark = pytest.mark.asyncio(loop_scope="package")


async def the_bot(visitor, request):
    with as_the_bot(visitor.env):
        task = asyncio.create_task(request)
    return await task


async def test_the_chat_follows_as_discord_does_and_threads_open(browser):
    async with a_visitor(browser, language="da") as ana:
        chat, bot = ana.page.locator("#channel-timeline"), ana.env.bot
        (channel,) = bot.guilds[0].text_channels
        assert (await chat.bounding_box())["height"] == CHAT_HEIGHT

        for command in ("tunge learn", "tonk learn"):
            await ana.slash(command)
            assert await ana.in_view(ana.newest.locator(".component-row").last)

        await the_bot(ana, channel.send("Followed"))
        await ana.sees("Followed")
        assert await ana.in_view(ana.newest)

        await ana.scroll_to(ana.messages.first)
        start = await the_bot(ana, channel.send("Not followed"))
        await ana.sees("Not followed")
        assert not await ana.in_view(ana.newest)

        await ana.slash("cards privacy")
        assert await ana.in_view(ana.button("Slet mig"))

        await the_bot(ana, start.create_thread(name="Side table"))
        await ana.scroll_to(thread := ana.page.locator(".thread-summary"))
        await ana.tap(thread)
        await ana.page.get_by_placeholder("Side table").wait_for()
        await ana.slash("tonk rules")
        await ana.open_channel("cards")
        assert "Side table" in await ana.text(thread)
        assert "started a thread" not in await ana.text(chat)
