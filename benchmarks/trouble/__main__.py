"""`python -m benchmarks.trouble`: each scene's figures, and status 1 if a target is missed."""

import argparse
import asyncio
import gc
import sys
from pathlib import Path

from benchmarks.trouble import clocks, outages
from tests.loopback.process import ROOT

SCENES = {scene.__name__: scene for scene in (clocks.clocks, *outages.SCENES)}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.trouble", description=__doc__)
    parser.add_argument("scenes", nargs="*", help=f"of {', '.join(SCENES)} (default: all)")
    parser.add_argument("--baseline", type=Path, help="a checkout of another version, to run too")
    arguments = parser.parse_args()
    names = arguments.scenes or SCENES
    if unknown := set(names) - set(SCENES):
        parser.error(f"there is no scene {unknown.pop()!r}")
    # A pause of this process would count as the bot's delay, so it collects between scenes only.
    gc.disable()
    missed = []
    for name in names:
        print(f"{name}: {SCENES[name].__doc__}", flush=True)
        if arguments.baseline:
            print(" baseline", flush=True)
            asyncio.run(SCENES[name](arguments.baseline.resolve()))
        print(" this version", flush=True)
        if not asyncio.run(SCENES[name](ROOT)):
            missed.append(name)
        gc.collect()
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
