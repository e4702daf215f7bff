"""A failure of the real process can be replayed, since its cards follow the seed."""

import asyncio

from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.process.sitting import Sitting


async def first_deal(seed):
    async with Loopback(seed=seed) as server, BotProcess(server) as bot:
        sitting = await Sitting(bot, "tunge").start()
        return (await sitting.stored()).match.deal


async def test_one_seed_deals_the_same_cards_and_another_does_not():
    first, again, other = await asyncio.gather(*map(first_deal, (1, 1, 2)))
    assert first == again != other
