"""Positions of Tonk, written in notation. Seat 0 is to move, and seat 1 laid any spreads."""

from msgspec.structs import replace

from engine.cards import read_cards, write_cards
from engine.tonk.moves import read_move
from tests.engine.helpers import dealt, refused


def position(hands, spreads=(), stock="KS QS JS TS 9S 8S", pile="KD", turns=0, **rules):
    return replace(
        dealt("tonk", len(hands), **rules),
        turn=0,
        hands=tuple(tuple(sorted(read_cards(hand))) for hand in hands),
        spreads=tuple(map(read_cards, spreads)),
        owners=(1,) * len(spreads),
        stock=read_cards(stock),
        pile=read_cards(pile),
        turns=turns,
    )


def after_drawing(hand, spreads=(), **rules):
    return replace(position([hand, "QC", "JC"], spreads, **rules), drawn=True)


def play(deal, *moves):
    for move in moves:
        deal = deal.play(read_move(move))
    return deal


def plain_turns(deal, turns):
    """Each player in turn takes the top of the pile and puts it back."""
    for _ in range(turns):
        deal = play(deal, "take", f"discard {deal.pile[-1]}")
    return deal


def refusal(deal, move):
    return refused(deal, read_move(move))


def spreads(deal):
    return [write_cards(spread) for spread in deal.spreads]
