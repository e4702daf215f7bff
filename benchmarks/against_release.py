"""Play a level of computer against the same level of another version, two-handed.

    git worktree add ../released 373835e
    python -m benchmarks.against_release ../released tonk hard --deals 4000

The other version answers through its own `tunge hint`, so it runs exactly as it was released.
Each deck is played from both seats, under a new table's rules.
"""

import argparse
import json
import subprocess
import sys
from random import Random

from engine.arena import estimate
from engine.cards import DECK, names
from engine.computer import LEVELS, choose
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import merit

REPORT_EVERY = 250


def play(game, level, deck, seat, other):
    """This version's share of the deal, and its lead in points."""
    preset = dict(next(iter(game.presets.values())))
    deal, moves = game.deal(deck, 0, 2, complete(game.house_rules, preset)), []
    deals = [{"dealer": 0, "deck": names(deck), "moves": moves}]
    record = {"format": 1, "game": game.name, "rules": preset, "players": ["", ""], "deals": deals}
    while deal.turn is not None:
        if deal.turn == seat:
            move = choose(game, deal.view(seat), level)
        else:
            print(json.dumps(record), file=other.stdin, flush=True)
            move = game.read_move(other.stdout.readline())
        moves.append(str(move))
        deal = deal.play(move)
    scores, winners = deal.outcome.scores, deal.outcome.winners
    return (seat in winners) / len(winners), merit(game, scores[seat] - scores[1 - seat])


def report(results):
    won, lead = (estimate(figures, players=2) for figures in zip(*results, strict=True))
    print(
        f"{len(results)} deals: won {won.mean:.1%} +/- {won.margin or 0:.1%}, "
        f"lead {lead.mean:+.2f} +/- {lead.margin or 0:.2f} points a deal",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", help="a folder that holds the other version's source")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=90210)
    arguments = parser.parse_args()
    game, results = GAMES[arguments.game], []
    # `-m` puts the working folder first on the path, so the checkout's code is the one that runs.
    command = [sys.executable, "-B", "-m", "bot", "hint", "-", "--level", arguments.level]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=arguments.checkout, **pipes) as other:
        for number in range(-(-arguments.deals // 2)):
            deck = tuple(Random(f"{arguments.seed}:{number}").sample(DECK, len(DECK)))
            results += [play(game, arguments.level, deck, seat, other) for seat in range(2)]
            if len(results) % REPORT_EVERY == 0 or len(results) >= arguments.deals:
                report(results)


if __name__ == "__main__":
    main()
