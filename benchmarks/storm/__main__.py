"""`python -m benchmarks.storm`: the long storm, its figures, and status 1 if a promise broke."""

import argparse
import asyncio
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

from benchmarks.storm.journal import Journal
from benchmarks.storm.storm import Plan, Storm

FAULTS_SHOWN = 10


def progress(storm: Storm) -> None:
    print(f"{storm.kills} kills, {storm.moves} moves", file=sys.stderr)


def figures(storm: Storm) -> dict[str, object]:
    ledger, traffic = storm.ledger, storm.server.traffic
    return {
        "kills": storm.kills,
        "moves": dict(ledger.rows("SELECT maker, count(*) FROM moves GROUP BY maker")),
        "acknowledged": sum(map(bool, storm.receipts.acknowledged.values())),
        "tables": dict(ledger.rows("SELECT game, count(*) FROM matches GROUP BY game")),
        "kinds": dict(ledger.rows("SELECT kind, count(*) FROM matches GROUP BY kind")),
        "nights": dict(ledger.rows("SELECT stage, count(*) FROM nights GROUP BY stage")),
        "nights' standings checked": storm.nights.checked,
        "champions announced": sum(map(bool, storm.nights.podiums.values())),
        "endings": dict(ledger.rows("SELECT ending, count(*) FROM matches GROUP BY ending")),
        "results": ledger.count("results"),
        "players": dict(storm.crowd.deeds),
        "weather": dict(storm.weather.gusts),
        "outages": dict(storm.outages.counts),
        "turns played by the clock, checked": storm.clocks.checked,
        "limits met": dict(traffic.limits),
        "requests": dict(traffic.kinds),
        "statuses": dict(traffic.statuses),
        "codes": dict(traffic.codes),
        "versions of messages audited": sum(map(len, storm.secrecy.sightings.values())),
        "messages checked in lulls": storm.messages_checked,
        "idle before": storm.idle,
        "idle after": storm.after,
    }


async def weather_it(plan: Plan, folder: Path) -> bool:
    storm, began = Storm(plan, folder), time.monotonic()
    journal = Journal()
    storm.server.on_message.append(journal.saw)
    storm.server.on_request.append(journal.heard)
    try:
        await storm.run(progress)
    finally:
        (folder / "bot.log").write_text(storm.bot.output, "utf-8")
        (folder / "discord.log").write_text("".join(journal.lines), "utf-8")
    seconds = round(time.monotonic() - began)
    audit = await storm.audit()
    for name, figure in {"seconds": seconds, **figures(storm)}.items():
        print(f"{name}: {figure}")
    for promise, faults in audit.items():
        print(f"{promise}: {len(faults)} faults", *faults[:FAULTS_SHOWN], sep="\n  ")
    storm.ledger.close()
    return not any(audit.values())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.storm", description=__doc__)
    for name, default in asdict(Plan()).items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=default)
    parser.add_argument("--keep", type=Path, help="a new folder for the database and the logs")
    arguments = vars(parser.parse_args())
    with tempfile.TemporaryDirectory(prefix="tunge-storm-") as temporary:
        if keep := arguments.pop("keep"):
            keep.mkdir(parents=True)
        folder = Path(keep or temporary).resolve()
        return 0 if asyncio.run(weather_it(Plan(**arguments), folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
