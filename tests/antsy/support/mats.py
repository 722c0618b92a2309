"""Mats that the site does not offer."""

from dataclasses import replace

from games.antsy.rules.ruleset import ANTSY_1, Allowance, Segment

_SCOUT = Segment("scout_out", "teal", (Allowance(("lay",), 4), Allowance(("salvage",), 2)))
_BACKWARDS = ANTSY_1.segments[::-1]

EIGHT = replace(ANTSY_1, name="eight", segments=(*_BACKWARDS[:2], _SCOUT, *_BACKWARDS[2:]))
# It shares no name with antsy-1, and its allowances overlap.
FIVE = replace(
    ANTSY_1,
    name="five",
    hand_size=4,
    segments=tuple(
        Segment(name, "red", tuple(Allowance(tuple(do.split()), times) for do, times in actions))
        for name, actions in {
            "one": [("lay harm", 1), ("lay", 3), ("discard", 1)],
            "two": [("forbid discard", 2), ("lay", 1)],
            "three": [("repair repel", 1), ("discard", 4), ("lay", 1)],
            "four": [("salvage", 2), ("lay invade", 1), ("dig_out", 1)],
            "five": [("dig_out repair", 1), ("discard", 2), ("lay", 1)],
        }.items()
    ),
)
