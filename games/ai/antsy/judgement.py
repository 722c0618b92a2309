"""How good a draft looks to a greedy player. The unit is roughly one tile laid."""

from games.rules.antsy.board import Board
from games.rules.antsy.building import repair_options
from games.rules.antsy.draft import Draft
from games.rules.antsy.grid import SIDES, Cell, neighbour, on_mat
from games.rules.antsy.tiles import CHAMBERS, FAMILIES, Tile

MISSING_CHAMBER = 3.0
MISSING_END = 1.4  # a junction still to be laid
CRAMPED_END = 0.1  # for each side on which an open end cannot branch
SPARE_END = 1.5  # dead ends are rare, so an end too many is worse than one too few
MERGED_END = 1.2  # where pathways meet, a tunnel must go and no chamber can
NO_WAY_TO_BRANCH = 4.0
COVERED_TILE = 2.0
INVASION = 3.0
FINISHED = 100.0
FRESH_DRAW = 0.45
RIVALRY = 0.4  # what a rival's setback is worth against one's own
GIFT = 0.1  # a chamber among the discards that the leader could salvage
HARD_TO_CURE = 0.3
CHAMBER_IN_HAND = 1.3
LAST_CHAMBERS = 0.8  # more for a chamber in hand, shared among those that are missing
CURE_IN_HAND = 1.0
JUNCTION_IN_HAND = 0.7
HAZARD_IN_HAND = 0.4
POISON_IN_HAND = 0.7


def judge(draft: Draft, *, gentle: bool) -> float:
    board, seat = draft.board, draft.seat
    if board.is_complete(seat):
        return FINISHED
    missing = set(CHAMBERS) - board.chambers(seat)
    claims = board.claims_of(seat)
    sites = [cell for cell, claim in claims.items() if len(claim.sides) == 1]

    score = -_setbacks(draft, seat) - MERGED_END * (len(claims) - len(sites))
    shortfall = len(missing) - len(sites)
    if shortfall > 0:
        room = [_room(board, cell) for cell in claims]
        score -= MISSING_END * shortfall + CRAMPED_END * (3 - max(room, default=0))
        if not any(
            free + len(claims[cell].sides) > 2 for cell, free in zip(claims, room, strict=True)
        ):
            score -= NO_WAY_TO_BRANCH
    else:
        score += SPARE_END * shortfall
    score += _hand_value(draft, missing, len(sites), gentle=gentle)

    rivals = draft.table.rivals(seat)
    if rivals and not gentle:
        behind, leader = min((_setbacks(draft, rival), rival) for rival in rivals)
        gifts = set(CHAMBERS).intersection(draft.table.discards) - board.chambers(leader)
        score += RIVALRY * (behind + _awkwardness(board, leader)) - GIFT * len(gifts)
    return score


def _awkwardness(board: Board, seat: int) -> float:
    """Of the colony's repairs: a tile joined on every side can only be replaced by its like."""
    if not board.covered(seat):
        return 0
    return HARD_TO_CURE * sum(
        laid.tile in (Tile.STRAIGHT, Tile.FOUR_WAY)
        and not any(neighbour(cell, side) in board.claims for side in laid.openings)
        for cell, laid in board.colony(seat).items()
        if laid.hazard
    )


def _setbacks(draft: Draft, seat: int) -> float:
    missing = len(CHAMBERS) - len(draft.board.chambers(seat))
    invaded = sum(invasion.victim == seat for invasion in draft.table.invasions)
    return MISSING_CHAMBER * missing + COVERED_TILE * draft.board.covered(seat) + INVASION * invaded


def _room(board: Board, cell: Cell) -> int:
    around = (neighbour(cell, side) for side in SIDES)
    return sum(not (on_mat(at) or at in board.tiles or at in board.claims) for at in around)


def _hand_value(draft: Draft, missing: set[Tile], sites: int, *, gentle: bool) -> float:
    """A tile with no use soon is worth less than a fresh draw, which is what stops hoarding."""
    board, seat, shortfall = draft.board, draft.seat, len(missing) - sites
    # While junctions are needed, one site must stay open to take them.
    chambers_wanted = sites if shortfall <= 0 else max(sites - 1, 1)
    cures = {(r.tile, r.cell) for r in repair_options(draft)} if board.covered(seat) else set()
    merged = any(len(claim.sides) > 1 for claim in board.claims_of(seat).values())

    value = FRESH_DRAW * max(draft.table.ruleset.hand_size - len(draft.hand), 0)
    junctions = 0
    for at, tile in enumerate(draft.hand):
        if tile in missing and chambers_wanted and tile not in draft.hand[:at]:
            chambers_wanted -= 1
            value += CHAMBER_IN_HAND + LAST_CHAMBERS / len(missing)
        elif cured := min((cell for cure, cell in cures if cure is tile), default=None):
            cures = {(cure, cell) for cure, cell in cures if cell != cured}
            value += CURE_IN_HAND
        elif tile is Tile.DEAD_END and shortfall < 0:
            value += 0.8
        elif tile in (Tile.THREE_WAY, Tile.FOUR_WAY) and shortfall > junctions + (
            tile is Tile.FOUR_WAY
        ):
            junctions += 1 + (tile is Tile.FOUR_WAY)
            value += JUNCTION_IN_HAND
        elif tile is Tile.CURVE and merged:
            value += 0.45
        elif tile in FAMILIES and not gentle:
            value += POISON_IN_HAND if tile is Tile.POISON else HAZARD_IN_HAND
    return value
