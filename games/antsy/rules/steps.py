"""The steps that a turn is made of. Fields are named as in the API."""

from dataclasses import dataclass
from typing import ClassVar

from games.antsy.rules.grid import Cell
from games.antsy.rules.tiles import Tile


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
