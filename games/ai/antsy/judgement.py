"""How good a draft looks to its player. The unit is roughly one tile laid."""

from games.rules.antsy.board import Board
from games.rules.antsy.draft import Draft
from games.rules.antsy.grid import SIDES, Cell, neighbour, on_mat
from games.rules.antsy.tiles import CHAMBERS, FAMILIES, Tile

MISSING_CHAMBER = 3.0
MISSING_END = 1.0  # a junction still to be laid
CRAMPED_END = 0.1  # for each side on which an open end cannot branch
SPARE_END = 1.5  # dead ends are rare, so an end too many is worse than one too few
MERGED_END = 1.2  # where pathways meet, a tunnel must go and no chamber can
NO_WAY_TO_BRANCH = 4.0
COVERED_TILE = 2.0
INVASION = 3.0
FINISHED = 100.0
FRESH_DRAW = 0.3
RIVALRY = 0.5  # what a rival's setback is worth against one's own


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
        score += RIVALRY * min(_setbacks(draft, rival) for rival in rivals)
    return score


def _setbacks(draft: Draft, seat: int) -> float:
    missing = len(CHAMBERS) - len(draft.board.chambers(seat))
    invaded = sum(invasion.victim == seat for invasion in draft.table.invasions)
    return MISSING_CHAMBER * missing + COVERED_TILE * draft.board.covered(seat) + INVASION * invaded


def _room(board: Board, cell: Cell) -> int:
    around = (neighbour(cell, side) for side in SIDES)
    return sum(not (on_mat(at) or at in board.tiles or at in board.claims) for at in around)


def _hand_value(draft: Draft, missing: set[Tile], sites: int, *, gentle: bool) -> float:
    """A tile with no use soon is worth less than a fresh draw, which is what stops hoarding."""
    shortfall = len(missing) - sites
    # While junctions are needed, one site must stay open to take them.
    chambers_wanted = sites if shortfall <= 0 else max(sites - 1, 1)
    uncured = [laid.hazard for laid in draft.board.colony(draft.seat).values() if laid.hazard]
    merged = [c.sides for c in draft.board.claims_of(draft.seat).values() if len(c.sides) > 1]

    value = FRESH_DRAW * max(draft.table.ruleset.hand_size - len(draft.hand), 0)
    for tile in dict.fromkeys(draft.hand):
        if tile in missing and chambers_wanted:
            chambers_wanted -= 1
            value += 1.2
        elif cured := next((hazard for hazard in uncured if tile in FAMILIES[hazard]), None):
            uncured.remove(cured)
            value += 1.0
        elif tile is Tile.DEAD_END and shortfall < 0:
            value += 0.8
        elif tile in (Tile.THREE_WAY, Tile.FOUR_WAY) and shortfall > 0:
            value += 0.5
        elif tile is Tile.CURVE and merged:
            value += 0.45
        elif tile in FAMILIES and not gentle:
            value += 0.4
    return value
