"""`python -m benchmarks.daily`: each scene's figures, and status 1 if a target is missed."""

import argparse
import asyncio
import sys

from benchmarks.daily.boards import boards
from benchmarks.daily.posts import posts


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.daily", description=__doc__)
    parser.add_argument("scene", nargs="?", choices=["boards", "posts"], help="default: both")
    parser.add_argument("--players", type=int, default=5_000, metavar="N")
    parser.add_argument("--servers", type=int, default=10_000, metavar="N")
    arguments = parser.parse_args()
    if min(arguments.players, arguments.servers) < 100:
        parser.error("--players and --servers must be at least 100")
    scenes = {"boards": (boards, arguments.players), "posts": (posts, arguments.servers)}
    missed = []
    for name in [arguments.scene] if arguments.scene else scenes:
        scene, size = scenes[name]
        print(f"{name}: {scene.__doc__}", flush=True)
        if not asyncio.run(scene(size)):
            missed.append(name)
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
