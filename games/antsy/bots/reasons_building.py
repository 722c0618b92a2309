"""What a step in one's own colony achieves."""

from games.antsy.rules.steps import DigOut, Lay, Repair
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import CHAMBERS, Tile
from games.core.translation import gettext


def building_reason(step: Lay | Repair | DigOut, before: Draft, after: Draft) -> str:
    if isinstance(step, Repair):
        return _repairing(step, before)
    if isinstance(step, DigOut):
        return _digging_out(step, before, after)
    if step.tile in CHAMBERS:
        return _adding_chamber(step, before, after)
    return _tunnelling(step, before, after)


def shortfall(draft: Draft) -> int:
    """Each missing chamber needs an open end, and any end beyond those needs closing."""
    board = draft.board
    return len(CHAMBERS) - len(board.chambers(draft.seat)) - board.open_ends(draft.seat)


def _adding_chamber(step: Lay, before: Draft, after: Draft) -> str:
    built = len(after.board.chambers(after.seat))
    values = {"tile": step.tile.label, "built": built, "total": len(CHAMBERS)}
    if len(after.table.invasions) < len(before.table.invasions):
        return gettext("Adds the %(tile)s, %(built)s of %(total)s, and ends the invasion.") % values
    return gettext("Adds the %(tile)s: chamber %(built)s of %(total)s.") % values


def _tunnelling(step: Lay, before: Draft, after: Draft) -> str:
    needed, gained = shortfall(before), shortfall(before) - shortfall(after)
    if gained > 0 and needed > 1:
        # Translators: the count is from 2 to 6.
        sentence = gettext("Branches, because your chambers need %(count)s more open ends.")
        return sentence % {"count": needed}
    if gained > 0 and needed == 1:
        return gettext("Branches, because your chambers need one more open end.")
    if gained > 0:
        return gettext("Branches, which gives you more places to build.")
    if len(before.board.claims[step.cell].sides) > 1:
        return gettext("Joins tunnels that meet, where no chamber could go.")
    if step.tile is Tile.DEAD_END and needed < 0:
        return gettext("Closes an open end that no chamber needs.")
    if step.tile is Tile.DEAD_END:
        return gettext("Closes an open end.")
    return gettext("Extends a tunnel with the %(tile)s, so you draw afresh.") % {
        "tile": step.tile.label
    }


def _repairing(step: Repair, before: Draft) -> str:
    if step.infect:
        return gettext("Cures your infection and passes it on to an opponent.")
    (_, hazard) = before.board.tiles[step.cell].stack
    sentence = gettext("Cures the %(hazard)s, since a harmed colony cannot finish.")
    return sentence % {"hazard": hazard.label}


def _digging_out(step: DigOut, before: Draft, after: Draft) -> str:
    old = before.board.tiles[step.cell]
    values = {"tile": old.tile.label}
    if not before.board.open_ends(before.seat):
        return gettext("Digs out the %(tile)s to reopen your closed colony.") % values
    if shortfall(before) < 0 and shortfall(after) > shortfall(before):
        return gettext("Digs out the %(tile)s, because you have too many open ends.") % values
    if old.face_down:
        return gettext("Digs out a face-down chamber, which does not count, to free its space.")
    return gettext("Digs out the %(tile)s to free its space.") % values
