"""What a newcomer does with what the page offers."""

import re

LESSONS = {
    "tunge": ["4-5-6", "9-9-9", "A-Q", "7-8-9", "8-9-10", "7-7", "K-K"],
    "tonk": ["Take 6♥", "Spread 4♥", "Hit 9♣", "K♦", "Knock", "Knock", "Draw"],
}


async def do(visitor, move):
    """A play is in Quick play, and anything else is a button."""
    await (visitor.choose("Quick play", move) if "-" in move else visitor.press(move))


async def take_a_turn(visitor, hand):
    """One move: the first play on offer; else a low knock, a lay, a draw or the highest discard."""
    await visitor.scroll_to(hand.locator(".component-row").last)
    if await hand.get_by_role("combobox", name="Quick play").count():
        await visitor.choose("Quick play")
        return
    labels = await hand.locator(".component-row button").all_inner_texts()
    for wanted in (r"Knock \(count 1?\d\)", "Spread.*|Hit.*", "Draw.*|Pass", r"\w+[♣♦♥♠].?"):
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
