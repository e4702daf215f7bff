"""What a newcomer does with what the page offers."""

import re

LESSONS = {
    "tunge": ["4-5-6", "Draw", "9-9", "A-Q", "7-8", "7-7", "10-J-Q-K"],
    "tonk": ["Take 2♠", "K♦", "Draw", "Spread 4♥", "Hit 9♣", "Knock", "Knock"],
}
_WANTED = (r"Spread.*|Hit.*|\w+(-\w+)+.*", "Draw.*|Pass", r".*\w+[♣♦♥♠].*")


async def do(visitor, move):
    """Make a lesson's move, after going on to its task if the last move is still showing."""
    if "Next" in await visitor.labels():
        await visitor.press("Next")
    await visitor.press(move)


async def make_a_move(visitor, knocks_below=20):
    """In the newest message: a low knock, a play or a lay; else a draw, or the highest discard."""
    labels = await visitor.labels()
    low_knock = rf"Knock \(({'|'.join(map(str, range(knocks_below)))})\)"
    for wanted in (low_knock, *_WANTED):
        if found := [text for text in labels if re.fullmatch(wanted, text)]:
            await visitor.press(found[-1], visitor.newest)
            return
    raise AssertionError(f"nothing to press among {labels}")


async def next_stop(visitor):
    """Wait until the hand, which must update by itself, wants something of them. Gives its text."""
    await visitor.sees(re.compile("Your turn|Next deal|Rematch|Share"))
    return await visitor.text()
