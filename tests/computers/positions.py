"""Positions for the computers: from seeded play, or built by hand."""

from functools import cache
from itertools import product
from random import Random

from engine.cards import DECK, read_cards, without
from engine.game import Line
from engine.games import GAMES
from engine.house_rules import complete
from engine.judge import best_line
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


@cache
def advised(name):
    """Positions under every house rule, each with the judge's line and the totals that it weighed.

    Mostly the advice is followed. Now and then a move is random, as a person's might be.
    """
    game, rng, found = GAMES[name], Random(2), []
    tables = every_table(game)
    while len(found) < 2500:
        rules, players = tables[len(found) % len(tables)]
        deal = dealt(game, rules, players, rng.randrange(10**9))
        totals = rng.choice([None, [rng.randrange(8) for _ in range(players)]])
        while deal.turn is not None:
            line = best_line(game, deal.view(deal.turn), totals)
            found.append((deal, totals, line))
            deal = deal.play(rng.choice(deal.legal()) if rng.random() < 0.1 else line.moves[0])
    return found


@cache
def compared(name):
    """Advised positions, each with the judge's line, another, and why the first is better."""
    game, rng, found = GAMES[name], Random(3), []
    for deal, _, line in advised(name)[::2]:
        if others := [move for move in deal.legal() if move != line.moves[0]]:
            other = rng.choice(lines(game, deal, [rng.choice(others)]))
            found.append((deal, line, other, game.why_better(deal.view(deal.turn), line, other)))
    return found


def lines(game, deal, moves=None):
    """Each way to play the turn that begins with one of the moves, whatever the judge thinks."""
    study = game.study(deal.view(deal.turn))
    options = [option for move in moves or deal.legal() for option in study.options(move)]
    return [Line(option.moves, option.sure, 0.5, 0, 0) for option in options]


def tunge(hand, rival, previous="", endgame=False, **rules):
    """Seat 0 is to move. The other cards are the stock or, in the endgame, the pile."""
    hands = tuple(tuple(sorted(read_cards(cards))) for cards in (hand, rival))
    laid = read_cards(previous)
    rest = without(DECK, hands[0] + hands[1] + laid)
    stock, pile = ((), rest + laid) if endgame else (rest, laid)
    return TungeDeal(complete(TUNGE.house_rules, rules), 0, hands, stock, pile, laid)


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
