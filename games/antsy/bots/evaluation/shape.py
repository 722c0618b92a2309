"""A colony as a row of small counts, one byte each."""

from functools import cache, lru_cache
from typing import NamedTuple

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import EAST, FITS, NORTH, ROW, SOUTH, WEST
from games.antsy.bots.engine.moves import repair_site
from games.antsy.bots.engine.world import World

TUNNELS = (c.FOUR_WAY, c.THREE_WAY, c.CURVE, c.STRAIGHT)
_CLAIM_COUNTS = 14


class Shape(NamedTuple):
    distance: int  # roughly the tiles still to lay, in quarters
    seat: int
    chambers: int
    full: bytes  # begins with the distance
    brief: bytes
    layable: int  # the tiles that fit an open end
    cures: int  # the tiles that would repair something
    needs: int  # the missing chambers, and the cures that are not chambers


def shape_of(world: World, seat: int) -> Shape:
    colony, at = world.colonies[seat], world.ground.get
    claims = 0
    for cell, needed in colony.claims.items():
        around = at(cell - ROW), at(cell + 1), at(cell + ROW), at(cell - 1)
        claims += _claim_counts(seat, needed, around)
    harms = [(colony.pieces[cell][3], repair_site(world, seat, cell)) for cell in colony.covered]
    raids = raided = 0
    for raider, victim in world.invasions:
        raids += raider == seat
        raided += victim == seat
    return _shape(
        seat, claims, colony.chambers, colony.plugs, colony.bends > 0, (*harms,), raids, raided
    )


def steps_up(count: int, length: int) -> list[bool]:
    """One flag for each threshold, so that the network can weigh each separately."""
    return [count > step for step in range(length)]


@cache
def _claim_counts(seat: int, needed: int, around: tuple[int | None, ...]) -> int:
    """Packed into one integer, so that one addition sums them all."""
    sides = list(zip((NORTH, EAST, SOUTH, WEST), around, strict=True))
    shut = sum(side for side, what in sides if what not in (None, seat))
    free, single = around.count(None), needed.bit_count() == 1
    in_line = needed in (NORTH | SOUTH, EAST | WEST)
    counts = [
        single,
        needed.bit_count() == 2 and not in_line,
        in_line,
        needed.bit_count() > 2,
        *(bool(FITS[tile][shut << 4 | needed]) for tile in TUNNELS),
        *steps_up(free * single, 3),
        single and seat in around,
        *steps_up(free * (not single), 2),
    ]
    return int.from_bytes(bytes(counts), "little")


@lru_cache(maxsize=2000)
def _shape(
    seat: int,
    claims: int,
    chambers: int,
    plugs: int,
    has_bend: bool,
    harms: tuple[tuple[int, int], ...],
    raids: int,
    raided: int,
) -> Shape:
    counts = claims.to_bytes(_CLAIM_COUNTS, "little")
    sites, merged, tunnel_sites = counts[0], sum(counts[1:4]), counts[4:8]
    missing = 7 - chambers.bit_count()
    spare = sites - missing
    distance = 4 * (missing + merged) + max(-3 * spare, 5 * spare) + 6 * len(harms) + 8 * raided
    distance = min(distance + 8 * (missing > 0 and not sites), 255)

    layable = (c.ALL_CHAMBERS | 1 << c.DEAD_END) * (sites > 0)
    layable += sum(1 << tile for tile, count in zip(TUNNELS, tunnel_sites, strict=True) if count)
    curable = {
        tile: sum(hazard == family and bool(FITS[tile][site]) for hazard, site in harms)
        for tile, family in c.HAZARD_OF.items()
    }
    hazards = [hazard for hazard, _ in harms]
    armed = chambers >> c.BARRACKS & 1
    brief = [distance, *steps_up(distance // 4, 6), missing, len(harms), raided, raids, armed]
    full = [
        *brief,
        *counts,
        *steps_up(missing, 7),
        *steps_up(sites, 5),
        *steps_up(spare + 6, 9),
        *map(hazards.count, (c.COLLAPSE, c.INFECTION, c.POISON)),
        *(curable[tile] for tile in TUNNELS),
        not any(counts[9:11]) and not counts[13],  # nowhere to branch
        bool(merged),
        min(plugs, 2),
        has_bend,
    ]
    cures = sum(1 << tile for tile, count in curable.items() if count)
    needs = c.ALL_CHAMBERS & ~chambers | cures & ~c.ALL_CHAMBERS
    return Shape(distance, seat, chambers, bytes(full), bytes(brief), layable, cures, needs)
