"""Explaining why a tile or step cannot go on a cell, by trying it in every orientation."""

from typing import NamedTuple

from games.antsy.rules.attacking import harmable_cells
from games.antsy.rules.board import Cell
from games.antsy.rules.steps import DigOut, Harm, Invade, Lay, Raid, Repair, Step
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import FAMILIES, ORIENTATIONS, Tile
from games.antsy.rules.turn import take_step
from games.core.errors import IllegalStep
from games.core.translation import gettext

EMPTY_HANDED: dict[str, type[DigOut | Raid]] = {DigOut.do: DigOut, Raid.do: Raid}
AIMED = (*(tile.value for tile in Tile), *EMPTY_HANDED)


class Placement(NamedTuple):
    """A tile, or one of the `EMPTY_HANDED` steps, aimed at a cell."""

    using: Tile | str
    cell: Cell
    infect: Cell | None = None  # where a repair would send the infection


def obstacle(draft: Draft, attempt: Placement) -> IllegalStep | None:
    """None if some way of doing it is legal."""
    refusals = []
    for step in _ways(draft, attempt):
        try:
            take_step(draft, step)
        except IllegalStep as refusal:
            refusals.append(refusal)
        else:
            return None
    # Prefer a refusal that is not about fit, then a blocked pathway, and last a missed tunnel.
    blocked = [refusal for refusal in refusals if refusal.rule != "unmet_pathway"]
    other = next((r for r in blocked if not r.rule.startswith("pathway_into_")), None)
    if other or len(refusals) == 1:
        return other or refusals[0]
    values = {"tile": Tile(attempt.using).label}
    if not blocked:
        detail = gettext("However you turn the %(tile)s, it cannot meet every tunnel there.")
        return IllegalStep("unmet_pathway", detail % values)
    opening = gettext("The %(tile)s does not fit there, however you turn it.") % values
    causes = dict.fromkeys(refusal.detail for refusal in blocked)
    return IllegalStep(blocked[0].rule, " ".join((opening, *causes)))


def _ways(draft: Draft, attempt: Placement) -> list[Step]:
    using, cell, infect = attempt
    if using in EMPTY_HANDED:
        return [EMPTY_HANDED[using](cell)]
    tile, there = Tile(using), draft.board.tiles.get(cell)
    if tile is Tile.INVASION:
        return [Invade(there.seat if there else draft.seat)]
    if tile in FAMILIES:
        return [Harm(tile, cell)]
    can_lay = any(Lay.do in action.do for action in draft.actions_left)
    if there is None or (can_lay and (there.seat != draft.seat or not there.hazard)):
        return [Lay(tile, cell, openings) for openings in ORIENTATIONS[tile]]
    if infect is None and there.hazard is Tile.INFECTION:  # the player chooses that next
        infect = next(iter(harmable_cells(draft, Tile.INFECTION)), None)
    return [Repair(tile, cell, openings, infect) for openings in ORIENTATIONS[tile]]
