"""The legal moves in a world."""

from collections.abc import Callable
from functools import cache

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import FITS, NOWHERE, Move
from games.antsy.bots.engine.colony import shut_sides, solid_sides
from games.antsy.bots.engine.mat import verbs_left
from games.antsy.bots.engine.world import NO_SEGMENT, World


def legal_moves(world: World) -> list[Move]:
    if not world.taken:
        return _bug_moves(world) + _raids(world)
    if world.segment == NO_SEGMENT:
        return []
    verbs = verbs_left(world.mat, world.segment, world.taken)
    return [move for verb in verbs for move in MOVES[verb](world)]


def repair_site(world: World, seat: int, cell: int) -> int:
    """Where in `FITS` to look for what can replace this tile."""
    joined = world.colonies[seat].pieces[cell][1] & solid_sides(world.ground, cell)
    return shut_sides(world.ground, cell, seat) << 4 | joined


def within_reach(world: World, rival: int) -> bool:
    theirs, ways = world.colonies[rival].pieces, ways_within(world.mat.ruleset.invasion_reach)
    return any(cell + way in theirs for cell in world.colonies[world.seat].pieces for way in ways)


@cache
def ways_within(reach: int) -> list[int]:
    span = range(-reach, reach + 1)
    return [c.cell_code((x, y)) for x in span for y in span if abs(x) + abs(y) <= reach]


def _bug_moves(world: World) -> list[Move]:
    return [(c.MOVE_BUG, 0, to, 0, NOWHERE) for to in world.mat.segments if to not in world.marks]


def _lays(world: World) -> list[Move]:
    seat, ground = world.seat, world.ground
    colony = world.colonies[seat]
    sites = [(at, shut_sides(ground, at, seat) << 4 | need) for at, need in colony.claims.items()]
    return [
        (c.LAY, tile, cell, openings, NOWHERE)
        for tile in dict.fromkeys(world.hands[seat])
        if not colony.chambers >> tile & 1
        for cell, site in sites
        for openings in FITS[tile][site]
    ]


def _repairs(world: World) -> list[Move]:
    colony, moves = world.colonies[world.seat], []
    for cell in colony.covered:
        hazard, site = colony.pieces[cell][3], repair_site(world, world.seat, cell)
        onward = (hazard == c.INFECTION and harmable(world, hazard)) or [NOWHERE]
        moves += [
            (c.REPAIR, tile, cell, openings, infect)
            for tile in dict.fromkeys(world.hands[world.seat])
            if c.HAZARD_OF.get(tile) == hazard
            for openings in FITS[tile][site]
            for infect in onward
        ]
    return moves


def _dig_outs(world: World) -> list[Move]:
    colony, ground = world.colonies[world.seat], world.ground
    joints = {
        cell: (piece[1] & solid_sides(ground, cell)).bit_count()
        for cell, piece in colony.pieces.items()
    }
    # In a tree, which has one joint for each tile, only the tips can go.
    has_loop = sum(joints.values()) >= 2 * len(joints)
    return [
        (c.DIG_OUT, 0, cell, 0, NOWHERE)
        for cell, count in joints.items()
        if (count == 1 or (has_loop and colony.holds_together_without(cell)))
        and cell not in colony.covered
    ]


def _harms(world: World) -> list[Move]:
    return [
        (c.HARM, hazard, cell, 0, NOWHERE)
        for hazard in (c.COLLAPSE, c.INFECTION, c.POISON)
        if hazard in world.hands[world.seat]
        for cell in harmable(world, hazard)
    ]


def harmable(world: World, hazard: int) -> list[int]:
    return [
        cell
        for rival in world.rivals()
        if hazard != c.POISON or world.colonies[rival].claims
        for cell, piece in world.colonies[rival].pieces.items()
        if not piece[3] and c.HAZARD_OF[piece[0]] == hazard
    ]


def _invasions(world: World) -> list[Move]:
    if c.INVASION not in world.hands[world.seat]:
        return []
    at_war = {seat for pair in world.invasions if world.seat in pair for seat in pair}
    return [
        (c.INVADE, 0, rival, 0, NOWHERE)
        for rival in world.rivals()
        if rival not in at_war and within_reach(world, rival)
    ]


def _raids(world: World) -> list[Move]:
    return [
        (c.RAID, 0, cell, 0, NOWHERE)
        for raider, victim in world.invasions
        if raider == world.seat
        for cell, (tile, _, face_down, hazard) in world.colonies[victim].pieces.items()
        if 1 << tile & c.ALL_CHAMBERS and not face_down and not hazard
    ]


def _repels(world: World) -> list[Move]:
    return [
        (c.REPEL, 0, raider, 0, NOWHERE)
        for raider, victim in world.invasions
        if victim == world.seat and c.COLLAPSE in world.hands[victim]
    ]


def _discards(world: World) -> list[Move]:
    return [(c.DISCARD, tile, 0, 0, NOWHERE) for tile in dict.fromkeys(world.hands[world.seat])]


def _salvages(world: World) -> list[Move]:
    hand = dict.fromkeys(world.hands[world.seat])
    pile = dict.fromkeys(world.discards)
    return [(c.SALVAGE, tile, give, 0, NOWHERE) for tile in pile for give in hand if give != tile]


def _forbids(world: World) -> list[Move]:
    return [(c.FORBID, 0, to, 0, NOWHERE) for to in world.mat.segments if to != world.marks[2]]


MOVES: dict[int, Callable[[World], list[Move]]] = {
    c.REPAIR: _repairs,
    c.REPEL: _repels,
    c.DIG_OUT: _dig_outs,
    c.LAY: _lays,
    c.HARM: _harms,
    c.INVADE: _invasions,
    c.SALVAGE: _salvages,
    c.RAID: _raids,
    c.DISCARD: _discards,
    c.FORBID: _forbids,
}
