from math import exp
from operator import mul
from random import Random

import pytest

from engine.tonk.weights import WEIGHTS
from tests.computers.positions import TONK, TUNGE, dealt


def test_the_packed_layers_give_what_plain_arithmetic_gives():
    rng = Random(0)
    units = facts = [rng.uniform(-1, 2) for _ in TONK.network.layers[0].columns]
    for layer in WEIGHTS.strip().split("\n\n"):
        rows = [[int(word) / 1000 for word in line.split()] for line in layer.splitlines()]
        sums = [sum(map(mul, row, [*units, 1])) for row in rows]
        units = [max(0, each) for each in sums]
    forecast = TONK.network.foresee(facts)
    assert forecast.points == pytest.approx(4 * sums[0], abs=0.01)
    assert forecast.win == pytest.approx(1 / (1 + exp(-sums[1])), abs=0.01)
    assert forecast.beats(0, -6.5) == pytest.approx(1 / (1 + exp(-sums[2])), abs=0.01)
    assert (forecast.beats(2, -13.5), forecast.beats(2, 13.5)) == (1, 0)


@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_the_weights_are_for_as_many_facts_as_a_study_gives(game):
    view = dealt(game, {}, 2, seed=1).view(0)
    (option,) = game.study(view).options(game.read_move("draw"))
    assert len(option.facts) == len(game.network.layers[0].columns)
