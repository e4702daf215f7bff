"""Fit the judge's network for one game by seeded self-play, and write its weights.

    pip install numpy && python -m benchmarks.judge tonk

The learner plays against a mixed field: itself, `normal` and `easy`. Each option that it chooses
is taught what it expected of its next choice, blended with what then happened (Q-learning with
lambda returns). It needs numpy and a C compiler, and the bot needs neither.
"""

import argparse
import os
import time
from itertools import pairwise
from pathlib import Path
from random import Random

# One thread is the quickest for so small a network, and adds in the same order every time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from benchmarks.judge.compiled import Simulator
from engine.games import GAMES
from engine.network import FIRST_LEAD, MOST_RIVALS, POINTS, WIN

HIDDEN = (64, 32)
ROUNDS, DEALS_A_ROUND = 200, 4000
LAMBDA = 0.6
KEPT_ROUNDS, REPLAYED_ROUNDS = 10, 1
BATCH, RATE = 384, 0.002


class Learner:
    """The network in numpy, trained by Adam. It plays by a running mean of its weights."""

    def __init__(self, sizes, rng):
        self.rng, self.steps = rng, 0
        self.centre, self.spread = np.zeros(sizes[0], "f4"), np.ones(sizes[0], "f4")
        self.trained = []
        for inputs, outputs in pairwise(sizes):
            self.trained += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
        self.trained = [each.astype("f4") for each in self.trained]
        self.mean = [each.copy() for each in self.trained]
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.trained]

    def layers(self, facts, weights):
        units = [(facts - self.centre) / self.spread]
        for at in range(0, len(weights) - 2, 2):
            units.append(np.maximum(units[-1] @ weights[at] + weights[at + 1], 0))
        raw = units[-1] @ weights[-2] + weights[-1]
        outputs = 0.5 + 0.5 * np.tanh(raw / 2)
        outputs[:, POINTS] = raw[:, POINTS]
        return units, outputs

    def foresee(self, facts):
        return self.layers(facts, self.mean)[1]

    def standardise(self, facts):
        """Learn from facts that are centred and of like size, which is several times quicker."""
        self.centre, self.spread = facts.mean(0), facts.std(0) + 0.15

    def weights(self):
        """The weights for facts as the engine gives them."""
        first = self.mean[0] / self.spread[:, None]
        return [first, self.mean[1] - self.centre @ first, *self.mean[2:]]

    def for_play(self):
        """The weights in a row, with only the two outputs by which the simulator chooses."""
        last = [each[..., [POINTS, WIN]] for each in self.mean[-2:]]
        return np.concatenate([each.ravel() for each in [*self.weights()[:-2], *last]])

    def learn(self, facts, targets, stress, rate):
        units, outputs = self.layers(facts, self.trained)
        error, slopes = (outputs - targets) * stress / len(facts), []
        for layer in reversed(range(len(units))):
            slopes[:0] = [units[layer].T @ error, error.sum(0)]
            if layer:
                error = error @ self.trained[2 * layer].T * (units[layer] > 0)
        self.steps += 1
        for weights, mean, (first, second), slope in zip(
            self.trained, self.mean, self.moments, slopes, strict=True
        ):
            first += 0.1 * (slope - first)
            second += max(0.002, 1 / self.steps) * (slope * slope - second)
            weights -= rate * (first / (np.sqrt(second) + 1e-7) + 0.01 * weights)
            mean += max(0.002, 5 / (self.steps + 5)) * (weights - mean)


def lessons(game, learner, rows):
    """Each row's facts, its lambda return by today's network, and the stress on each output."""
    network, players = game.network, rows["players"]
    leads = rows["merits"][:, :1] - rows["merits"][:, 1:]
    # Where points only pass between players, a seat's own score is all that it gains.
    points = leads.sum(1) / (players - 1 if game.lowest_wins else players)
    beaten = (leads[:, :, None] > network.leads).reshape(len(rows), -1)
    targets = np.column_stack([points / network.win_points, rows["share"], beaten])
    chosen = np.ascontiguousarray(rows["chosen"])
    if_best, if_chosen = map(learner.foresee, (np.ascontiguousarray(rows["best"]), chosen))
    to_go = rows["to_go"].astype(int)
    for left in range(1, to_go.max() + 1):
        following = np.flatnonzero(to_go == left) + 1
        surprise = targets[following] - if_chosen[following]
        targets[following - 1] = if_best[following] + LAMBDA * surprise
    rival = np.arange(beaten.shape[1]) // len(network.leads)
    stress = np.ones_like(targets)
    stress[:, POINTS] = 3
    stress[:, FIRST_LEAD:] = 0.08 * (rival < players[:, None] - 1)
    return chosen, targets, stress


def fit(game, rounds, seed):
    rng, numbers = Random(f"fit:{seed}"), np.random.default_rng(seed)
    simulator = Simulator(game, HIDDEN, rng)
    simulator.check()
    outputs = FIRST_LEAD + MOST_RIVALS * len(game.network.leads)
    learner, kept, won = Learner((simulator.inputs, *HIDDEN, outputs), numbers), [], []
    for number in range(1, rounds + 1):
        rows, against_normal = simulator.play(learner.for_play(), DEALS_A_ROUND)
        if number == 1:
            learner.standardise(rows["chosen"])
        kept, won = [*kept[-KEPT_ROUNDS:], rows], won + against_normal
        taught = lessons(game, learner, np.concatenate([rows, *rng.sample(kept, REPLAYED_ROUNDS)]))
        order = numbers.permutation(len(taught[0]))
        for batch in np.array_split(order, len(order) // BATCH):
            learner.learn(*(each[batch] for each in taught), RATE * (1.02 - number / rounds))
        if number % 10 == 0:
            print(f"round {number}: {np.mean(won):.1%} against normal, {time.process_time():.0f} s")
            won = []
    return learner.weights()


def written(game, weights):
    layers = [
        np.rint(1000 * np.vstack(weights[at : at + 2]).T).astype(int)
        for at in range(0, len(weights), 2)
    ]
    text = "\n\n".join("\n".join(" ".join(map(str, row)) for row in layer) for layer in layers)
    return (
        f'"""The judge\'s weights, as `python -m benchmarks.judge {game.name}` wrote them."""'
        f'\n\nWEIGHTS = """\n{text}\n"""  # noqa: E501\n'
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    game = GAMES[arguments.game]
    weights = fit(game, arguments.rounds, arguments.seed)
    Path(__file__).parents[2].joinpath("engine", game.name, "weights.py").write_text(
        written(game, weights)
    )
