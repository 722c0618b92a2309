"""A position with a goal, and the judging of a turn in it.

A puzzle holds no deck and no hidden hand, so neither can decide anything.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from games.antsy.puzzles.completing import Steps, finishing_turn, is_closed, is_finished
from games.antsy.rules.position import Position, position_from_json, position_to_json
from games.antsy.rules.steps import Step
from games.antsy.rules.table import Draft, View
from games.antsy.rules.tiles import Tile, Tiles
from games.antsy.rules.turn import take_steps


class Goal(StrEnum):
    FINISH = "finish"
    CLOSE = "close"
    STOP = "stop"


@dataclass(frozen=True)
class Puzzle:
    goal: Goal
    view: View
    leader_hand: Tiles = ()  # for `STOP`, which shows it to the solver

    @property
    def start(self) -> Draft:
        return Draft.begin(self.view)

    @property
    def leader(self) -> int:
        """Who moves next, and so is the one to stop."""
        return (self.start.seat + 1) % self.view.table.players

    def after(self, steps: Sequence[Step]) -> Draft:
        """Raises `IllegalStep` as a match would."""
        return take_steps(self.start, steps)

    def is_solved_by(self, draft: Draft) -> bool:
        if self.goal is Goal.STOP:
            return self.reply_to(draft) is None
        return is_finished(draft) if self.goal is Goal.FINISH else is_closed(draft)

    def reply_to(self, draft: Draft) -> Steps | None:
        """A turn with which the leader would finish."""
        return finishing_turn(self.leaders_start(draft))

    def leaders_start(self, draft: Draft) -> Draft:
        """Any die falls as the leader would wish: on a segment that a bug blocks anyway."""
        table = replace(draft.table, to_move=self.leader)
        if draft.segment and draft.segment.rolls_die:
            table = replace(table, rondel=table.rondel._replace(forbidden=draft.segment.name))
        return Draft(table, self.leader, self.leader_hand)

    def to_json(self) -> dict[str, Any]:
        view, start = self.view, self.start
        shown = Position(view.table, ((),) * view.table.players, ())
        return {
            "goal": self.goal,
            "position": position_to_json(shown.with_hand(start.seat, start.hand)),
            "hand_sizes": list(view.hand_sizes),
            "deck_size": view.deck_size,
            "leader_hand": list(self.leader_hand),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Puzzle":
        shown = position_from_json(data["position"])
        sizes = {"hand_sizes": tuple(data["hand_sizes"]), "deck_size": data["deck_size"]}
        view = replace(shown.view(shown.table.to_move), **sizes)
        return cls(Goal(data["goal"]), view, tuple(map(Tile, data["leader_hand"])))
