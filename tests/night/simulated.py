"""Whole nights with no cards: each table's places are drawn by lot."""

from itertools import combinations

from bot.night.scoring import Finish, standings
from bot.night.seating import in_order, seat


def a_random_draw(ranked, most, earlier, random):
    return in_order(random.sample(ranked, len(ranked)), most)


def by_standing_alone(ranked, most, earlier, random):
    return in_order(ranked, most)


def as_the_bot_does(ranked, most, earlier, random):
    return seat(ranked, most, earlier)


def simulate(players, most, rounds, random, seats=as_the_bot_does):
    """Gives each round's ranking before it, and its tables."""
    played, finishes = [], []
    for _ in range(rounds):
        lot = random.sample(range(players), players)
        ranked = [line.player_id for line in standings(lot, finishes)]
        tables = seats(ranked, most, [t for _, tables in played for t in tables], random)
        played.append((ranked, tables))
        for table in tables:
            order = enumerate(random.sample(table, len(table)), 1)
            finishes.append([Finish(player, place, -place) for place, player in order])
    return played


def meetings(played):
    return [pair for _, tables in played for t in tables for pair in combinations(sorted(t), 2)]


def repeats(played):
    """How many times two players meet who have met before."""
    return len(meetings(played)) - len(set(meetings(played)))
