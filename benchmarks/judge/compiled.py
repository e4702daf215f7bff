"""A game's simulator in C: built, checked against the engine, and asked for rounds of self-play."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from engine.cards import DECK, read_card
from engine.house_rules import complete
from engine.match import merit

FIELD = (0.62, 0.3, 0.08)
"""How often a rival is the learner itself, `normal` and `easy`."""
PLAYERS = {2: 0.58, 3: 0.24, 4: 0.18}
HOUSE_RULED = 0.35
"""The share of deals under random house rules. The rest have a new table's."""
CHECKED_DEALS = 150
ROWS_A_DEAL, MOST_ROWS_IN_A_DEAL = 40, 4096
_VERBS = ("draw", "take", "knock", "spread", "hit", "discard")


def _ints(numbers):
    return (ctypes.c_int * len(numbers))(*numbers)


def _at(array, row=0):
    return ctypes.c_void_p(array.ctypes.data + row * array.strides[0])


class Simulator:
    def __init__(self, game, hidden, rng):
        self.game, self.rng = game, rng
        self.usual = complete(game.house_rules, next(iter(game.presets.values())))
        deal = game.deal(DECK, 0, 2, self.usual)
        self.inputs = len(game.study(deal.view(1)).options(deal.legal()[0])[0].facts)
        facts = ("f4", self.inputs)
        scalars = [(name, "f4") for name in ("share", "to_go", "players")]
        self.row = np.dtype([("chosen", *facts), ("best", *facts), ("merits", "f4", 4), *scalars])
        sizes = [f"-DINPUTS={self.inputs}", f"-DFIRST={hidden[0]}", f"-DSECOND={hidden[1]}"]
        source = Path(__file__).with_name(f"{game.name}.c")
        with tempfile.TemporaryDirectory() as folder:
            built = Path(folder) / "simulator.so"
            flags = ["-O3", "-march=native", "-shared", "-fPIC", *sizes]
            subprocess.run(["cc", *flags, source, "-o", built, "-lm"], check=True)
            self.c = ctypes.CDLL(str(built))

    def deal(self):
        """Deal at a random table. Gives what the engine needs to deal the same."""
        game, rng, rules = self.game, self.rng, self.usual
        (players,) = rng.choices(list(PLAYERS), list(PLAYERS.values()))
        ruled = rng.random() < HOUSE_RULED
        while ruled or players not in game.players(rules):
            rules, ruled = {rule.name: rng.choice(rule.values) for rule in game.house_rules}, False
        deck = sorted(DECK, key=lambda _card: rng.random())
        self._deck = _ints(deck)
        self.c.deal(self._deck, players, _ints(rules.values()))
        return tuple(deck), 0, players, rules

    def play(self, weights, deals):
        """The learner's choices in so many deals, and its share of those against one `normal`."""
        rows, used = np.empty(deals * ROWS_A_DEAL + MOST_ROWS_IN_A_DEAL, self.row), 0
        won, against_normal, network = ctypes.c_float(), [], _at(weights)
        for _ in range(deals):
            levels = [0, *self.rng.choices(range(3), FIELD, k=self.deal()[2] - 1)]
            seed = ctypes.c_uint64(self.rng.getrandbits(64))
            used += self.c.self_play(
                network, _ints(levels), seed, _at(rows, used), ctypes.byref(won)
            )
            if levels == [0, 1]:
                against_normal.append(won.value)
            if used > deals * ROWS_A_DEAL:
                break
        return rows[:used].copy(), against_normal

    def check(self):
        """Play erratic deals here and in the engine, and insist on the same facts and results."""
        game, rng, row = self.game, self.rng, np.zeros(1, self.row)
        for _ in range(CHECKED_DEALS):
            deal = game.deal(*self.deal())
            while deal.turn is not None:
                view = deal.view(deal.turn)
                move = rng.choice(deal.legal()) if rng.random() < 0.3 else game.normal(view)
                option = rng.choice(game.study(view).options(move))
                for move in option.moves:
                    deal = deal.play(move)
                turn = self.c.try_move(_ints([*self._words(option.moves), 0]), _at(row))
                assert turn == (-1 if deal.outcome else deal.turn), (view, option.moves)
                # The simulator does not follow Tunge's rare chains of plays that win for certain.
                if not (option.sure and view.rules.get("pickup_ends_turn")):
                    wrong = np.flatnonzero(abs(row["chosen"][0] - option.facts) > 1e-3)
                    assert not wrong.size, (wrong, view, option.moves)
                if deal.outcome:
                    merits = [merit(game, score) for score in deal.outcome.scores]
                    assert list(row["merits"][0][: len(merits)]) == merits, deal

    def _words(self, moves):
        for word in " ".join(map(str, moves)).split():
            if word.isdigit():
                yield int(word)
            elif word.isupper():
                yield read_card(word)
            elif word in _VERBS:
                yield -1 - _VERBS.index(word)
