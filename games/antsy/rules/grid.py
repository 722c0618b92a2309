"""The square grid: x grows east and y grows south."""

from typing import NamedTuple

from games.core.translation import gettext_noop

SIDES = "NESW"
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
SIDE_NAMES = {
    "N": gettext_noop("north"),
    "E": gettext_noop("east"),
    "S": gettext_noop("south"),
    "W": gettext_noop("west"),
}
_OFFSETS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

Cell = tuple[int, int]


class Hill(NamedTuple):
    name: str
    cell: Cell
    opens: str
    seat: int | None = None


_FOUR_HILLS = (
    Hill("north", (0, -1), "N"),
    Hill("east", (1, 0), "E"),
    Hill("south", (0, 1), "S"),
    Hill("west", (-1, 0), "W"),
)
_THREE_HILLS = (Hill("north", (0, -1), "N"), Hill("east", (1, 1), "E"), Hill("west", (-1, 1), "W"))
HILLS_FOR_PLAYERS = {2: _FOUR_HILLS, 3: _THREE_HILLS, 4: _FOUR_HILLS}
HILL_NAMES = tuple(hill.name for hill in _FOUR_HILLS)


def neighbour(cell: Cell, side: str) -> Cell:
    dx, dy = _OFFSETS[side]
    return cell[0] + dx, cell[1] + dy


def on_mat(cell: Cell) -> bool:
    return abs(cell[0]) <= 1 and abs(cell[1]) <= 1


def distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def in_order(sides: str) -> str:
    return "".join(side for side in SIDES if side in sides)
