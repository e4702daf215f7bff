"""The console script. Each command's module is imported only when it is asked for."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence

from engine.computer import LEVELS
from engine.games import GAMES

_FILE = "one record, or many with one a line; - is standard input"


def parser() -> argparse.ArgumentParser:
    tunge = argparse.ArgumentParser(
        prog="tunge",
        description="A Discord bot for Tunge and Tonk. "
        "With no command it runs the bot if a token is set, and otherwise the demo.",
    )
    tunge.add_argument("--version", action="store_true", help="print the version")
    commands = tunge.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord")

    demo = commands.add_parser("demo", help="play in a simulated Discord, in the browser")
    demo.add_argument("--port", type=int, default=0, help="the loopback port (default: any)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    replay = commands.add_parser("replay", help="print a match move by move, and check it")
    replay.add_argument("file", metavar="FILE", help=_FILE)
    replay.add_argument("--trace", action="store_true", help="print each position as JSON")

    hint = commands.add_parser("hint", help="print the computer's move for the last position")
    hint.add_argument("file", metavar="FILE", help=_FILE)
    hint.add_argument("--level", choices=LEVELS, default="normal")
    hint.add_argument(
        "--seed", type=int, default=0, metavar="N", help="accepted, but no level uses chance"
    )

    arena = commands.add_parser("arena", help="play computers against each other")
    arena.add_argument("game", choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
    arena.add_argument("levels", choices=LEVELS, nargs="+", metavar="LEVEL", help="one a seat")
    arena.add_argument(
        "--deals",
        type=int,
        default=200,
        metavar="N",
        help="rounded up to whole decks (default: 200)",
    )
    arena.add_argument("--seed", type=int, default=0, metavar="N", help="picks the decks")
    arena.add_argument("--preset", metavar="NAME", help="house rules (default: a new table's)")

    doctor = commands.add_parser("doctor", help="check settings, token and database")
    doctor.add_argument(
        "--channel", type=_channel_id, metavar="ID", help="also post, edit and delete a table there"
    )

    commands.add_parser("status", help="show the database, the tables and the last backup")

    backup = commands.add_parser("backup", help="copy the SQLite database while the bot runs")
    backup.add_argument("file", metavar="FILE", help="a file, or a folder to put one in")
    backup.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    restore = commands.add_parser("restore", help="put a backup in the SQLite database's place")
    restore.add_argument("file", metavar="FILE")

    copy = commands.add_parser("copy", help="copy an SQLite file into TUNGE_DATABASE, and verify")
    copy.add_argument("file", metavar="FILE")

    commands.add_parser("rebuild", help="work out all totals and ratings afresh from the matches")
    return tunge


def _channel_id(text: str) -> int:
    """Read a channel's id from a number, a mention, or a link to the channel or to a message."""
    found = re.fullmatch(r"(?:<#|\S*/channels/\d+/)?([1-9][0-9]{0,18})(?:>|/\d*)?", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(
            "give the channel's id or link: right-click it to copy one"
        )
    return int(found[1])


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    if arguments.version:
        from importlib.metadata import version  # Slow to import, and seldom needed.

        print(f"tunge {version('tunge')}")
        return 0
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    command = importlib.import_module(f"bot.cli.{arguments.command or 'newcomer'}")
    try:
        status: int = command.main(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Otherwise Python complains once more when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return status
