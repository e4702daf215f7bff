"""The facts about a move of Tunge that the judge weighs, each scaled to about 0 to 1.

The weights belong to these facts in this order, so any change here needs a new fitting.
"""

from functools import lru_cache

from engine.cards import ACE, KING, Cards, joined, ranks_of, without
from engine.game import Facts, Option
from engine.tunge.combinations import WORTH, paired, points
from engine.tunge.events import Drew, Passed, PickedUp, Played
from engine.tunge.moves import DRAW, PASS, Move, Play
from engine.tunge.plan import plan, thinned
from engine.tunge.reading import Reading
from engine.tunge.sure import sure_win
from engine.tunge.turn import off_pile
from engine.tunge.view import View

PLAYS, SLACK = 7, 1.5
"""How many plays are weighed, within how many turns of the best. The endgame doubles both."""
SMALL_HAND = 6
"""Up to this size, a hand is planned afresh with each rank that it could be given."""
_RANKS = range(ACE, KING + 1)


class Study:
    """One seat's decision, set out for the judge."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view, players = view, len(view.held)
        reading = Reading.of(view)
        rivals = [(view.seat + step) % players for step in range(1, players)]
        unseen = ranks_of(reading.unseen)
        self._drawn = [unseen.count(rank) / (len(unseen) or 1) for rank in range(KING + 1)]
        self._card_points = points(reading.unseen) / (len(unseen) or 1)
        self._next_held, self._next_known = view.held[rivals[0]], reading.known[rivals[0]]
        self._next_hidden = self._next_held - len(self._next_known)
        self._next_ranks = _likely_ranks(view, rivals[0], reading)
        scores = [
            points(reading.known[seat])
            + self._card_points * (view.held[seat] - len(reading.known[seat]))
            for seat in rivals
        ]
        self._lowest_score = min(scores)
        nearest = min(rivals[1:], key=view.held.__getitem__, default=None)
        self._table = (
            players > 2,
            players > 3,
            view.rules["pickup_ends_turn"],
            view.rules["must_play"] and view.stock < 5,
            self._drawn[ACE] * 5,
            self._next_ranks[ACE],
            sum(scores) / len(scores) / 50,
            *_conduct(view, rivals[0]),
            *((0, 0, 0, 0, 0) if nearest is None else _conduct(view, nearest)),
            0 if nearest is None else 2 / (1 + view.held[nearest]),
            0 if nearest is None else view.held[rivals[-1]] / 10,
        )

    @property
    def moves(self) -> list[Move]:
        """The draw or the pass, and the plays that do the hand's plan least harm."""
        view, moves, harms = self._view, list[Move](), dict[Play, float]()
        for move in view.legal():
            if not isinstance(move, Play) or sure_win(view, move):
                moves.append(move)
                continue
            pairs = self._pairs(move.cards)
            # Which way a run is laid matters only if some of it is picked up.
            if pairs > view.stock or move.cards[-2] < move.cards[-1]:
                harms[move] = _harm(ranks_of(without(view.hand, move.cards))) - 0.7 * pairs
        most, slack = (PLAYS, SLACK) if view.stock > 1 else (2 * PLAYS, 2 * SLACK)
        plays = sorted(harms, key=harms.__getitem__)[:most]
        return moves + [play for play in plays if harms[play] <= harms[plays[0]] + slack]

    def options(self, move: Move) -> list[Option]:
        view = self._view
        sure = sure_win(view, move)
        cards = move.cards if isinstance(move, Play) else ()
        left = ranks_of(without(view.hand, cards))
        pairs = self._pairs(cards) if left else 0
        given = off_pile(cards, pairs, view.stock)
        previous = ranks_of(cards[: len(cards) - len(given)] or view.previous)
        stock = max(0, view.stock - pairs - (move == DRAW))
        passes = view.passes + 1 if move == PASS else 0
        score = sum(left.translate(WORTH))
        facts = (
            *self._table,
            sure > 0,
            move == DRAW,
            passes / len(view.held),
            passes == len(view.held),
            not stock,
            min(stock, 6) / 6,
            stock / 28,
            max(-1, min(1, (self._lowest_score + points(given) - score) / 15)) * (stock < 3),
            *self._own_hand(left),
            *self._next_player(pairs, given, previous),
            *self._what_lies_open(previous, left),
        )
        return [Option((move,), sure, facts)]

    def _pairs(self, cards: Cards) -> int:
        return len(paired(cards, self._view.previous))

    def _own_hand(self, left: bytes) -> Facts:
        """How near the hand is to going out, and what one more card would do to it."""
        shape, ranks = _outlook(left)
        return (*shape, *[sum(map(self._drawn.__getitem__, each)) for each in ranks])

    def _next_player(self, pairs: int, given: Cards, previous: bytes) -> Facts:
        held, hidden = self._next_held + pairs, self._next_hidden + pairs - len(given)
        known = ranks_of(joined(self._next_known, given))
        planned = plan(thinned(known))
        is_ready = not hidden and planned.plays == 1 and not planned.stranded
        return (
            pairs > 0,
            pairs / 2,
            held / 10,
            2 / (1 + held),
            held == 1,
            held == 2,
            hidden / held,
            planned.plays / 4,
            len(planned.stranded) / 2,
            planned.aces / 2,
            is_ready and not _all_pair_off(known, previous),
        )

    def _what_lies_open(self, previous: bytes, left: bytes) -> Facts:
        """What the next player could pair off against the previous combination; and this seat."""
        likely, open_ranks, held_ranks = self._next_ranks, set(previous), set(left)
        open_ranks.discard(ACE)
        held_ranks.discard(ACE)
        return (
            sum([min(1, likely[rank]) for rank in open_ranks]),
            sum([likely[rank] * likely[rank - 1] for rank in open_ranks if rank - 1 in open_ranks]),
            sum([likely[rank] for rank in open_ranks if previous.count(rank) > 1]),
            min(likely[ACE], previous.count(ACE)),
            len(open_ranks & held_ranks) / 2,
            ACE in previous and ACE in left,
            _all_pair_off(left, previous),
            sum([min(1, likely[rank]) for rank in held_ranks]) / 3,
        )


