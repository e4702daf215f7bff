"""Tunge, as the shared code sees it."""

from collections.abc import Callable, Mapping
from operator import add

from engine.house_rules import HouseRule, Rules
from engine.network import Network
from engine.tunge.deal import Deal
from engine.tunge.easy import easy
from engine.tunge.moves import read_move
from engine.tunge.normal import normal
from engine.tunge.study import Study
from engine.tunge.weights import WEIGHTS
from engine.tunge.why import why, why_better


class Tunge:
    name = "tunge"
    default_deals = 3
    lowest_wins = True
    house_rules: tuple[HouseRule, ...] = (
        HouseRule("pickup_ends_turn"),
        HouseRule("must_play", written_only_if_on=True),
        HouseRule("short_stock", written_only_if_on=True),
    )
    presets: Mapping[str, Rules] = {"standard": {}}
    feats: Mapping[str, Callable[[int, int], int]] = {"forced": add, "longest": max}
    network = Network.read(
        WEIGHTS, win_points=60, leads=(-50, -30, -18, -9, -0.5, 0.5, 9, 18, 30, 50)
    )

    deal = staticmethod(Deal.dealt)
    read_move = staticmethod(read_move)
    easy = staticmethod(easy)
    normal = staticmethod(normal)
    study = staticmethod(Study)
    why = staticmethod(why)
    why_better = staticmethod(why_better)

    def players(self, rules: Rules) -> range:
        return range(2, 5)
