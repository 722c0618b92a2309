"""The mat and the numbers that go with it. A different mat is a new rule set with a new name."""

from dataclasses import dataclass
from typing import NamedTuple


class Allowance(NamedTuple):
    """Up to `times` steps, each of any kind in `do`."""

    do: tuple[str, ...]
    times: int


class Segment(NamedTuple):
    name: str
    colour: str
    actions: tuple[Allowance, ...]
    rolls_die: bool = False

    def allows(self, do: str) -> int:
        """How many steps of this kind a turn here may hold."""
        return max((action.times for action in self.actions if do in action.do), default=0)


@dataclass(frozen=True)
class Ruleset:
    name: str
    segments: tuple[Segment, ...]  # clockwise
    hand_size: int
    round_limit: int
    invasion_reach: int

    @property
    def segment_names(self) -> tuple[str, ...]:
        return tuple(segment.name for segment in self.segments)

    def segment(self, name: str) -> Segment:
        return self.segments[self.segment_names.index(name)]

    @property
    def longest_turn(self) -> int:
        """In steps, counting the bug's move."""
        return 1 + max(sum(action.times for action in each.actions) for each in self.segments)


def _up_to(times: int, *do: str) -> Allowance:
    return Allowance(do, times)


ANTSY_1 = Ruleset(
    name="antsy-1",
    segments=(
        Segment("dig", "red", (_up_to(3, "lay"),)),
        Segment("sabotage", "orange", (_up_to(1, "harm", "invade"), _up_to(1, "lay"))),
        Segment("forage", "yellow", (_up_to(1, "lay"), _up_to(3, "discard")), rolls_die=True),
        Segment("repair", "green", (_up_to(1, "repair", "repel"), _up_to(1, "lay"))),
        Segment("salvage", "blue", (_up_to(1, "salvage"),)),
        Segment("decree", "purple", (_up_to(1, "forbid"), _up_to(1, "lay"), _up_to(1, "discard"))),
        Segment(
            "rebuild",
            "grey",
            (_up_to(1, "dig_out"), _up_to(1, "repair", "repel"), _up_to(3, "discard")),
        ),
    ),
    hand_size=3,
    round_limit=100,
    invasion_reach=2,
)

CURRENT = ANTSY_1
RULESETS = {ANTSY_1.name: ANTSY_1}
