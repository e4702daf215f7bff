"""A second look at a player's choices in one deal, judged only by what they could see then."""

from collections.abc import Sequence

from msgspec import Struct

from engine.computer import played_out
from engine.game import Line, Move, View, Why
from engine.judge import best_line
from engine.match import Match

AS_GOOD = 0.03
"""The judge's figures are estimates, so a move within this much worth of its own is as good."""


class Moment(Struct, frozen=True):
    """A choice that was worse than the judge's."""

    deal: int
    before: int
    """How many moves of that deal came before it."""
    view: View
    made: Line
    better: Line
    why: Why | None
    worked_out: bool = False
    """The player won the deal all the same."""

    @property
    def cost(self) -> float:
        """The points that the move is expected to lose. It may have lost only winning chances."""
        return max(0.0, self.better.points - self.made.points)

    @property
    def for_the_match(self) -> bool:
        """Whether only the totals of the last deal can have made the other move better."""
        return not self.better.sure and self.better.win < self.made.win + 0.01 and self.cost < 0.05

    @property
    def gravity(self) -> tuple[bool, float]:
        return self.better.sure > 0, self.better.worth - self.made.worth


class Judged(Struct, frozen=True):
    """How many real choices a player had, and those that went wrong."""

    choices: int
    moments: tuple[Moment, ...]


class Retried(Struct, frozen=True):
    """Another move, tried in a position of a past match."""

    made: Move
    fault: Moment | None
    """None if the move is as good as the judge's."""
    end: View
    """How the deal ends with the same cards, if the computers play it out from there."""


def second_guess(match: Match, made: Move, before: int, won: bool = False) -> Moment | None:
    """The move of the seat in turn beside the judge's; None if it is as good."""
    game, view, totals = match.game, match.deal.view(match.deal.turn), match.deciding_totals
    better, own = best_line(game, view, totals), best_line(game, view, totals, first=made)
    if better.worth - own.worth <= AS_GOOD and (own.sure or not better.sure):
        return None
    return Moment(match.dealt, before, view, own, better, game.why_better(view, better, own), won)


def review_deal(dealt: Match, seat: int, moves: Sequence[tuple[str, bool]]) -> Judged:
    """Judge each of the seat's moves that had an alternative.

    `moves` holds the deal's moves in notation, each with whether a person chose it.
    """
    match, choices = dealt, []
    for before, (text, chosen) in enumerate(moves):
        move = match.game.read_move(text)
        if chosen and match.deal.turn == seat and len(match.deal.legal()) > 1:
            choices.append((match, move, before))
        match = match.play(move)
    won = match.deal.outcome is not None and seat in match.deal.outcome.winners
    moments = [second_guess(*choice, won) for choice in choices]
    return Judged(len(choices), tuple(filter(None, moments)))


def retry(match: Match, made: Move) -> Retried:
    """Judge a legal move by the seat in turn, and play the deal out after it."""
    seat = match.deal.turn
    assert seat is not None
    end = played_out(match.play(made), seat).deal.view(seat)
    return Retried(made, second_guess(match, made, 0), end)
