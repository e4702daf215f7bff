"""Random-play moves a second beside RLCard's bare gin rummy, and the time for a move or a review.

Every move is drawn from the full list of legal moves, and dealing is counted in. All times are
the process's own CPU time.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import fmean, median
from time import process_time

from engine.cards import DECK
from engine.computer import choose, par
from engine.game import Deal, Game, View
from engine.games import GAMES
from engine.house_rules import complete
from engine.match import Match
from engine.review import review_deal
from engine.shuffle import Shuffle

ROUNDS = 5
BIG_HAND = 30


def dealt(game: Game, rng: Random, players: int = 2) -> Deal:
    presets = (complete(game.house_rules, preset) for preset in game.presets.values())
    rules = next(rules for rules in presets if players in game.players(rules))
    return game.deal(tuple(rng.sample(DECK, len(DECK))), 0, players, rules)


def our_deal(game: Game, rng: Random) -> int:
    deal, moves = dealt(game, rng), 0
    while deal.outcome is None:
        deal = deal.play(rng.choice(deal.legal()))
        moves += 1
    return moves


def gin_deal(gin, rng: Random) -> int:
    gin.init_game()
    moves = 0
    while not gin.is_over():
        gin.step(rng.choice(gin.judge.get_legal_actions()))
        moves += 1
    return moves


def moves_a_second(play_deal: Callable[[Random], int], rng: Random, seconds: float) -> float:
    moves, start = 0, process_time()
    while (spent := process_time() - start) < seconds:
        moves += play_deal(rng)
    return moves / spent


def random_play(seconds: float) -> bool:
    try:
        from rlcard.games.gin_rummy.game import GinRummyGame
    except ImportError:
        sys.exit("The baseline is missing. Install it with: pip install rlcard")
    gin = GinRummyGame()
    gin.np_random.seed(0)
    # Our games make no view of a position here, so RLCard is spared its observations too.
    gin.get_state = lambda player_id: None
    players = {"RLCard gin rummy": partial(gin_deal, gin)}
    players |= {name: partial(our_deal, game) for name, game in GAMES.items()}
    rng = Random(0)
    # Taking turns spreads any other load on the machine evenly.
    rounds = [
        [moves_a_second(play_deal, rng, seconds / ROUNDS) for play_deal in players.values()]
        for _ in range(ROUNDS)
    ]
    rates = [median(column) for column in zip(*rounds, strict=True)]
    for name, rate in zip(players, rates, strict=True):
        print(f"{name:<18}{rate:>9,.0f} moves a second {rate / rates[0]:>6.2f}x")
    return min(rates) == rates[0]


def ordinary_views(game: Game, deals: int) -> Iterator[View]:
    rng = Random(0)
    for number in range(deals):
        deal = dealt(game, rng, players=2 + number % 3)
        while deal.outcome is None:
            yield (view := deal.view(deal.turn))
            deal = deal.play(game.normal(view))


def big_hands(deals: int) -> Iterator[View]:
    """One seat of Tunge draws until it holds `BIG_HAND` cards, while the other plays on."""
    game, rng = GAMES["tunge"], Random(0)
    draw = game.read_move("draw")
    while deals:
        deal = dealt(game, rng)
        while deal.outcome is None and deal.stock and len(deal.hands[0]) < BIG_HAND:
            plays = deal.turn == 1 and len(deal.hands[1]) > 8
            deal = deal.play(deal.legal()[0] if plays else draw)
        if deal.turn == 1:
            deal = deal.play(deal.legal()[-1])
        if deal.turn == 0 and len(deal.hands[0]) >= BIG_HAND:
            deals -= 1
            yield deal.view(0)


def time_moves(title: str, game: Game, views: list[View]) -> None:
    for level in ("normal", "hard"):
        times = []
        for view in views:
            start = process_time()
            choose(game, view, level)
            times.append(1000 * (process_time() - start))
        print(
            f"{title:<18}{level:<7}{len(times):>5} moves"
            f"   mean {fmean(times):>7.2f} ms   worst {max(times):>7.2f} ms"
        )


def time_reviews(game: Game, matches: int) -> None:
    """Default matches at every size of table, in which the reviewed seat plays as `easy`."""
    rules, times = complete(game.house_rules, next(iter(game.presets.values()))), []
    sizes = game.players(rules)
    for number in range(matches):
        shuffle = Shuffle(Random(number).randbytes(32), "1")
        match = Match.start(game, rules, sizes[number % len(sizes)], game.default_deals, shuffle)
        start = process_time()
        par(match, 0)
        while not match.over:
            match = first = match.next_deal() if match.deal.outcome else match
            moves = []
            while (turn := match.deal.turn) is not None:
                move = choose(game, match.deal.view(turn), "normal" if turn else "easy")
                moves.append((str(move), True))
                match = match.play(move)
            review_deal(first, 0, moves)
        times.append(1000 * (process_time() - start))
    print(f"{game.name:<18}review {matches:>5} matches mean {fmean(times):>7.0f} ms", end="")
    print(f"   worst {max(times):>7.0f} ms")


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--seconds", type=float, default=3, help="of random play for each game")
    options.add_argument("--deals", type=int, default=60, help="in which the computers are timed")
    arguments = options.parse_args()
    fast_enough = random_play(arguments.seconds)
    if arguments.deals:
        for name, game in GAMES.items():
            time_moves(name, game, list(ordinary_views(game, arguments.deals)))
            time_reviews(game, arguments.deals)
        time_moves(f"tunge, {BIG_HAND} cards", GAMES["tunge"], list(big_hands(arguments.deals)))
    return 0 if fast_enough else 1


if __name__ == "__main__":
    sys.exit(main())
