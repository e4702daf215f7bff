"""The plays in a hand: how it groups, and what each play forces and leaves lone."""

from functools import lru_cache

from msgspec import Struct

from bot.language import _
from bot.screens.game import Names
from bot.screens.text import dotted, plain, rank, shortened
from engine.cards import ACE, Cards, ranks_of, without
from engine.tunge.combinations import paired, points, turned
from engine.tunge.moves import Play
from engine.tunge.plan import plan, stranded
from engine.tunge.turn import off_pile
from engine.tunge.view import View

_MOST_PLANNED = 22
"""A bigger hand could take seconds to plan, and is grouped by rank."""


class Offer(Struct, frozen=True):
    cards: Cards
    goes_out: bool
    forces: int
    off_pile: Cards
    strands: Cards


@lru_cache(maxsize=2048)
def grouped(hand: Cards) -> tuple[tuple[Cards, ...], Cards]:
    """The hand as it would be shed: its combinations, and the lone cards that are left over."""
    held = {rank: [card for card in hand if card.rank == rank] for rank in ranks_of(hand)}
    if len(hand) > _MOST_PLANNED:
        return tuple(map(tuple, held.values())), ()
    planned = plan(ranks_of(hand))
    groups = [[held[rank].pop(0) for rank in group] for group in planned.groups]
    lone, aces = [held[rank].pop(0) for rank in planned.lone], held.get(ACE, [])
    while aces and lone:
        groups.append([aces.pop(0), lone.pop()])
    if len(aces) > 1:
        groups.append(aces)
    elif groups:
        groups[-1][:0] = aces
    else:
        lone += aces
    return tuple(map(tuple, groups)), tuple(lone)


def offer(view: View, cards: Cards) -> Offer:
    left = without(view.hand, cards)
    forces = len(paired(cards, view.previous)) if left else 0
    return Offer(cards, not left, forces, off_pile(cards, forces, view.stock), stranded(left))


def reverse(view: View, first: Offer) -> Offer | None:
    """The run laid the other way, if that changes what is picked up."""
    if not first.off_pile:
        return None
    other = offer(view, turned(first.cards))
    return other if set(other.off_pile) != set(first.off_pile) else None


def offers(view: View) -> list[Offer]:
    found = []
    for move in view.legal():
        if isinstance(move, Play) and move.cards == tuple(sorted(move.cards)):
            found.append(upwards := offer(view, move.cards))
            if downwards := reverse(view, upwards):
                found.append(downwards)
    # "Most cards first" would teach the worst strategy.
    return sorted(
        found, key=lambda o: (not o.goes_out, len(o.strands), -o.forces, -points(o.cards))
    )


def shortlist(view: View) -> list[Offer]:
    """The offers that deserve a button, in that order.

    They are going out, the best play that forces a pick-up, and the groups of the hand's picture.
    If none of those is legal, any offer will do.
    """
    found, groups = offers(view), set(map(ranks_of, grouped(view.hand)[0]))
    pictured = [each for each in found if ranks_of(each.cards) in groups]
    forcer = min(
        (each for each in found if each.forces),
        key=lambda each: (len(each.strands), -each.forces, each not in pictured),
        default=None,
    )
    best = [each for each in found if each.goes_out or each is forcer]
    return list(dict.fromkeys(best + pictured)) or found


def next_player(view: View, names: Names) -> str:
    return names[((view.seat or 0) + 1) % len(names)]


def forcing(offer: Offer, name: str) -> str:
    if offer.goes_out:
        return _("You go out")
    if not offer.forces:
        return _("No pick-up")
    picks_up = _("{name} picks up {number}").format(name=name, number=offer.forces)
    return f"{picks_up} ({_ranks(offer.off_pile)})" if offer.off_pile else picks_up


def stranding(offer: Offer) -> str | None:
    if offer.goes_out:
        return None
    if not offer.strands:
        return _("leaves no lone card")
    return _("leaves lone {ranks}").format(ranks=_ranks(offer.strands))


def consequence(offer: Offer, view: View, names: Names) -> str:
    """For a label, where there is no markdown."""
    name = plain(shortened(next_player(view, names), 20))
    return dotted(forcing(offer, name), stranding(offer))


def _ranks(cards: Cards) -> str:
    return ", ".join(rank(card.rank) for card in cards)
