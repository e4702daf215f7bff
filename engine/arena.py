"""Computers against each other. Each deck is played once for every rotation of the seats."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

from engine.cards import DECK
from engine.computer import choose
from engine.game import Deal, Game, Outcome
from engine.house_rules import Rules

_Z95 = NormalDist().inv_cdf(0.975)


class Result(Struct, frozen=True):
    """One deal, for each entrant in the order entered."""

    shares: tuple[float, ...]
    """Winners share the deal equally."""
    scores: tuple[int, ...]


class Estimate(Struct, frozen=True):
    """A measured mean, with how far it can be trusted."""

    mean: float
    margin: float | None
    """Half the 95% interval. One deck gives none."""


def play_deal(game: Game, deal: Deal, levels: Sequence[str]) -> Outcome:
    while (seat := deal.turn) is not None:
        deal = deal.play(choose(game, deal.view(seat), levels[seat]))
    assert deal.outcome
    return deal.outcome


def contest(
    game: Game, rules: Rules, levels: Sequence[str], decks: int, seed: int
) -> Iterator[Result]:
    """The results deal by deal. Those of one deck follow each other."""
    players = len(levels)
    for number in range(decks):
        rng = Random(f"{seed}:{number}")
        deal = game.deal(tuple(rng.sample(DECK, len(DECK))), 0, players, rules)
        for shift in range(players):
            seated = [levels[(seat - shift) % players] for seat in range(players)]
            outcome = play_deal(game, deal, seated)
            winners = outcome.winners or range(players)
            seats = [(entrant + shift) % players for entrant in range(players)]
            yield Result(
                tuple((seat in winners) / len(winners) for seat in seats),
                tuple(outcome.scores[seat] for seat in seats),
            )


def estimate(figures: Sequence[float], players: int) -> Estimate:
    """The mean of one figure a deal. A deck's deals share their luck, so a deck counts once."""
    decks = [fmean(figures[at : at + players]) for at in range(0, len(figures), players)]
    margin = _Z95 * stdev(decks) / len(decks) ** 0.5 if len(decks) > 1 else None
    return Estimate(fmean(decks), margin)
