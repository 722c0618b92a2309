"""Trying every legal turn of a puzzle, to learn how many reach its goal."""

import time
from collections.abc import Hashable
from math import inf, log2
from typing import Any, NamedTuple

from games.antsy.puzzles.completing import Steps, standing
from games.antsy.puzzles.puzzle import Goal, Puzzle
from games.antsy.rules.steps import step_to_json
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps, take_step, take_steps
from games.core.errors import IllegalStep

_READING_A_REPLY = 200  # added to a rating, since the solver must also think for the leader
_MOST_SEARCHES = 300  # for a leader's reply, each of which costs as much as many positions


class Proof(NamedTuple):
    turns: int  # every legal list of steps
    solving: int
    luck: float  # of solving it by choosing at random among the next steps and stopping
    solution: Steps | None  # a shortest one

    @property
    def share(self) -> float:
        return self.solving / self.turns

    @property
    def rating(self) -> int:
        """An estimate: a puzzle is harder the less often luck solves it, and the longer it is."""
        assert self.solution
        return round(700 - 50 * log2(self.luck) + 100 * len(self.solution))


class Proved(NamedTuple):
    puzzle: Puzzle
    proof: Proof

    def to_json(self) -> dict[str, Any]:
        return {
            "setup": self.puzzle.to_json(),
            "solution": [step_to_json(step) for step in self.proof.solution or ()],
            "turns": self.proof.turns,
            "solving": self.proof.solving,
            "rating": self.proof.rating + _READING_A_REPLY * (self.puzzle.goal is Goal.STOP),
        }


class _TooLarge(Exception):
    pass


def prove(puzzle: Puzzle, most_positions: int, stop_at: float = inf) -> Proof | None:
    """None if a turn can reach more positions than that, or judging them takes too long."""
    try:
        return _Census(puzzle, most_positions, stop_at).onward_from(puzzle.start)
    except _TooLarge:
        return None


class _Census:
    def __init__(self, puzzle: Puzzle, most_positions: int, stop_at: float) -> None:
        self.puzzle, self.most_positions, self.stop_at = puzzle, most_positions, stop_at
        self.known: dict[Hashable, Proof] = {}
        self.replies: list[Steps] = []
        self.searches = 0

    def onward_from(self, draft: Draft) -> Proof:
        """Of the turns that begin with this draft. Its `solution` is the rest of one."""
        can_stop = bool(draft.steps)
        is_solved = can_stop and self._is_solved(draft)
        turns, solving, luck = int(can_stop), int(is_solved), float(is_solved)
        solution: Steps | None = () if is_solved else None
        steps = legal_steps(draft)
        for step in steps:
            onward = self._remembered(take_step(draft, step))
            turns, solving, luck = (
                turns + onward.turns,
                solving + onward.solving,
                luck + onward.luck,
            )
            rest = onward.solution
            if rest is not None and (solution is None or len(rest) + 1 < len(solution)):
                solution = (step, *rest)
        return Proof(turns, solving, luck / (len(steps) + can_stop), solution)

    def _remembered(self, draft: Draft) -> Proof:
        if (found := self.known.get(key := standing(draft))) is None:
            if len(self.known) >= self.most_positions or time.monotonic() > self.stop_at:
                raise _TooLarge
            found = self.known[key] = self.onward_from(draft)
        return found

    def _is_solved(self, draft: Draft) -> bool:
        if self.puzzle.goal is not Goal.STOP:
            return self.puzzle.is_solved_by(draft)
        # Most turns fall to a reply that has been found already, which saves a search.
        leaders = self.puzzle.leaders_start(draft)
        if any(_finishes(leaders, reply) for reply in reversed(self.replies)):
            return False
        self.searches += 1
        if self.searches > _MOST_SEARCHES:
            raise _TooLarge
        if reply := self.puzzle.reply_to(draft):
            self.replies.append(reply)
        return reply is None


def _finishes(start: Draft, steps: Steps) -> bool:
    try:
        return take_steps(start, steps).board.is_complete(start.seat)
    except IllegalStep:
        return False
