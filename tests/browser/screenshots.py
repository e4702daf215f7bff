"""`make screenshots`: the docs' screenshots, from the demo at the width of a phone."""

import asyncio
import io
import re
from pathlib import Path

from PIL import Image

from bot.demo.server import PEOPLE
from tests.browser.playing import make_a_move, next_stop
from tests.browser.visitor import a_visitor

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
SCALE, GAP = 2, 24


async def a_match():
    """Four friends play Tunge: the table and a hand that can force a pick-up, and the result."""
    async with a_visitor(seed=3, scale=SCALE) as visitor:
        await visitor.slash("tunge start", deals=2)
        for name in PEOPLE[1:]:
            await visitor.become(name)
            await visitor.press("Join")
        await visitor.become(PEOPLE[0])
        await visitor.press("Start")
        table, taken = visitor.messages.nth(1), []
        while "Rematch" not in (text := await visitor.text(table)):
            await visitor.become(re.search(r"(\w+)'s turn|Waiting for (\w+)", text).expand(r"\1\2"))
            if "Next deal" in await next_stop(visitor):
                await visitor.press("Next deal", visitor.newest)
                continue
            laid = re.findall(r"\w: \w", text)
            if not taken and len(laid) > 1 and "+" in "".join(await visitor.labels()):
                taken = [await visitor.photograph(each) for each in (table, visitor.newest)]
            await visitor.press((await visitor.labels())[0], visitor.newest)
        return [*taken, await visitor.photograph(table)]


async def daily_deal():
    """Three people play it and share it: the last one's result, its share, and the board."""
    async with a_visitor(seed=5, scale=SCALE) as visitor:
        await visitor.slash("tonk daily")
        for name, knocks_below in (("Ana", 30), ("Bo", 12), ("Cira", 20)):
            if name != "Ana":
                await visitor.become(name)
                await visitor.press("Play")
            while "Share" not in (text := await next_stop(visitor)):
                if "Next deal" in text:
                    await visitor.press("Next deal")
                else:
                    await make_a_move(visitor, knocks_below)
            if name == "Cira":
                result = await visitor.photograph(visitor.newest)
            await visitor.press("Share")
        shared = await visitor.photograph(visitor.newest)
        await visitor.press("Results")
        return [result, shared, await visitor.photograph(visitor.newest)]


def side_by_side(pngs):
    images = [Image.open(io.BytesIO(png)).convert("RGB") for png in pngs]
    size = len(images) * (images[0].width + GAP), max(each.height for each in images) + 2 * GAP
    sheet = Image.new("RGB", size, images[0].getpixel((0, 0)))
    for place, image in enumerate(images):
        sheet.paste(image, (place * (image.width + GAP), GAP))
    return sheet


if __name__ == "__main__":
    for name, scene in (("tunge", a_match), ("daily", daily_deal)):
        side_by_side(asyncio.run(scene())).save(FOLDER / f"{name}.png", optimize=True)
