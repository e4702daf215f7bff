"""A failure of the real process can be replayed, since its cards follow the seed."""

import asyncio

from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.process.sitting import Sitting


async def first_deals(seed, order):
    async with Loopback(seed=seed) as server, BotProcess(server) as bot:
        sittings = [Sitting(bot, "tunge") for _ in order]
        for number in order:
            await sittings[number].start()
        return [(await sitting.stored()).match.deal for sitting in sittings]


async def test_one_seed_deals_the_same_cards_whichever_table_opens_first():
    first, again, other = await asyncio.gather(
        first_deals(1, [0, 1]), first_deals(1, [1, 0]), first_deals(2, [0, 1])
    )
    assert first == again
    assert len({deal.hands for deal in (*first, *other)}) == 4
