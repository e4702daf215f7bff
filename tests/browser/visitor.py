"""Someone with the demo open on a phone. They can tap only what is on the screen."""

import re
import shutil
import tempfile
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from playwright.async_api import async_playwright

from bot.demo.server import FIRST_ID, PEOPLE, SERVER_ID, serve_demo
from db import players, servers
from db.values import Preferences, ServerSettings
from tests.db.club import a_club
from tests.seeding import seeded_tables

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# This replaces Playwright's own list. The first line is the browser's address bar, which nobody
# sees and which costs more to start than the demo's page. The second would go to the network.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,PaintHolding,LensOverlay,"
    "AimEnabled,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,MediaRouter"
)
PHONE, DESKTOP = 360, 1280
CHAT_HEIGHT = 560
PAGE_HEIGHT = CHAT_HEIGHT + 109  # With the channel's name above, and the box to type in below.
PATIENCE_MS = 30_000

# The page shows the newest of all that was published, and has nothing under way.
CAUGHT_UP = """() => {
    const page = window.simcordPreview;
    return page && page.ready && !page.pendingAction && !page.awaitingRevision;
}"""

NEWEST_SAYS = """pattern => new RegExp(pattern).test(
    [...document.querySelectorAll("article.channel-message")].at(-1)?.textContent)"""

# The middle of an element, if a finger there would touch it. Layout is given two frames to settle.
WITHIN_REACH = """async element => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    if (!element.isConnected) return "redrawn";
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const shows = y => element.contains(document.elementFromPoint(x, y));
    return [box.top + 2, y, box.bottom - 2].every(shows) ? [x, y] : null;
}"""


def label(text):
    """Matches a label that starts with the text, whichever way its suits are drawn."""
    return re.compile("^" + re.sub("([♠♣])", "\\1\ufe0e?", re.escape(text).replace("/", r"\/")))


