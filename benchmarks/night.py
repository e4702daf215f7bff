"""Game nights: how few opponents meet again, and a night of 64 under Discord's limits.

`python -m benchmarks.night [seating] [crowd]` ends with status 1 if a target is missed.
"""

import argparse
import asyncio
import sys
import time
from random import Random
from statistics import mean

from benchmarks.load.crowd import Crowd, a_crowd
from engine.games import GAMES
from tests.loopback.faults import LATENCY
from tests.loopback.message import Message
from tests.loopback.people import Person
from tests.loopback.places import Channel
from tests.loopback.reading import control, hand_of, offers, table_of
from tests.loopback.server import until
from tests.night.simulated import a_random_draw, as_the_bot_does, repeats, simulate

NIGHTS, SHOWN = 30, (4, 6, 8, 12, 16, 24, 32, 64)
PLAYERS, ROUNDS, THINKING_SECONDS = 64, 2, 2
MENTIONED_WITHIN, UP_WITHIN, MOST_429S = 10, 30, 20

UpAt = dict[int | None, float]
"""When each table's message was first seen, by the table's id."""


def seating() -> bool:
    """Meetings of two who have met before, in a night of 3 rounds: the bot, and a random draw."""
    for most in (4, 3):
        found = {
            players: [
                mean(repeats(simulate(players, most, 3, Random(n), seats)) for n in range(NIGHTS))
                for seats in (as_the_bot_does, a_random_draw)
            ]
            for players in range(4, 65)
        }
        print(f"  tables of up to {most}")
        for players in SHOWN:
            print(f"    {players} players: {found[players][0]:.1f} against {found[players][1]:.1f}")
        ours, drawn = map(mean, zip(*found.values(), strict=True))
        print(f"    the mean of every number from 4 to 64: {ours:.2f} against {drawn:.2f}")
        if ours >= drawn:
            return False
    return True


def crowd() -> bool:
    """64 people play two rounds in one channel, with Discord's latency and limits."""
    return all([asyncio.run(_night(game)) for game in GAMES])  # noqa: C419  # Each one runs.


async def _night(game: str) -> bool:
    async with a_crowd() as crowd:
        server, channel = crowd.server, crowd.server.channel()
        server.faults.latency, server.limits.enforced = LATENCY, True
        people = [server.person(f"Player {number}") for number in range(PLAYERS)]
        up_at: UpAt = {}

        def saw(message: Message) -> None:
            if not message.ephemeral and control(message, "hand", "record"):
                up_at.setdefault(table_of(message), time.monotonic())

        server.on_message.append(saw)
        sign_up = await people[0].slash(channel, f"{game} night", rounds=ROUNDS, deals=1).reply()
        await asyncio.gather(*(person.press(sign_up, "Join") for person in people[1:]))
        await people[0].press(sign_up, "Start")
        playing = [
            _play(crowd, channel, person, Random(n), up_at) for n, person in enumerate(people)
        ]
        await asyncio.wait_for(asyncio.gather(*playing), 1200)
        await until(lambda: any("is the champion" in m.text for m in server.messages(channel)), 60)

        met = [_report_round(crowd, game, number, up_at) for number in range(1, ROUNDS + 1)]
        ((by_clock,),) = crowd.rows("SELECT COUNT(*) FROM moves WHERE maker <> 'person'")
        refused, faults = server.traffic.statuses[429], [*server.violations, *crowd.bot.errors]
        print(f"  {game}: {refused} answers of 429, {by_clock} moves by the clock, faults {faults}")
        return all(met) and refused < MOST_429S and not faults


def _report_round(crowd: Crowd, game: str, number: int, up_at: UpAt) -> bool:
    tables = crowd.rows(
        "SELECT DISTINCT id, opened_at FROM matches JOIN night_seats ON match_id = id "
        f"WHERE round = {number}"
    )
    began = min(opened for _, opened in tables) - time.time() + time.monotonic()
    calls = [each for each in crowd.server.chat.notifications if f"Round {number}" in each.text]
    mentioned, up = max(c.at for c in calls) - began, max(up_at[id] for id, _ in tables) - began
    limit, seconds = crowd.server.limits.channel
    print(
        f"  {game}, round {number}: {len(calls)} mentions within {mentioned:.1f} s, "
        f"{len(tables)} tables up within {up:.1f} s "
        f"(the channel's limit alone takes {len(tables) // limit * seconds} s)"
    )
    everyone_once = len({call.user_id for call in calls}) == len(calls) == PLAYERS
    return everyone_once and mentioned <= MENTIONED_WITHIN and up <= UP_WITHIN


async def _play(
    crowd: Crowd, channel: Channel, person: Person, random: Random, up_at: UpAt
) -> None:
    """Open the hand from each round's mention, and play from it until the match is over.

    In the first round nobody does so until every table is up. That is the worst case, since an
    open hand lends a token with which its table can be posted outside the channel's limit.
    """
    for number in range(1, ROUNDS + 1):
        while not (call := _call_to(crowd, person, number)):
            await asyncio.sleep(0.5)
        while number == 1 and len(up_at) < call.content.count("Table"):
            await asyncio.sleep(0.5)
        await asyncio.sleep(random.uniform(1, 5))
        hand = await person.press(call, "My hand").reply()
        while not control(hand, "record"):
            await asyncio.sleep(random.uniform(0.5, 1.5) * THINKING_SECONDS)
            hand = crowd.server.current(hand) or hand_of(person, channel)
            if offered := offers(hand):
                knocks = [offer for offer in offered if offer.move == "knock"]
                await (knocks or offered)[0].take(person, hand)


def _call_to(crowd: Crowd, person: Person, number: int) -> Message | None:
    own = (each for each in crowd.server.chat.notifications if each.user_id == person.id)
    return next((each.message for each in own if f"Round {number}" in each.text), None)


def main() -> int:
    scenes = {scene.__name__: scene for scene in (seating, crowd)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.night", description=__doc__)
    parser.add_argument("scenes", nargs="*", help=f"of {', '.join(scenes)} (default: both)")
    names = parser.parse_args().scenes or scenes
    if unknown := set(names) - set(scenes):
        parser.error(f"there is no scene {unknown.pop()!r}")
    missed = []
    for name in names:
        print(f"{name}: {scenes[name].__doc__}", flush=True)
        if not scenes[name]():
            missed.append(name)
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
