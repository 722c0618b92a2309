"""How good a turn so far looks to a greedy player. The unit is roughly one tile laid."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import Move
from games.antsy.bots.engine.colony import Colony, Ground, solid_sides
from games.antsy.bots.engine.mat import verbs_left
from games.antsy.bots.engine.world import World
from games.antsy.bots.hand_value import careful_worth, simple_worth
from games.antsy.rules.board import distance
from games.antsy.rules.ruleset import Ruleset

MISSING_CHAMBER = 3.0
MISSING_END = 1.0  # a junction still to be laid
EARLY_BRANCH = 0.4  # the medium bot's extra penalty for each
CRAMPED_END = 0.1  # for each side on which an open end cannot branch
SPARE_END = 1.5  # dead ends are rare, so an end too many is worse than one too few
MERGED_END = 1.2  # where pathways meet, a tunnel must go and no chamber can
NO_WAY_TO_BRANCH = 4.0
COVERED_TILE = 2.0
INVASION = 3.0
FINISHED = 100.0
RIVALRY = 0.48  # what the leader's setback is worth against one's own
HARD_TO_CURE = 0.3
EXPOSED_TUNNEL = 0.3  # a straight or a curve invites a collapse
GIFT = 0.1  # a chamber among the discards that the leader could salvage

VICTIM = 1.0  # a rival whom one can raid
READY_TO_INVADE = 1.3  # the tile in hand, barracks, and a rival in reach who has none
NEARER, NEARER_ARMED = 0.25, 0.3  # for each cell towards such a rival
FAR = 6  # cells: beyond this, nearness is worth nothing
PLUNDER = 2.0  # raiding a chamber that one lacks, or while its owner cannot salvage it


class Style(NamedTuple):
    careful: bool
    shuns: tuple[int, ...] = ()  # verbs


def invasions_pay(ruleset: Ruleset) -> bool:
    """Enough to plan for: only where the tile can be salvaged and played in one turn."""
    return any(each.allows("salvage") and each.allows("invade") for each in ruleset.segments)


class Judge:
    """For the one turn that begins in `start`."""

    def __init__(self, start: World, style: Style) -> None:
        self._start, self._style = start, style
        self._is_warlike = c.INVADE not in style.shuns and invasions_pay(start.mat.ruleset)
        self._gap = cache(self._cells_apart)

    def score(self, world: World, moves: Sequence[Move]) -> float:
        colony = world.colonies[world.seat]
        if colony.is_complete:
            return FINISHED
        sites = sum(needed.bit_count() == 1 for needed in colony.claims.values())
        shortfall = colony.missing.bit_count() - sites
        score = -_setbacks(world, world.seat) - MERGED_END * (len(colony.claims) - sites)
        if shortfall > 0:
            score -= MISSING_END * shortfall + _cramping(world.ground, colony)
        else:
            score += SPARE_END * shortfall
        if not self._style.careful:
            return score + simple_worth(world, sites)
        score += careful_worth(world, sites) - EARLY_BRANCH * max(shortfall, 0)
        bends = sum(move[0] == c.LAY and move[1] in (c.CURVE, c.STRAIGHT) for move in moves)
        score += _rivalry(world) - EXPOSED_TUNNEL * bends
        if not self._is_warlike:
            return score
        return score + self._threat(world) + (self._plunder(world) if c.RAID in world.taken else 0)

    def _threat(self, world: World) -> float:
        """Invasions that stand, and those that could."""
        victims = sum(raider == world.seat for raider, _ in world.invasions)
        cells, reach = world.colonies[world.seat].pieces, world.mat.ruleset.invasion_reach
        unarmed = [rival for rival in world.rivals() if not world.is_armed(rival)]
        gap = min((self._gap(cell, rival) for rival in unarmed for cell in cells), default=FAR)
        nearness = FAR - max(gap, reach)
        if not world.is_armed(world.seat):
            return NEARER * nearness
        is_ready = gap <= reach and not victims and c.INVASION in world.hands[world.seat]
        return VICTIM * victims + NEARER_ARMED * nearness + READY_TO_INVADE * is_ready

    def _cells_apart(self, cell: int, rival: int) -> int:
        here, theirs = c.cell_at(cell), self._start.colonies[rival].pieces
        return min([FAR, *(distance(here, c.cell_at(other)) for other in theirs)])

    def _plunder(self, world: World) -> float:
        """Just after a raid. It helps the other rivals too, so it is worth less among many."""
        tile, mat = world.discards[len(self._start.discards)], world.mat
        is_wanted = world.colonies[world.seat].missing >> tile & 1 and (
            tile not in world.hands[world.seat]
        )
        free = (segment for segment in mat.segments if segment not in world.marks)
        is_lost = not any(c.SALVAGE in verbs_left(mat, segment, ()) for segment in free)
        return PLUNDER * (is_wanted + is_lost) / (len(world.staying) - 1)


def _cramping(ground: Ground, colony: Colony) -> float:
    most_room, can_branch = 0, False
    for cell, needed in colony.claims.items():
        room = sum(cell + way not in ground for way in (-c.ROW, 1, c.ROW, -1))
        most_room, can_branch = max(most_room, room), can_branch or room + needed.bit_count() > 2
    return CRAMPED_END * (3 - most_room) + NO_WAY_TO_BRANCH * (not can_branch)


def _rivalry(world: World) -> float:
    if not (rivals := world.rivals()):
        return 0
    behind, seat = min((_setbacks(world, rival), rival) for rival in rivals)
    leader = world.colonies[seat]
    gifts = (c.tile_mask(world.discards) & leader.missing).bit_count()
    return RIVALRY * (behind + HARD_TO_CURE * _awkward(world.ground, leader)) - GIFT * gifts


def _awkward(ground: Ground, colony: Colony) -> int:
    """Harmed tiles of the rarer shapes, joined on every side, which only their like can replace."""
    return sum(
        colony.pieces[cell][0] in (c.STRAIGHT, c.FOUR_WAY)
        and not colony.pieces[cell][1] & ~solid_sides(ground, cell)
        for cell in colony.covered
    )


def _setbacks(world: World, seat: int) -> float:
    colony = world.colonies[seat]
    invaded = sum(victim == seat for _, victim in world.invasions)
    harm = COVERED_TILE * len(colony.covered) + INVASION * invaded
    return MISSING_CHAMBER * colony.missing.bit_count() + harm
