"""Memory and task counts return to their idle level."""

from collections.abc import Iterator

from tests.loopback.process import BotProcess

GAUGES = ("tunge_tasks", "tunge_tables", "tunge_postings", "tunge_timers")
MEGABYTES = "megabytes"
MEGABYTES_KEPT = 30
"""For the bounded caches, and for what the allocator does not hand back."""

Level = dict[str, float]


async def level(bot: BotProcess) -> Level:
    gauges = await bot.gauges()
    return {name: gauges[name] for name in GAUGES} | {MEGABYTES: round(bot.rss_bytes / 1e6)}


def growth(idle: Level, now: Level) -> Iterator[str]:
    for name, figure in now.items():
        if figure > idle[name] + (MEGABYTES_KEPT if name == MEGABYTES else 0):
            yield f"{name} stays at {figure:g}, and was {idle[name]:g} when idle"
