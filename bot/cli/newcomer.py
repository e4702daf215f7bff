"""`tunge` alone: the bot if a token is set, and otherwise the demo."""

import argparse
import os
import sys
from pathlib import Path

from bot.cli import demo, parser, run
from bot.settings import BadSetting, read_settings, require_token


def main(arguments: argparse.Namespace) -> int:
    try:
        settings = read_settings(os.environ, Path.cwd())
    except BadSetting:
        return run.main(arguments)
    try:
        require_token(settings)
    except BadSetting as no_token:
        print(*settings.warnings, no_token, sep="\n", file=sys.stderr)
        print("Until then, here is the demo.\n", file=sys.stderr)
        return demo.main(parser().parse_args(["demo"]))
    return run.main(arguments)
