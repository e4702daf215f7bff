"""A small fitted network, which foresees how a deal will end from the facts about a move."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp
from operator import mul

from msgspec import Struct

POINTS, WIN, FIRST_LEAD = range(3)
"""The outputs: the points gained, the chance to win the deal, then the `leads` by rival."""
MOST_RIVALS = 3

Layer = list[list[float]]
"""One row for each unit: its weights, and last its bias."""


class Network(Struct, frozen=True):
    layers: list[Layer]
    win_points: float
    """How many points weigh as much as winning the deal."""
    leads: tuple[float, ...]
    """Rising margins. For each, an output gives the chance to beat a rival by more in this deal."""

    @classmethod
    def read(cls, weights: str, win_points: float, leads: tuple[float, ...]) -> "Network":
        """The weights are in thousandths, with a line for each unit and a gap between layers."""
        layers = [
            [[int(word) / 1000 for word in line.split()] for line in layer.splitlines()]
            for layer in weights.strip().split("\n\n")
        ]
        return cls(layers, win_points, leads)

    def foresee(self, facts: Sequence[float]) -> "Forecast":
        units = [*facts, 1.0]
        for layer in self.layers[:-1]:
            units = [max(0.0, sum(map(mul, row, units))) for row in layer] + [1.0]
        return Forecast(self, units)


class Forecast(Struct, frozen=True):
    """What the network expects of a move. An output is worked out only when it is asked for."""

    network: Network
    units: list[float]

    @property
    def points(self) -> float:
        return self._output(POINTS) * self.network.win_points

    @property
    def win(self) -> float:
        return self._chance(WIN)

    def beats(self, rival: int, margin: float) -> float:
        """The chance to beat a rival by more than the margin. Rival 0 is the next player."""
        leads = self.network.leads
        first = FIRST_LEAD + rival * len(leads)
        # Beyond the fitted margins the chance runs out to 1 and to 0, at twice the outermost.
        margins = (2 * leads[0], *leads, 2 * leads[-1])
        for at, (low, high) in enumerate(pairwise(margins)):
            if low <= margin < high:
                at_low = self._chance(first + at - 1) if at else 1.0
                at_high = self._chance(first + at) if at < len(leads) else 0.0
                return at_low + (at_high - at_low) * (margin - low) / (high - low)
        return float(margin < 0)

    def _chance(self, output: int) -> float:
        return 1 / (1 + exp(min(50.0, -self._output(output))))

    def _output(self, output: int) -> float:
        return float(sum(map(mul, self.network.layers[-1][output], self.units)))
