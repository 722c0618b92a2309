"""The 120 tiles: kinds, counts and shapes."""

from collections.abc import Iterable
from enum import StrEnum


class Tile(StrEnum):
    EGG_CHAMBER = "egg_chamber"
    LARVAE_CHAMBER = "larvae_chamber"
    WASTE_CHAMBER = "waste_chamber"
    FOOD_STORAGE = "food_storage"
    QUEENS_CHAMBER = "queens_chamber"
    ARMY_BARRACKS = "army_barracks"
    WORKER_DORMS = "worker_dorms"
    FOUR_WAY = "four_way"
    THREE_WAY = "three_way"
    CURVE = "curve"
    STRAIGHT = "straight"
    DEAD_END = "dead_end"
    COLLAPSE = "collapse"
    INFECTION = "infection"
    POISON = "poison"
    INVASION = "invasion"

    @property
    def label(self) -> str:
        return self.replace("_way", "-way").replace("queens", "queen's").replace("_", " ")


CHAMBERS = (
    Tile.EGG_CHAMBER,
    Tile.LARVAE_CHAMBER,
    Tile.WASTE_CHAMBER,
    Tile.FOOD_STORAGE,
    Tile.QUEENS_CHAMBER,
    Tile.ARMY_BARRACKS,
    Tile.WORKER_DORMS,
)

COUNTS = dict.fromkeys(CHAMBERS, 5) | {
    Tile.FOUR_WAY: 13,
    Tile.THREE_WAY: 24,
    Tile.CURVE: 18,
    Tile.STRAIGHT: 13,
    Tile.DEAD_END: 6,
    Tile.COLLAPSE: 5,
    Tile.INFECTION: 2,
    Tile.POISON: 2,
    Tile.INVASION: 2,
}

# Every way to turn each tile that can be laid, a quarter turn clockwise at a time.
ORIENTATIONS: dict[Tile, tuple[str, ...]] = {
    **dict.fromkeys((*CHAMBERS, Tile.DEAD_END), ("N", "E", "S", "W")),
    Tile.FOUR_WAY: ("NESW",),
    Tile.THREE_WAY: ("NES", "ESW", "NSW", "NEW"),
    Tile.CURVE: ("NE", "ES", "SW", "NW"),
    Tile.STRAIGHT: ("NS", "EW"),
}

# What each hazard can cover, which is also what can repair it.
FAMILIES = {
    Tile.POISON: frozenset((*CHAMBERS, Tile.DEAD_END)),
    Tile.COLLAPSE: frozenset((Tile.STRAIGHT, Tile.CURVE)),
    Tile.INFECTION: frozenset((Tile.THREE_WAY, Tile.FOUR_WAY)),
}
FAMILY_LABELS = {
    Tile.POISON: "a chamber or a dead end",
    Tile.COLLAPSE: "a straight or a curve",
    Tile.INFECTION: "a three-way or a four-way",
}

Tiles = tuple[Tile, ...]


def all_tiles() -> Tiles:
    return tuple(tile for tile, count in COUNTS.items() for _ in range(count))


def as_hand(tiles: Iterable[Tile]) -> Tiles:
    """Hands are sorted, so that their order says nothing about the deck's."""
    return tuple(sorted(tiles))


def without(tiles: Tiles, tile: Tile) -> Tiles:
    index = tiles.index(tile)
    return tiles[:index] + tiles[index + 1 :]
