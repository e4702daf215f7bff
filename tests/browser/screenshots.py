"""`make screenshots`: the docs' screenshots, from the demo at the width of a phone."""

import asyncio
import io
from pathlib import Path

from PIL import Image

from tests.browser.playing import make_a_move, next_stop
from tests.browser.visitor import a_visitor

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
SCALE, GAP = 2, 24
SEED_COMPUTERS_AND_MOVES = {"tunge": (3, 2, 1), "tonk": (10, 2, 4)}


async def photographs(game):
    """The table, the hand and the result."""
    seed, computers, moves = SEED_COMPUTERS_AND_MOVES[game]
    async with a_visitor(seed=seed, scale=SCALE) as ana:
        await ana.slash(f"{game} start", computers=computers, deals=3)
        await ana.press("Start")
        table, taken = ana.messages.nth(1), []
        while "Rematch" not in (text := await next_stop(ana)):
            if not moves:
                taken += [await ana.photograph(table), await ana.photograph(ana.newest)]
            await (ana.press("Next deal") if "Next deal" in text else make_a_move(ana))
            moves -= 1
        return [*taken, await ana.photograph(table)]


async def daily_deal():
    """Three people play it and share it: the last one's result, its share, and the board."""
    async with a_visitor(seed=5, scale=SCALE) as visitor:
        await visitor.slash("tunge daily")
        # Each begins with another move, and then takes the first on offer.
        for choice, name in enumerate(["Ana", "Bo", "Cira"]):
            if choice:
                await visitor.become(name)
                await visitor.press("Play")
            choices = iter([choice])
            while "Share" not in (text := await next_stop(visitor)):
                if "Next deal" in text:
                    await visitor.press("Next deal")
                else:
                    await visitor.press((await visitor.labels())[next(choices, 0)], visitor.newest)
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
    for name in SEED_COMPUTERS_AND_MOVES:
        side_by_side(asyncio.run(photographs(name))).save(FOLDER / f"{name}.png", optimize=True)
    side_by_side(asyncio.run(daily_deal())).save(FOLDER / "daily.png", optimize=True)
