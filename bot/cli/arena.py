"""`tunge arena`: play computers against each other, and print the results."""

import argparse
import sys
from collections.abc import Sequence

from tqdm import tqdm

from engine.arena import Estimate, Result, contest, estimate
from engine.game import Game
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import merit

USAGE_ERROR = 2


def main(arguments: argparse.Namespace) -> int:
    game, levels = GAMES[arguments.game], arguments.levels
    preset = arguments.preset or next(iter(game.presets))
    if fault := _fault(game, preset, len(levels), arguments.deals):
        print(f"tunge arena: {fault}", file=sys.stderr)
        return USAGE_ERROR
    rules = complete(game.house_rules, game.presets[preset])
    decks = -(-arguments.deals // len(levels))
    deals = contest(game, rules, levels, decks, arguments.seed)
    quiet = not sys.stderr.isatty()
    results = list(tqdm(deals, total=decks * len(levels), unit="deal", leave=False, disable=quiet))
    print(
        f"{game.name}, {preset} rules, seed {arguments.seed}: "
        f"{len(results)} deals, each deck from every seat"
    )
    _print_table(game, levels, results)
    return 0


def _fault(game: Game, preset: str, players: int, deals: int) -> str | None:
    if preset not in game.presets:
        return f"{game.name} has no preset {preset!r}; it has {', '.join(game.presets)}"
    seats = game.players(complete(game.house_rules, game.presets[preset]))
    if players not in seats:
        return (
            f"{game.name} with the {preset} rules seats {seats[0]} to {seats[-1]} players, "
            f"so name that many levels, not {players}"
        )
    return f"--deals must be at least 1, not {deals}" if deals < 1 else None


def _print_table(game: Game, levels: Sequence[str], results: Sequence[Result]) -> None:
    players = len(levels)
    print(f"{'level':<8}{'deals won, %':>16}{'points a deal':>18}{'lead':>18}")
    for entrant, level in enumerate(levels):
        shares = [100 * result.shares[entrant] for result in results]
        scores = [result.scores[entrant] for result in results]
        others = [(sum(each.scores) - each.scores[entrant]) / (players - 1) for each in results]
        leads = [merit(game, own - rest) for own, rest in zip(scores, others, strict=True)]
        print(
            f"{level:<8}{_written(estimate(shares, players), '.1f'):>16}"
            f"{_written(estimate(scores, players), '.2f'):>18}"
            f"{_written(estimate(leads, players), '+.2f'):>18}"
        )
    print(f"The {'lowest' if game.lowest_wins else 'highest'} score wins.", end=" ")
    print("The lead is in points a deal, over the others' average. +/- gives 95% intervals.")


def _written(figure: Estimate, style: str) -> str:
    margin = "?" if figure.margin is None else format(figure.margin, style.lstrip("+"))
    return f"{figure.mean:{style}} +/- {margin}"
