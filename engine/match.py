"""A match: an agreed number of deals, and their totals."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Deal, Game, Move, Outcome
from engine.house_rules import Rules
from engine.shuffle import Shuffle


class Finished(Struct, frozen=True):
    """What a match remembers of a deal, so that a long match weighs no more than a short one."""

    outcome: Outcome
    feats: tuple[dict[str, int], ...]


class Match(Struct, frozen=True):
    """An immutable match: the present deal, and the outcomes of those that are finished."""

    game: Game
    rules: Rules
    shuffle: Shuffle
    planned: int
    dealt: int
    dealer: int
    deal: Deal
    finished: tuple[Finished, ...] = ()

    @classmethod
    def start(cls, game: Game, rules: Rules, players: int, deals: int, shuffle: Shuffle) -> "Match":
        dealer = shuffle.first_dealer(players)
        deal = game.deal(shuffle.deck(1), dealer, players, rules)
        return cls(game, rules, shuffle, deals, 1, dealer, deal)._at(deal)

    @property
    def players(self) -> int:
        return len(self.deal.hands)

    @property
    def over(self) -> bool:
        return len(self.finished) == self.planned

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [deal.outcome.scores for deal in self.finished]
        return tuple(map(sum, zip([0] * self.players, *scores, strict=True)))

    @property
    def deciding_totals(self) -> tuple[int, ...] | None:
        """The totals while the last deal is being played, when they decide what is worth a risk."""
        return self.totals if self.dealt == self.planned else None

    def play(self, move: Move) -> "Match":
        return self._at(self.deal.play(move))

    def next_deal(self) -> "Match":
        if self.deal.outcome is None or self.over:
            raise ValueError("there is no next deal yet, or any more")
        dealt, dealer = self.dealt + 1, (self.dealer + 1) % self.players
        deal = self.game.deal(self.shuffle.deck(dealt), dealer, self.players, self.rules)
        return replace(self, dealt=dealt, dealer=dealer)._at(deal)

    def _at(self, deal: Deal) -> "Match":
        if deal.outcome is None:
            return replace(self, deal=deal)
        feats = tuple(deal.feats(seat) for seat in range(self.players))
        return replace(self, deal=deal, finished=(*self.finished, Finished(deal.outcome, feats)))


def merit(game: Game, score: float) -> float:
    """A score turned so that more is better, whichever way the game counts."""
    return -score if game.lowest_wins else score


def places(merits: Sequence[float]) -> tuple[int, ...]:
    """Each seat's place, from 1. Equal merits share a place."""
    return tuple(1 + sum(other > own for other in merits) for own in merits)
