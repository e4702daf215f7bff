"""A small fitted network, which foresees how a deal will end from the facts about a move."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp
from operator import mul
from struct import unpack

from msgspec import Struct

POINTS, WIN, FIRST_LEAD = range(3)
"""The outputs: the points gained, the chance to win the deal, then the `leads` by rival."""
MOST_RIVALS = 3

_FACT_SCALE, _WEIGHT_SCALE = 4096, 1000
_ZERO = 1 << 63
"""Stands for 0 in a unit's 64 bits, so that a negative sum borrows nothing from its neighbour."""


class Layer(Struct, frozen=True):
    """A layer in whole numbers, which add up the same on every machine.

    Each input's weights are packed into one long integer, 64 bits to a unit. One multiplication
    then serves all the units, which is ten times quicker in Python than a loop over them.
    """

    columns: list[int]
    biases: int
    units: int

    @classmethod
    def read(cls, text: str, input_scale: int) -> "Layer":
        """A line for each unit: its weights in thousandths, and last its bias."""
        rows = [list(map(int, line.split())) for line in text.splitlines()]
        *weights, biases = zip(*rows, strict=True)
        biases = tuple(_ZERO + bias * input_scale for bias in biases)
        return cls(list(map(_packed, weights)), _packed(biases), len(rows))

    def sums(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """Each unit's weighted sum, with `_ZERO` added."""
        total = sum(map(mul, inputs, self.columns), self.biases)
        return unpack(f"<{self.units}Q", total.to_bytes(8 * self.units, "little"))


def _packed(numbers: Sequence[int]) -> int:
    return sum(number << 64 * place for place, number in enumerate(numbers))


class Network(Struct, frozen=True):
    """One game's fitted weights, and the scales that its outputs are read on."""

    layers: list[Layer]
    win_points: float
    """How many points weigh as much as winning the deal."""
    leads: tuple[float, ...]
    """Rising margins. For each, an output gives the chance to beat a rival by more in this deal."""

    @classmethod
    def read(cls, weights: str, win_points: float, leads: tuple[float, ...]) -> "Network":
        """`weights` holds the layers, with an empty line between them."""
        texts = enumerate(weights.strip().split("\n\n"))
        layers = [Layer.read(text, _FACT_SCALE * _WEIGHT_SCALE**depth) for depth, text in texts]
        return cls(layers, win_points, leads)

    def foresee(self, facts: Sequence[float]) -> "Forecast":
        units = [round(fact * _FACT_SCALE) for fact in facts]
        for layer in self.layers[:-1]:
            units = [each - _ZERO if each > _ZERO else 0 for each in layer.sums(units)]
        return Forecast(self, self.layers[-1].sums(units))


class Forecast(Struct, frozen=True):
    """What the network expects of a move."""

    network: Network
    sums: tuple[int, ...]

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
        scale: int = _FACT_SCALE * _WEIGHT_SCALE ** len(self.network.layers)
        return (self.sums[output] - _ZERO) / scale
