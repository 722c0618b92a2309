"""The 120 tiles: kinds, counts and shapes."""

from collections.abc import Iterable
from enum import StrEnum

from games.core.translation import gettext, gettext_noop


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
        return gettext(_LABELS[self])


_LABELS = {
    Tile.EGG_CHAMBER: gettext_noop("egg chamber"),
    Tile.LARVAE_CHAMBER: gettext_noop("larvae chamber"),
    Tile.WASTE_CHAMBER: gettext_noop("waste chamber"),
    Tile.FOOD_STORAGE: gettext_noop("food storage"),
    Tile.QUEENS_CHAMBER: gettext_noop("queen's chamber"),
    Tile.ARMY_BARRACKS: gettext_noop("army barracks"),
    Tile.WORKER_DORMS: gettext_noop("worker dorms"),
    Tile.FOUR_WAY: gettext_noop("four-way"),
    Tile.THREE_WAY: gettext_noop("three-way"),
    Tile.CURVE: gettext_noop("curve"),
    Tile.STRAIGHT: gettext_noop("straight"),
    Tile.DEAD_END: gettext_noop("dead end"),
    Tile.COLLAPSE: gettext_noop("collapse"),
    Tile.INFECTION: gettext_noop("infection"),
    Tile.POISON: gettext_noop("poison"),
    Tile.INVASION: gettext_noop("invasion"),
}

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

Tiles = tuple[Tile, ...]


def all_tiles() -> Tiles:
    return tuple(tile for tile, count in COUNTS.items() for _ in range(count))


def as_hand(tiles: Iterable[Tile]) -> Tiles:
    """Hands are sorted, so that their order says nothing about the deck's."""
    return tuple(sorted(tiles))


def without(tiles: Tiles, tile: Tile) -> Tiles:
    index = tiles.index(tile)
    return tiles[:index] + tiles[index + 1 :]
