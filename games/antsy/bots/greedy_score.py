"""How good a draft looks to a greedy player. The unit is roughly one tile laid."""

from games.antsy.bots.hand_value import careful_worth, simple_worth
from games.antsy.rules.board import SIDES, Board, Cell, neighbour, on_mat
from games.antsy.rules.steps import Lay
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import CHAMBERS, FAMILIES, Tile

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
    if gentle:
        return score + simple_worth(draft, missing, len(sites))
    score += careful_worth(draft, missing, len(sites)) - EARLY_BRANCH * max(shortfall, 0)
    bends = sum(isinstance(s, Lay) and s.tile in FAMILIES[Tile.COLLAPSE] for s in draft.steps)
    return score + _rivalry(draft) - EXPOSED_TUNNEL * bends


def _rivalry(draft: Draft) -> float:
    if not (rivals := draft.table.rivals(draft.seat)):
        return 0
    behind, leader = min((_setbacks(draft, rival), rival) for rival in rivals)
    gifts = set(CHAMBERS).intersection(draft.table.discards) - draft.board.chambers(leader)
    return RIVALRY * (behind + HARD_TO_CURE * _awkward(draft.board, leader)) - GIFT * len(gifts)


def _awkward(board: Board, seat: int) -> int:
    """Harmed tiles of the rarer shapes, joined on every side, which only their like can replace."""
    if not board.covered(seat):
        return 0
    return sum(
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
