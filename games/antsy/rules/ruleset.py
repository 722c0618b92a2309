"""The mat: its segments, their labels and the bugs on them. A new mat is a new rule set."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from games.core.translation import gettext, gettext_noop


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
    usual_rounds: int  # as measured between the site's bots. It is no rule

    @cached_property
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
    usual_rounds=20,
)

# A match lasts as long as it takes to find seven different chambers, so every segment now draws
# faster. No turn discards a whole hand, so it pays to lay. One segment alone salvages, so it can
# be blocked, and a raided chamber is not simply taken back.
ANTSY_2 = replace(
    ANTSY_1,
    name="antsy-2",
    segments=(
        Segment("dig", "red", (_up_to(3, "lay"), _up_to(2, "discard"))),
        Segment(
            "sabotage",
            "orange",
            (_up_to(1, "harm", "invade"), _up_to(2, "lay"), _up_to(1, "discard")),
        ),
        Segment(
            "forage",
            "yellow",
            (_up_to(3, "lay"), _up_to(1, "dig_out"), _up_to(2, "discard")),
            rolls_die=True,
        ),
        Segment(
            "repair",
            "green",
            (_up_to(2, "repair", "repel"), _up_to(2, "lay"), _up_to(2, "discard")),
        ),
        Segment(
            "salvage",
            "blue",
            (_up_to(2, "salvage"), _up_to(2, "lay"), _up_to(1, "repair"), _up_to(1, "invade")),
        ),
        Segment("decree", "purple", (_up_to(1, "forbid"), _up_to(2, "lay"), _up_to(2, "discard"))),
        Segment(
            "rebuild",
            "grey",
            (
                _up_to(1, "dig_out"),
                _up_to(1, "repair", "repel"),
                _up_to(1, "lay"),
                _up_to(2, "discard"),
            ),
        ),
    ),
    usual_rounds=14,
)

CURRENT = ANTSY_2
RULESETS = {ruleset.name: ruleset for ruleset in (ANTSY_2, ANTSY_1)}
MAT_LABELS = {ANTSY_2.name: gettext_noop("Standard"), ANTSY_1.name: gettext_noop("Classic")}


def ruleset_of(options: Mapping[str, Any]) -> Ruleset:
    """Of a stored match or tournament. Those from before there was a choice name none."""
    return RULESETS[options.get("ruleset", ANTSY_1.name)]


class Rondel(NamedTuple):
    black: str
    white: str
    forbidden: str

    @classmethod
    def starting(cls, ruleset: Ruleset, forbidden: str) -> "Rondel":
        names = ruleset.segment_names
        at = names.index(forbidden)
        return cls(names[(at + 1) % len(names)], names[(at + 2) % len(names)], forbidden)

    def moved_to(self, ruleset: Ruleset, segment: str) -> "Rondel":
        """The bug nearest behind the segment is the one that moves."""
        names = ruleset.segment_names

        def walk(bug: str) -> int:
            return (names.index(segment) - names.index(bug)) % len(names)

        if walk(self.black) < walk(self.white):
            return self._replace(black=segment)
        return self._replace(white=segment)


_SEGMENTS = {
    "dig": gettext_noop("Dig"),
    "sabotage": gettext_noop("Sabotage"),
    "forage": gettext_noop("Forage"),
    "repair": gettext_noop("Repair"),
    "salvage": gettext_noop("Salvage"),
    "decree": gettext_noop("Decree"),
    "rebuild": gettext_noop("Rebuild"),
}
_ACTIONS = {
    "lay": gettext_noop("lay"),
    "harm": gettext_noop("harm"),
    "invade": gettext_noop("invade"),
    "discard": gettext_noop("discard"),
    "repair": gettext_noop("repair"),
    "repel": gettext_noop("repel"),
    "salvage": gettext_noop("salvage"),
    "forbid": gettext_noop("forbid"),
    "dig_out": gettext_noop("dig out"),
}


def segment_label(name: str) -> str:
    return gettext(_SEGMENTS.get(name, name.replace("_", " ").capitalize()))


def action_label(do: str) -> str:
    return gettext(_ACTIONS[do])


def either(choices: Iterable[str]) -> str:
    pair = gettext("%(one)s or %(other)s")
    return reduce(lambda one, other: pair % {"one": one, "other": other}, choices)