class Visitor:
    def __init__(self, page, env):
        self.page, self.env = page, env
        self.messages = page.locator("article.channel-message")
        self.taps = 0

    @property
    def newest(self):
        return self.messages.last

    async def text(self, message=None):
        return (await (message or self.newest).inner_text()).replace("\ufe0e", "")

    async def labels(self, message=None):
        buttons = (message or self.newest).locator(".component-row button:not([role=combobox])")
        return [text.replace("\ufe0e", "") for text in await buttons.all_inner_texts()]

    async def height(self, message=None):
        """In pixels, with the lines that Discord puts above a message."""
        await self._caught_up()
        return round((await (message or self.newest).bounding_box())["height"])

    async def in_view(self, element):
        return await self._middle(element) is not None

    async def all_in_view(self, elements):
        """Whether there are some, and each lies wholly inside the chat."""
        await self._middle(self.newest)
        return await elements.evaluate_all(
            """elements => {
                const chat = document.querySelector("#channel-timeline").getBoundingClientRect();
                const boxes = elements.map(element => element.getBoundingClientRect());
                return boxes.some(box => box.height) && boxes.every(box => !box.height
                    || box.top >= chat.top && box.bottom <= chat.bottom && box.right <= chat.right);
            }"""
        )

    async def overflows(self):
        """Whether anything in a message reaches past the edge of the page."""
        return await self.page.evaluate(
            """() => [...document.querySelectorAll('.message-components *')]
                .some(part => part.getBoundingClientRect().right > window.innerWidth)"""
        )

    async def sees(self, text):
        """Wait until the newest message holds this text, or matches this pattern."""
        pattern = text.pattern if isinstance(text, re.Pattern) else re.escape(text)
        await self.page.wait_for_function(NEWEST_SAYS, arg=pattern, polling=50)
        await self._caught_up()

    async def tap(self, element):
        """Unlike Playwright's own tap, this scrolls nothing into view."""
        point = await self._middle(element)
        assert point, f"out of view: {element}"
        await self.page.touchscreen.tap(*point)
        self.taps += 1

    async def scroll_to(self, element):
        """The visitor's own scrolling, which a test has to ask for."""
        await element.dispatch_event("touchmove")
        await element.evaluate("element => element.scrollIntoView({block: 'nearest'})")

    async def become(self, name):
        if await self.page.locator("#viewer-picker :checked").inner_text() != name:
            await self._pick("#viewer-picker", name, "viewerId")

    async def open_channel(self, name):
        await self._pick("#channel-picker", f"# {name}", "lastAction.requestId")

    async def slash(self, command, **options):
        page = self.page
        await self._caught_up()
        await self.tap(page.locator("#channel-composer-input"))
        await page.keyboard.insert_text(f"/{command}")
        await self.tap(page.locator(".command-entry", has_text=f"/{command}").first)
        for name, value in options.items():
            option = page.locator(f".command-suggestion[data-value={name}]")
            if not await option.is_visible():
                await self.tap(page.locator(".command-ghost"))
            await self._tap_in_list(option)
            await page.keyboard.insert_text(str(value))
            if isinstance(value, str):
                await self.tap(page.locator(".command-suggestion").first)
        async with self._acting():
            await self.tap(page.locator("#send-message"))

    def button(self, text, message=None):
        within = (message or self.messages).locator(".message-components")
        return within.get_by_role("button", name=label(text)).last

    async def press(self, text, message=None):
        async with self._acting():
            await self.tap(self.button(text, message))

    async def choose(self, prompt, *texts):
        """With no text, the first option."""
        select = self.messages.get_by_role("combobox", name=label(prompt)).last
        await self._caught_up()
        await self.tap(select)
        options = self.page.locator(".select-list:visible :is(.option-label, .entity-name)")
        many = await self.page.locator("[aria-multiselectable=true]:visible").count()
        async with self._acting():
            for text in texts or [""]:
                await self._tap_in_list(options.filter(has_text=label(text)).first)
            if many:
                await self.tap(select)

    async def photograph(self, message=None, path=None):
        """A PNG of one whole message, however tall, or else of the screen."""
        await self.page.evaluate("document.activeElement.blur()")
        await self.page.mouse.move(0, 0)  # What was last tapped stays lit until then.
        await self._caught_up()
        if not message:
            return await self.page.screenshot(path=path)
        size = self.page.viewport_size
        await self.page.set_viewport_size({**size, "height": 3 * size["height"]})
        await self.scroll_to(message)
        await self.page.wait_for_timeout(500)  # The page reports its new size, and is drawn again.
        await self._caught_up()
        png = await message.screenshot(path=path)
        await self.page.set_viewport_size(size)
        await self.page.wait_for_timeout(500)
        return png

    async def _middle(self, element):
        while (point := await element.evaluate(WITHIN_REACH)) == "redrawn":
            pass
        return point

    async def _tap_in_list(self, option):
        await option.hover()  # This scrolls to it, and a list is meant to be scrolled.
        await self.tap(option)

    async def _pick(self, picker, text, changes):
        await self._caught_up()
        read = f"window.simcordPreview.{changes.replace('.', '?.')}"
        before = await self.page.evaluate(read)
        await self.page.locator(picker).select_option(label=text)
        await self.page.wait_for_function(f"before => {read} && {read} !== before", arg=before)
        await self._caught_up()

    async def _caught_up(self):
        await self.page.wait_for_function(CAUGHT_UP)

    @asynccontextmanager
    async def _acting(self):
        await self._caught_up()
        before = await self.page.evaluate("window.simcordPreview.lastAction?.requestId")
        yield
        await self.page.wait_for_function(
            "before => window.simcordPreview.lastAction?.requestId !== before", arg=before
        )
        await self._caught_up()
        action = await self.page.evaluate("window.simcordPreview.lastAction")
        assert not action["rejected"], action


async def set_language(location, language):
    async with a_club(location) as club, club.database.transaction() as session:
        await servers.save_settings(session, SERVER_ID, ServerSettings(language=language))
        for id, name in enumerate(PEOPLE, FIRST_ID):
            await players.enrol(session, SERVER_ID, id, name, id)
            await players.change_preferences(session, id, lambda _: Preferences(language=language))


@asynccontextmanager
async def a_browser():
    switches = [*QUIET, "--disable-gpu", f"--disable-features={UNUSED_FEATURES}"]
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM, args=switches) as browser,
    ):
        yield browser


@asynccontextmanager
async def a_visitor(browser=None, *, seed=3, language=None, folder=None, width=PHONE, scale=1):
    """Ana, in a demo of her own with seeded shuffles. A `folder` keeps its database."""
    size = {"width": width, "height": PAGE_HEIGHT}
    with (
        tempfile.TemporaryDirectory() as temporary,
        seeded_tables(seed, salt="1453719240817422336"),
    ):
        database = str(Path(folder or temporary) / "demo.sqlite3")
        if language:
            await set_language(database, language)
        async with (
            nullcontext(browser) if browser else a_browser() as used,
            serve_demo(database, pause=0) as preview,
            await used.new_page(viewport=size, device_scale_factor=scale, has_touch=True) as page,
        ):
            page.set_default_timeout(PATIENCE_MS)
            await page.goto(preview.url)
            await page.wait_for_function(CAUGHT_UP)
            yield Visitor(page, preview.env)
