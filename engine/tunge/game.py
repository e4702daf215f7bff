"""Tunge, as the shared code sees it."""

from collections.abc import Callable, Mapping
from operator import add

from engine.house_rules import HouseRule, Rules
from engine.tunge.deal import Deal
from engine.tunge.easy import easy
from engine.tunge.imagine import imagine
from engine.tunge.moves import read_move
from engine.tunge.normal import normal
from engine.tunge.study import Study
from engine.tunge.why import why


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

    deal = staticmethod(Deal.dealt)
    read_move = staticmethod(read_move)
    easy = staticmethod(easy)
    normal = staticmethod(normal)
    imagine = staticmethod(imagine)
    study = staticmethod(Study.of)
    why = staticmethod(why)

    def players(self, rules: Rules) -> range:
        return range(2, 5)
