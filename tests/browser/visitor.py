"""Someone with the demo open in Chromium. They know only what is on the page."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot.demo.server import serve_demo
from tests.seeding import seeded_tables

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE, DESKTOP = 360, 1280
PATIENCE_MS = 30_000

# The page shows the newest of all that was published, and has nothing under way.
CAUGHT_UP = """() => {
    const page = window.simcordPreview;
    return page && page.ready && !page.pendingAction && !page.awaitingRevision;
}"""


def label(text):
    """Matches a label that starts with the text, whichever way its suits are drawn."""
    return re.compile("^" + re.sub("([♠♣])", "\\1\ufe0e?", re.escape(text).replace("/", r"\/")))


class Visitor:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article.channel-message")

    @property
    def newest(self):
        return self.messages.last

    async def text(self, message=None):
        return (await (message or self.newest).inner_text()).replace("\ufe0e", "")

    async def sees(self, text, message=None):
        await expect(message or self.newest).to_contain_text(text, timeout=PATIENCE_MS)
        await self.page.wait_for_function(CAUGHT_UP)

    async def become(self, name):
        await self.page.wait_for_function(CAUGHT_UP)
        (id,) = await self.page.locator("#viewer-picker").select_option(label=name)
        await self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=id)

    async def slash(self, command, **options):
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator(".command-entry", has_text=f"/{command}").first.click()
        for name, value in options.items():
            if not await page.locator(f".command-suggestion[data-value={name}]").is_visible():
                await page.locator(".command-ghost").click()
            await page.locator(f".command-suggestion[data-value={name}]").click()
            await page.keyboard.type(str(value))
            if isinstance(value, str):
                await page.locator(".command-suggestion").first.click()
        async with self._acting():
            await page.locator("#send-message").click()

    def button(self, text, message=None):
        within = (message or self.messages).locator(".component-row")
        return within.get_by_role("button", name=label(text)).last

    async def press(self, text, message=None):
        async with self._acting():
            await self.button(text, message).click()

    async def choose(self, prompt, *texts):
        """With no text, the first option."""
        select = self.messages.get_by_role("combobox", name=label(prompt)).last
        await select.click()
        options = self.page.locator(".select-list:visible .option-label")
        many = await self.page.locator("[aria-multiselectable=true]:visible").count()
        async with self._acting():
            for text in texts or [""]:
                await options.filter(has_text=label(text)).first.click()
            if many:
                await select.click()

    async def overflows(self):
        """Whether anything in a message reaches past the edge of the page."""
        return await self.page.evaluate(
            """() => [...document.querySelectorAll('.component-container *')]
                .some(part => part.getBoundingClientRect().right > window.innerWidth)"""
        )

    async def photograph(self, message):
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        await self.page.wait_for_function(CAUGHT_UP)
        return await message.screenshot()

    @asynccontextmanager
    async def _acting(self):
        await self.page.wait_for_function(CAUGHT_UP)
        before = await self.page.evaluate("window.simcordPreview.lastAction?.requestId")
        yield
        await self.page.wait_for_function(
            "before => window.simcordPreview.lastAction?.requestId !== before", arg=before
        )
        await self.page.wait_for_function(CAUGHT_UP)
        action = await self.page.evaluate("window.simcordPreview.lastAction")
        assert not action["rejected"], action


@asynccontextmanager
async def a_visitor(url, width, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(url)
        await page.wait_for_function(CAUGHT_UP)
        yield Visitor(page)
        await browser.close()


@asynccontextmanager
async def a_seeded_demo(folder, seed, pause=0):
    with seeded_tables(seed, salt="1453719240817422336"):
        async with serve_demo(str(folder / "demo.sqlite3"), pause) as preview:
            yield preview.url
