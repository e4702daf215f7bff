"""What a newcomer does with what the page offers."""

import re

LESSONS = {
    "tunge": ["4-5-6", "Draw", "9-9", "A-Q", "7-8", "7-7", "10-J-Q-K"],
    "tonk": ["Take 2♠", "K♦", "Draw", "Spread 4♥", "Hit 9♣", "Knock", "Knock"],
}
_WANTED = (r"Knock \(1?\d\)", r"Spread.*|Hit.*|\w+(-\w+)+.*", "Draw.*|Pass", r"\w+[♣♦♥♠].*")


async def do(visitor, move):
    """Make a lesson's move, after going on to its task if the last move is still showing."""
    if "Next" in await visitor.labels(visitor.newest):
        await visitor.press("Next")
    await visitor.press(move)


async def take_a_turn(visitor, hand):
    """One move: a low knock, a play or a lay; else a draw, or the highest discard."""
    await visitor.scroll_to(hand.locator(".component-row").last)
    labels = await hand.locator(".component-row button").all_inner_texts()
    for wanted in _WANTED:
        if found := [text for text in labels if re.fullmatch(wanted, text)]:
            await visitor.press(found[-1], hand)
            return
    raise AssertionError(f"nothing to press among {labels}")


async def play_on(visitor, hand, turns=300):
    """Until the deal is over, or for so many moves. The page must update by itself."""
    for _ in range(turns):
        await visitor.sees(re.compile("Your turn|wins? the (deal|match)"), hand)
        if "Your turn" not in await visitor.text(hand):
            return
        assert not await visitor.overflows()
        await take_a_turn(visitor, hand)
