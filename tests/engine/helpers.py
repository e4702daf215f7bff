"""What the tests of both games share."""

from random import Random

import pytest

from engine.cards import DECK
from engine.errors import Illegal
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import Match
from engine.record import assemble
from engine.shuffle import Shuffle


def dealt(game, players=2, dealer=0, deck=DECK, **rules):
    game = GAMES[game]
    return game.deal(deck, dealer, players, complete(game.house_rules, rules))


def refused(deal, move):
    """The reason why the deal refuses the move."""
    with pytest.raises(Illegal) as refusal:
        deal.play(move)
    return refusal.value.reason


def random_match(game, seed=0, players=2, deals=1, **rules):
    """A whole match of random moves: each of its positions, and its record."""
    game, rng = GAMES[game], Random(seed)
    rules = complete(game.house_rules, rules)
    shuffle = Shuffle(rng.randbytes(32), str(seed))
    match = Match.start(game, rules, players, deals, shuffle)
    positions, moves = [match], [[]]
    while not match.over:
        if match.deal.outcome:
            match = match.next_deal()
            moves.append([])
        else:
            move = rng.choice(match.deal.legal())
            match = match.play(move)
            moves[-1].append(str(move))
        positions.append(match)
    return positions, assemble(game, rules, ["Ana", "Bo", "Cy", "Di"][:players], shuffle, moves)
