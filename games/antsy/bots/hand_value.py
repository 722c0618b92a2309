"""What a hand is worth. A tile with no use soon is worth less than a draw, which stops hoarding."""

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.moves import harmable, repair_site
from games.antsy.bots.engine.world import World

_NEW_ENDS = {c.THREE_WAY: 1, c.FOUR_WAY: 2}
_ATTACKS = {c.POISON: 0.85, c.COLLAPSE: 0.47, c.INFECTION: 0.47}


def simple_worth(world: World, sites: int) -> float:
    colony = world.colonies[world.seat]
    missing = colony.missing.bit_count()
    shortfall, chambers_wanted = missing - sites, _chambers_wanted(missing, sites)
    uncured = [colony.pieces[cell][3] for cell in colony.covered]
    value = 0.3 * _draws(world)
    for tile in dict.fromkeys(world.hands[world.seat]):
        if colony.missing >> tile & 1 and chambers_wanted:
            chambers_wanted -= 1
            value += 1.2
        elif c.HAZARD_OF.get(tile) in uncured:
            uncured.remove(c.HAZARD_OF[tile])
            value += 1.0
        elif tile in _NEW_ENDS and shortfall > 0:
            value += 0.5
        else:
            value += _tidying_worth(world, tile, shortfall, sites)
    return value


def careful_worth(world: World, sites: int) -> float:
    """Unlike `simple_worth`, it checks that a cure fits, counts junctions and values attacks."""
    colony, hand = world.colonies[world.seat], world.hands[world.seat]
    missing = colony.missing.bit_count()
    shortfall, chambers_wanted = missing - sites, _chambers_wanted(missing, sites)
    uncured = sorted(colony.covered)
    value, ends_wanted = 0.45 * _draws(world), shortfall
    for at, tile in enumerate(hand):
        if colony.missing >> tile & 1 and chambers_wanted and tile not in hand[:at]:
            chambers_wanted -= 1
            value += 1.3 + 0.8 / missing  # the last ones are the hardest to draw
        elif uncured and (cured := [cell for cell in uncured if _cures(world, tile, cell)]):
            uncured.remove(cured[0])
            value += 1.0
        elif tile in _NEW_ENDS and _NEW_ENDS[tile] <= ends_wanted:
            ends_wanted -= _NEW_ENDS[tile]
            value += 0.7
        elif tile in _ATTACKS and harmable(world, tile):
            value += _ATTACKS[tile]
        else:
            value += _tidying_worth(world, tile, shortfall, sites)
    return value


def _cures(world: World, tile: int, cell: int) -> bool:
    is_of_family = c.HAZARD_OF.get(tile) == world.colonies[world.seat].pieces[cell][3]
    return is_of_family and bool(c.FITS[tile][repair_site(world, world.seat, cell)])


def _chambers_wanted(missing: int, sites: int) -> int:
    # While junctions are needed, one site must stay open to take them.
    return sites if missing <= sites else max(sites - 1, 1)


def _draws(world: World) -> int:
    return max(world.mat.ruleset.hand_size - len(world.hands[world.seat]), 0)


def _tidying_worth(world: World, tile: int, shortfall: int, sites: int) -> float:
    """For closing an end too many, or joining two that meet."""
    if tile == c.DEAD_END and shortfall < 0:
        return 0.8
    return 0.45 * (tile == c.CURVE and len(world.colonies[world.seat].claims) > sites)
