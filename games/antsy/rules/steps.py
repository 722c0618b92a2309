"""The steps that a turn is made of, and their JSON. Fields are named as in the API."""

import re
from collections.abc import Callable, Collection
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, get_args

from games.antsy.rules.board import HILL_NAMES, Cell, in_order
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.tiles import Tile
from games.core.errors import MalformedStep
from games.core.translation import gettext


@dataclass(frozen=True)
class Settle:
    do: ClassVar = "settle"
    hill: str
    mulligan: bool = False


@dataclass(frozen=True)
class MoveBug:
    do: ClassVar = "move_bug"
    to: str


@dataclass(frozen=True)
class Lay:
    do: ClassVar = "lay"
    tile: Tile
    cell: Cell
    openings: str


@dataclass(frozen=True)
class Harm:
    do: ClassVar = "harm"
    tile: Tile
    cell: Cell


@dataclass(frozen=True)
class Repair:
    do: ClassVar = "repair"
    tile: Tile
    cell: Cell
    openings: str
    infect: Cell | None = None


@dataclass(frozen=True)
class Invade:
    do: ClassVar = "invade"
    seat: int


@dataclass(frozen=True)
class Repel:
    do: ClassVar = "repel"
    seat: int


@dataclass(frozen=True)
class Raid:
    do: ClassVar = "raid"
    cell: Cell


@dataclass(frozen=True)
class Forbid:
    do: ClassVar = "forbid"
    segment: str


@dataclass(frozen=True)
class Discard:
    do: ClassVar = "discard"
    tile: Tile


@dataclass(frozen=True)
class Salvage:
    do: ClassVar = "salvage"
    tile: Tile
    give: Tile


@dataclass(frozen=True)
class DigOut:
    do: ClassVar = "dig_out"
    cell: Cell


Step = (
    Settle
    | MoveBug
    | Lay
    | Harm
    | Repair
    | Invade
    | Repel
    | Raid
    | Forbid
    | Discard
    | Salvage
    | DigOut
)


STEP_TYPES: dict[str, type[Step]] = {step_type.do: step_type for step_type in get_args(Step)}
_TILES = {tile.value: tile for tile in Tile}
_FIELDS = {do: fields(step_type) for do, step_type in STEP_TYPES.items()}


def _segment_names() -> tuple[str, ...]:
    """Those of every mat. The rules check a step against its own match's mat."""
    return tuple(dict.fromkeys(name for mat in RULESETS.values() for name in mat.segment_names))


SEGMENT_NAMES = _segment_names()


def step_to_json(step: Step) -> dict[str, Any]:
    data: dict[str, Any] = {"do": step.do}
    for name, value in vars(step).items():
        if name == "cell":
            data.update(cell_to_json(value))
        elif name == "infect":
            if value is not None:
                data[name] = cell_to_json(value)
        else:
            data[name] = value.value if isinstance(value, Tile) else value
    return data


def cell_to_json(cell: Cell) -> dict[str, int]:
    return {"x": cell[0], "y": cell[1]}


def step_from_json(data: object) -> Step:
    if not isinstance(data, dict):
        detail = gettext("A step must be an object, such as %(example)s.")
        raise MalformedStep(detail % {"example": '{"do": "move_bug", "to": "dig"}'})
    unread = dict(data)
    do = _one_of(STEP_TYPES, "do", unread.pop("do", None))
    values: dict[str, Any] = {}
    for field in _FIELDS[do]:
        if field.name == "cell":
            values["cell"] = _whole("x", unread.pop("x", None)), _whole("y", unread.pop("y", None))
        elif (value := unread.pop(field.name, None)) is not None or field.default is MISSING:
            values[field.name] = _READERS[field.name](field.name, value)
    if unread:
        detail = gettext("A %(kind)s step has no field %(name)s.")
        raise MalformedStep(detail % {"kind": do, "name": f"{next(iter(unread))!a:.40}"})
    return STEP_TYPES[do](**values)


def _one_of(choices: Collection[str], name: str, value: object) -> str:
    if isinstance(value, str):
        word = value if value in choices else re.sub(r"[\s_-]+", "_", value.strip().lower())
        if word in choices:
            return word
    detail = gettext("'%(name)s' must be one of: %(choices)s.")
    raise MalformedStep(detail % {"name": name, "choices": ", ".join(choices)})


def _whole(name: str, value: object) -> int:
    if type(value) is not int:
        detail = gettext("'%(name)s' must be a whole number.")
        raise MalformedStep(detail % {"name": name})
    return value


def _boolean(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        detail = gettext("'%(name)s' must be true or false.")
        raise MalformedStep(detail % {"name": name})
    return value


def _openings(name: str, value: object) -> str:
    letters = re.sub(r"[\s,]", "", value.upper()) if isinstance(value, str) else ""
    if not letters or len(in_order(letters)) != len(letters):
        detail = gettext("'%(name)s' must be some of the letters N, E, S and W, each once.")
        raise MalformedStep(detail % {"name": name})
    return in_order(letters)


def _cell(name: str, value: object) -> Cell:
    if not isinstance(value, dict) or set(value) != {"x", "y"}:
        detail = gettext("'%(name)s' must be an object with x and y.")
        raise MalformedStep(detail % {"name": name})
    return _whole(f"{name}.x", value["x"]), _whole(f"{name}.y", value["y"])


def _tile(name: str, value: object) -> Tile:
    return _TILES[_one_of(_TILES, name, value)]


def _segment(name: str, value: object) -> str:
    return _one_of(_segment_names(), name, value)


_READERS: dict[str, Callable[[str, object], object]] = {
    "hill": lambda name, value: _one_of(HILL_NAMES, name, value),
    "mulligan": _boolean,
    "to": _segment,
    "segment": _segment,
    "tile": _tile,
    "give": _tile,
    "openings": _openings,
    "infect": _cell,
    "seat": _whole,
}
