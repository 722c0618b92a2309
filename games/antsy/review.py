"""Judging an Antsy match one entry at a time, and finding the turns that mattered."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games.antsy.bots.advice import compare, winning_chances
from games.antsy.rules.moves import Move, play
from games.antsy.rules.position import Position
from games.antsy.rules.steps import Step, step_from_json, step_to_json

Chances = tuple[float, ...]  # by seat


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# For each grade, the least loss of winning chances that earns it.
LEAST_LOSS = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05}
# To count as well played, besides having no mistake or blunder.
_FEWEST_TURNS, _MOST_MEAN_LOSS, _MOST_WASTED_SHARE = 5, 0.025, 0.1


class Judgement(NamedTuple):
    turn: int
    seat: int
    best: tuple[Step, ...]
    best_chance: float
    played_chance: float
    wasted: bool = False  # it got little done, whether or not that moved the chances

    @property
    def loss(self) -> float:
        return max(round(self.best_chance - self.played_chance, 2), 0)

    @property
    def grade(self) -> Grade | None:
        grades = (grade for grade, least in LEAST_LOSS.items() if self.loss >= least)
        return next(grades, Grade.INACCURACY if self.wasted else None)

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "best": [step_to_json(step) for step in self.best]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Judgement":
        return cls(**{**data, "best": tuple(map(step_from_json, data["best"]))})


class Examination(NamedTuple):
    chances: Chances  # before the entry
    judgement: Judgement | None
    after: Position


def examine(position: Position, entry: Move, seed: str, match_id: str) -> Examination:
    """The seed is used only to play the entry. The judging sees a view, and has its own dice."""
    table, judgement = position.table, None
    # Once a colony is finished, no turn can change who wins.
    if entry.kind == "turn" and not table.in_setup and not table.finished:
        rng = Random(f"{match_id} {position.turn}")
        if found := compare(position.view(entry.seat), entry.steps, rng):
            # Rounded to whole percentages, so that a grade agrees with the figures shown beside it.
            best, played = _rounded([found.best_chance, found.played_chance], 2)
            judgement = Judgement(position.turn, entry.seat, found.best, best, played, found.wasted)
    return Examination(_chances(position), judgement, play(position, entry, seed))


def result_chances(places: Sequence[int | None]) -> Chances:
    return _shares([place == 1 for place in places])


def is_well_played(own: Sequence[Judgement]) -> bool:
    """`own` holds all of one player's judged turns."""
    return (
        len(own) >= _FEWEST_TURNS
        and all(each.loss < LEAST_LOSS[Grade.MISTAKE] for each in own)
        and fmean(each.loss for each in own) <= _MOST_MEAN_LOSS
        and fmean(each.wasted for each in own) <= _MOST_WASTED_SHARE
    )


def turning_points(judgements: Sequence[Judgement], players: int) -> list[Judgement]:
    """Each player's costliest few, so that one weak player cannot fill the list."""
    costliest = sorted((each for each in judgements if each.grade), key=lambda each: -each.loss)
    most = 3 if players == 2 else 2
    by_seat = ([each for each in costliest if each.seat == seat] for seat in range(players))
    return sorted((each for own in by_seat for each in own[:most]), key=lambda each: each.turn)


def _chances(position: Position) -> Chances:
    table, seats = position.table, range(position.table.players)
    if table.finished:
        return _shares([seat == table.finished[0] for seat in seats])
    estimates = winning_chances([position.view(seat) for seat in seats])
    return _shares([0 if seat in table.left else estimates[seat] for seat in seats])


def _shares(weights: Sequence[float]) -> Chances:
    return _rounded([weight / (sum(weights) or 1) for weight in weights], 3)


def _rounded(chances: Sequence[float], digits: int) -> Chances:
    return tuple(round(float(chance), digits) for chance in chances)
