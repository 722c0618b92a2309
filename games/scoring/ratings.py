"""Weng-Lin ratings by the Bradley-Terry full model, with openskill's defaults."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

START = 1500
# Near enough Elo's scale: between settled players, 200 points are odds of three to one.
POINTS_A_MU = 30
ESTABLISHED_SIGMA = 6.5

_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        return round(START + (self.mu - _MODEL.mu) * POINTS_A_MU)

    @property
    def is_provisional(self) -> bool:
        return self.sigma > ESTABLISHED_SIGMA


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    # In a fixed order, so that not even rounding depends on who sat where.
    order = sorted(range(len(skills)), key=lambda player: (places[player], skills[player]))
    teams = [[_MODEL.rating(skills[player].mu, skills[player].sigma)] for player in order]
    rated = dict(zip(order, _MODEL.rate(teams, [float(places[p]) for p in order]), strict=True))
    return [
        Skill(rated[player][0].mu, rated[player][0].sigma, skill.games + 1)
        for player, skill in enumerate(skills)
    ]


def after_matches(
    skills: Mapping[int, Skill], matches: Sequence[Mapping[int, int]]
) -> list[list[Skill]]:
    """Its players' skills after each match in turn. A match maps its players to their places."""
    latest, found = dict(skills), []
    for places in matches:
        found.append(after_match([latest[player] for player in places], list(places.values())))
        latest.update(zip(places, found[-1], strict=True))
    return found
