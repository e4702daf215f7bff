import argparse
import asyncio
import gc

from benchmarks.load.scenes import SCENES

parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
parser.add_argument("scenes", nargs="*", help=f"of {', '.join(SCENES)} (default: all)")
names = parser.parse_args().scenes or SCENES
if unknown := set(names) - set(SCENES):
    parser.error(f"there is no scene {unknown.pop()!r}")
# A pause of this process would count as the bot's delay, so it collects between scenes only.
gc.disable()
for name in names:
    print(f"{name}: {SCENES[name].__doc__}", flush=True)
    asyncio.run(SCENES[name]())
    gc.collect()
