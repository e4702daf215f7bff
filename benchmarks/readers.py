"""Time and memory of the record reader as its input doubles, beside plain `json.loads`.

Run it as `python benchmarks/readers.py`.
"""

import json
import platform
import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from bot.cli.records import records
from engine import BadRecord, replay
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import Match
from engine.record import assemble, write_record
from engine.shuffle import Shuffle

PIECE = 65_536


def match_of(deals: int, indent: int | None = None) -> str:
    game, rng, shuffle = GAMES["tunge"], Random(1), Shuffle(bytes(32), "1")
    rules = complete(game.house_rules, {})
    match = Match.start(game, rules, 2, deals, shuffle)
    moves: list[list[str]] = [[]]
    while not match.over:
        if match.deal.outcome:
            match = match.next_deal()
            moves.append([])
        move = rng.choice(match.deal.legal())
        match = match.play(move)
        moves[-1].append(str(move))
    record = assemble(game, rules, ["Ana", "Bo"], shuffle, moves)
    return json.dumps(json.loads(write_record(record)), indent=indent)


def with_note(note: object) -> str:
    return json.dumps(json.loads(match_of(1)) | {"note": note})


SHAPES: dict[str, Callable[[int], str]] = {
    "match, one line": lambda scale: match_of(400 * scale),
    "match, indented": lambda scale: match_of(400 * scale, indent=2),
    "empty objects": lambda scale: with_note([{}] * 240_000 * scale),
    "escaped quotes": lambda scale: with_note('"' * 480_000 * scale),
}


def read(data: bytes, replayed: bool = False) -> None:
    (record,) = records(data[at : at + PIECE] for at in range(0, len(data), PIECE))
    if isinstance(record, BadRecord):
        raise record
    if replayed:
        deque(replay(record), maxlen=0)


def milliseconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return 1000 * min(once() for _ in range(3))


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}; CPU time, best of three")
    print("| Input | Size | Read | Read and replay | `json.loads` | Memory | `json.loads` memory |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for shape, make in SHAPES.items():
        for scale in (1, 2, 4):
            data = make(scale).encode()
            ours, plain = partial(read, data), partial(json.loads, data)
            times = [milliseconds(work) for work in (ours, partial(read, data, True), plain)]
            peaks = [peak_megabytes(work) for work in (ours, plain)]
            cells = [f"{each:.0f} ms" for each in times] + [f"{each:.1f} MB" for each in peaks]
            print(f"| {shape} | {len(data) / 1e6:.1f} MB | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
