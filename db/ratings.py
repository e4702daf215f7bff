"""Ratings, by openskill's Bradley-Terry model: the one that treats every tie as a tie."""

from collections.abc import Sequence

from openskill.models import BradleyTerryFull

PROVISIONAL_MATCHES = 5

_MODEL = BradleyTerryFull()
FIRST_MU, FIRST_SIGMA = _MODEL.mu, _MODEL.sigma

Skill = tuple[float, float]
"""The model's mu and sigma."""


def shown(mu: float) -> int:
    """The rating that people see. It ignores sigma, so that a win never lowers it."""
    return round(1000 + 20 * (mu - FIRST_MU))


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(mu, sigma)] for mu, sigma in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [(team[0].mu, team[0].sigma) for team in rated]