def _harm(left: bytes) -> float:
    """Roughly the turns that these cards need. An ace to spare answers a pick-up."""
    planned = plan(thinned(left))
    return planned.plays + len(planned.stranded) - 0.45 * (planned.aces > len(planned.lone))


@lru_cache(maxsize=8192)
def _outlook(ranks: bytes) -> tuple[Facts, list[bytes | bytearray]]:
    """A hand's plan in figures; then the ranks that would do each of five things to it.

    They would stand beside one of its cards; partner a lone card; leave it one play from out;
    leave nothing stranded; or cost it no further turn.
    """
    planned = plan(thinned(ranks))
    stranded, spare = len(planned.stranded), max(0, planned.aces - len(planned.lone))
    shape = (
        not ranks,
        len(ranks) / 10,
        len(ranks) == 1,
        len(set(ranks)) / 8,
        sum(ranks.translate(WORTH)) / 50,
        planned.aces / 2,
        min(spare, 1),
        spare > 1,
        planned.plays / 4,
        planned.plays == 1 and not stranded,
        planned.plays == 2 and not stranded,
        len(planned.lone) / 2,
        stranded > 0,
        stranded / 2,
        sum(planned.stranded.translate(WORTH)) / 15,
        max(map(len, planned.groups), default=0) / 5,
    )
    ready, unstranded, no_slower = bytearray(), bytearray(), bytearray()
    for rank in _RANKS if len(ranks) <= SMALL_HAND else ():
        grown = plan(bytes(sorted([*ranks, rank])))
        plays, stuck = grown.plays, len(grown.stranded)
        if not stuck:
            unstranded.append(rank)
            if plays == 1:
                ready.append(rank)
        if plays + stuck <= planned.plays + stranded:
            no_slower.append(rank)
    return shape, [_beside(ranks), _beside(planned.lone), ready, unstranded, no_slower]


@lru_cache(maxsize=2048)
def _beside(ranks: bytes) -> bytes:
    near = {rank + step for rank in ranks if rank != ACE for step in (-1, 0, 1)}
    return bytes(sorted(near - {ACE, KING + 1}))


def _all_pair_off(ranks: bytes, previous: bytes) -> bool:
    return len(ranks) <= len(previous) and all(ranks.count(r) <= previous.count(r) for r in ranks)


def _conduct(view: View, seat: int) -> Facts:
    """How a rival has played: whoever draws or passes is probably stuck, until given a card."""
    plays = idle = ever_idle = given = aces = 0
    for event in view.events:
        if event.seat != seat:
            continue
        if isinstance(event, Played):
            plays, idle, given = plays + 1, 0, 0
            aces += event.cards[0].rank == ACE
        elif isinstance(event, (Drew, Passed)):
            idle, ever_idle, given = idle + 1, 1, 0
        elif isinstance(event, PickedUp):
            given += len(event.matched)
    return min(plays, 6) / 4, min(idle, 3) / 2, ever_idle, min(given, 3) / 2, aces / 2


def _likely_ranks(view: View, seat: int, reading: Reading) -> list[float]:
    """How many cards of each rank a rival can be expected to hold."""
    odds = [1.0] * (KING + 2)
    for event in view.events:
        if event.seat != seat:
            continue
        if isinstance(event, Played):
            # A card of these ranks, or next to them, would often have gone down with them.
            for rank in _beside(ranks_of(event.cards)):
                odds[rank] *= 0.5
        elif isinstance(event, Drew):
            odds = [(1 + 2 * each) / 3 for each in odds]
            odds[ACE] = 0.4
    expected = [0.0] * (KING + 1)
    hidden = view.held[seat] - len(reading.known[seat])
    total = sum([odds[card.rank] for card in reading.unseen])
    for card in reading.unseen:
        expected[card.rank] += hidden * odds[card.rank] / total
    for card in reading.known[seat]:
        expected[card.rank] += 1
    return expected
