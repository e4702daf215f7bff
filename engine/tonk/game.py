"""Tonk, as the shared code sees it."""

from collections.abc import Callable, Mapping
from operator import add

from engine.house_rules import HouseRule, Rules
from engine.network import Network
from engine.tonk.deal import Deal
from engine.tonk.easy import easy
from engine.tonk.moves import read_move
from engine.tonk.normal import normal
from engine.tonk.study import Study
from engine.tonk.weights import WEIGHTS
from engine.tonk.why import why, why_better

_SWITCHES = ("instant_win", "stock_out_ends", "hit_delays_knock", "tonk_out_double", "four_players")


class Tonk:
    name = "tonk"
    default_deals = 7
    lowest_wins = False
    house_rules = (
        *map(HouseRule, _SWITCHES),
        HouseRule("low_hand_wins", written_only_if_on=True),
        HouseRule("wait_turns", (0, 1, 2, 3)),
    )
    presets: Mapping[str, Rules] = {
        "tonkbit": {"wait_turns": 1},
        "classic": {"wait_turns": 1} | dict.fromkeys(_SWITCHES, True),
    }
    feats: Mapping[str, Callable[[int, int], int]] = {"knocks_won": add, "knocks_caught": add}
    network = Network.read(
        WEIGHTS,
        win_points=4,
        leads=(-6.5, -4.5, -3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5, 4.5, 6.5),
    )

    deal = staticmethod(Deal.dealt)
    read_move = staticmethod(read_move)
    easy = staticmethod(easy)
    normal = staticmethod(normal)
    study = staticmethod(Study)
    why = staticmethod(why)
    why_better = staticmethod(why_better)

    def players(self, rules: Rules) -> range:
        return range(2, 5 if rules["four_players"] else 4)
