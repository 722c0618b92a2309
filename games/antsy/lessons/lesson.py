"""One Antsy lesson is one turn with a goal. Any legal way to the goal is right."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.antsy.rules.diagram import read_diagram
from games.antsy.rules.ruleset import CURRENT, Rondel, Ruleset
from games.antsy.rules.steps import Lay, Repair, Step
from games.antsy.rules.table import Draft, Invasion, Tabletop, View
from games.antsy.rules.tiles import Tile, all_tiles, as_hand
from games.antsy.rules.turn import legal_steps, take_step, take_steps
from games.core.translation import gettext

LEARNER, RIVAL = 0, 1
Steps = tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Lesson:
    """The texts are marked with `gettext_noop`, and go through `shown`."""

    name: str
    goal: str
    intro: str
    moral: str  # shown once it is solved
    tip: str  # after a wrong move, or on request
    diagram: str
    hand: str
    is_solved: Callable[[Draft], object]
    given: Steps = ()  # already taken, so that the lesson teaches one new thing
    rondel: Rondel = Rondel("forage", "salvage", "decree")  # noqa: RUF009
    invasions: tuple[Invasion, ...] = ()
    discards: str = ""
    mat: Ruleset = CURRENT

    def shown(self, text: str) -> str:
        """With the mat's numbers filled in. `dig_lay` is how many tiles Dig lays."""
        counts = {
            f"{segment.name}_{do}": segment.allows(do)
            for segment in self.mat.segments
            for action in segment.actions
            for do in action.do
        }
        others = {"hand_size": self.mat.hand_size, "reach": self.mat.invasion_reach}
        return gettext(text) % (counts | others)

    @cached_property
    def view(self) -> View:
        board, hand = read_diagram(self.diagram), as_hand(map(Tile, self.hand.split()))
        table = Tabletop(self.mat, 2, board, self.rondel, round=1, invasions=self.invasions)
        table = table.discarding(*map(Tile, self.discards.split()))
        sizes = (len(hand), self.mat.hand_size)
        out = sum(sizes) + len(table.discards)
        out += sum(len(laid.stack) for laid in board.tiles.values())
        return View(table, LEARNER, hand, sizes, len(all_tiles()) - out - len(self.invasions))

    def after(self, steps: Steps) -> Draft:
        return take_steps(Draft.begin(self.view), steps)


class LessonStatus(StrEnum):
    UNDER_WAY = "under_way"
    SOLVED = "solved"
    MISTURNED = "misturned"  # the last tile is in a good place, facing the wrong way
    ASTRAY = "astray"  # the goal is out of reach until a step is undone


class Assessment(NamedTuple):
    progress: LessonStatus
    next_step: Step | None = None


@lru_cache(maxsize=4096)
def assess(lesson: Lesson, steps: Steps) -> Assessment:
    """Raises IllegalStep as a match would."""
    way = _shortest_way(lesson, [lesson.after(steps)])
    if way is not None:
        rest = way[len(steps) :]
        return (
            Assessment(LessonStatus.UNDER_WAY, rest[0]) if rest else Assessment(LessonStatus.SOLVED)
        )
    if steps and isinstance(last := steps[-1], Lay | Repair):
        before = lesson.after(steps[:-1])
        turnings = [
            take_step(before, step)
            for step in legal_steps(before)
            if isinstance(step, Lay | Repair) and replace(step, openings=last.openings) == last
        ]
        if _shortest_way(lesson, turnings) is not None:
            return Assessment(LessonStatus.MISTURNED)
    return Assessment(LessonStatus.ASTRAY)


def _shortest_way(lesson: Lesson, starts: list[Draft]) -> Steps | None:
    """Breadth first. A lesson's hand is small enough to try every turn."""
    waiting, seen = deque(starts), set()
    while waiting:
        draft = waiting.popleft()
        if lesson.is_solved(draft):
            return draft.steps
        for step in legal_steps(draft):
            taken = frozenset(Counter((*draft.steps, step)).items())  # in whichever order
            if taken not in seen:
                seen.add(taken)
                waiting.append(take_step(draft, step))
    return None
