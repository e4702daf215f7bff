"""Positions for the computers: from seeded play, or built by hand."""

from functools import cache
from itertools import product
from random import Random

from engine.cards import DECK, read_cards, without
from engine.games import GAMES
from engine.house_rules import complete
from engine.tonk.deal import Deal as TonkDeal
from engine.tunge.deal import Deal as TungeDeal

TUNGE, TONK = GAMES["tunge"], GAMES["tonk"]


def every_table(game):
    """Each mix of house rules, with each number of players that it allows."""
    names = [rule.name for rule in game.house_rules]
    mixes = product(*[rule.values for rule in game.house_rules])
    tables = [dict(zip(names, values, strict=True)) for values in mixes]
    return [(rules, players) for rules in tables for players in game.players(rules)]


def dealt(game, rules, players, seed):
    deck = tuple(Random(seed).sample(DECK, len(DECK)))
    return game.deal(deck, seed % players, players, complete(game.house_rules, rules))


@cache
def wandering(name):
    """Unfinished positions from erratic play, which reaches endgames and turned-over piles."""
    game, rng = GAMES[name], Random(1)
    positions = []
    for seed in range(36):
        deal = dealt(game, *rng.choice(every_table(game)), seed)
        while deal.turn is not None and len(deal.events) < 160:
            positions.append(deal)
            move = game.normal(deal.view(deal.turn))
            if rng.random() < seed % 3 / 2 or (str(move) == "knock" and seed % 3):
                move = rng.choice([move for move in deal.legal() if str(move) != "knock"])
            deal = deal.play(move)
    return positions


def tunge(hand, rival, previous="", endgame=False):
    """Seat 0 is to move. The other cards are the stock or, in the endgame, the pile."""
    hands = tuple(tuple(sorted(read_cards(cards))) for cards in (hand, rival))
    laid = read_cards(previous)
    rest = without(DECK, hands[0] + hands[1] + laid)
    stock, pile = ((), rest + laid) if endgame else (rest, laid)
    return TungeDeal(complete(TUNGE.house_rules, {}), 0, hands, stock, pile, laid)


def tonk(hand, top="KS", rival="2C 6D 9H JC QD", drawn=False, **rules):
    """Seat 0 is to move."""
    hands = tuple(tuple(sorted(read_cards(cards))) for cards in (hand, rival))
    pile = read_cards(top)
    stock = without(DECK, hands[0] + hands[1] + pile)
    return TonkDeal(complete(TONK.house_rules, rules), 0, hands, stock, pile, drawn=drawn)


def after(game, deal, *moves):
    for move in moves:
        deal = deal.play(game.read_move(move))
    return deal
