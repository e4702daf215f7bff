"""`make screenshots`: the docs' screenshots, from the demo at the width of a phone."""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.playing import LESSONS, do, play_on
from tests.browser.visitor import a_visitor

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
SCALE, GAP = 2, 24
SEED_AND_MOVES = {"tunge": (3, 1), "tonk": (10, 2)}


async def photographs(game, folder):
    """The table, the hand, and a step of the lesson."""
    seed, moves = SEED_AND_MOVES[game]
    async with a_visitor(seed, folder=folder, scale=SCALE) as ana:
        await ana.slash(f"{game} start", computers=2)
        await ana.press("Start")
        await play_on(ana, ana.newest, moves)
        await ana.sees("Your turn")
        taken = [await ana.photograph(ana.messages.first), await ana.photograph(ana.newest)]
        await ana.slash(f"{game} learn")
        for move in LESSONS[game][:2]:
            await do(ana, move)
        return [*taken, await ana.photograph(ana.newest)]


def side_by_side(pngs):
    images = [Image.open(io.BytesIO(png)).convert("RGB") for png in pngs]
    size = len(images) * (images[0].width + GAP), max(each.height for each in images) + 2 * GAP
    sheet = Image.new("RGB", size, images[0].getpixel((0, 0)))
    for place, image in enumerate(images):
        sheet.paste(image, (place * (image.width + GAP), GAP))
    return sheet


if __name__ == "__main__":
    for name in SEED_AND_MOVES:
        with tempfile.TemporaryDirectory() as temporary:
            taken = asyncio.run(photographs(name, Path(temporary)))
        side_by_side(taken).save(FOLDER / f"{name}.png", optimize=True)
