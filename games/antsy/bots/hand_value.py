"""What a hand is worth. A tile with no use soon is worth less than a draw, which stops hoarding."""

from games.antsy.rules.attacking import harmable_cells
from games.antsy.rules.building import repair_options
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import FAMILIES, Tile

_NEW_ENDS = {Tile.THREE_WAY: 1, Tile.FOUR_WAY: 2}
_ATTACKS = {Tile.POISON: 0.85, Tile.COLLAPSE: 0.47, Tile.INFECTION: 0.47}


def simple_worth(draft: Draft, missing: set[Tile], sites: int) -> float:
    shortfall, chambers_wanted = len(missing) - sites, _chambers_wanted(missing, sites)
    uncured = [laid.hazard for laid in draft.board.colony(draft.seat).values() if laid.hazard]
    value = 0.3 * _draws(draft)
    for tile in dict.fromkeys(draft.hand):
        if tile in missing and chambers_wanted:
            chambers_wanted -= 1
            value += 1.2
        elif cured := next((hazard for hazard in uncured if tile in FAMILIES[hazard]), None):
            uncured.remove(cured)
            value += 1.0
        elif tile in _NEW_ENDS and shortfall > 0:
            value += 0.5
        else:
            value += _tidying_worth(draft, tile, shortfall)
    return value


def careful_worth(draft: Draft, missing: set[Tile], sites: int) -> float:
    """Unlike `simple_worth`, it checks that a cure fits, counts junctions and values attacks."""
    shortfall, chambers_wanted = len(missing) - sites, _chambers_wanted(missing, sites)
    repairs = repair_options(draft) if draft.board.covered(draft.seat) else ()
    cures = {(repair.tile, repair.cell) for repair in repairs}
    value, ends_wanted = 0.45 * _draws(draft), shortfall
    for at, tile in enumerate(draft.hand):
        if tile in missing and chambers_wanted and tile not in draft.hand[:at]:
            chambers_wanted -= 1
            value += 1.3 + 0.8 / len(missing)  # the last ones are the hardest to draw
        elif cured := min((cell for cure, cell in cures if cure is tile), default=None):
            cures = {(cure, cell) for cure, cell in cures if cell != cured}
            value += 1.0
        elif tile in _NEW_ENDS and _NEW_ENDS[tile] <= ends_wanted:
            ends_wanted -= _NEW_ENDS[tile]
            value += 0.7
        elif tile in _ATTACKS and harmable_cells(draft, tile):
            value += _ATTACKS[tile]
        else:
            value += _tidying_worth(draft, tile, shortfall)
    return value


def _chambers_wanted(missing: set[Tile], sites: int) -> int:
    # While junctions are needed, one site must stay open to take them.
    return sites if len(missing) <= sites else max(sites - 1, 1)


def _draws(draft: Draft) -> int:
    return max(draft.table.ruleset.hand_size - len(draft.hand), 0)


def _tidying_worth(draft: Draft, tile: Tile, shortfall: int) -> float:
    """For closing an end too many, or joining two that meet."""
    if tile is Tile.DEAD_END and shortfall < 0:
        return 0.8
    claims = draft.board.claims_of(draft.seat).values() if tile is Tile.CURVE else ()
    return 0.45 * any(len(claim.sides) > 1 for claim in claims)
