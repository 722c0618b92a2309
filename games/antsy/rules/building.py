"""Steps in one's own colony: lay, repair and dig out."""

from collections.abc import Iterator

from games.antsy.rules.attacking import harmable_cells
from games.antsy.rules.board import SIDE_NAMES, Board, Cell, Laid, neighbour, on_mat
from games.antsy.rules.ruleset import either
from games.antsy.rules.steps import DigOut, Lay, Repair
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import CHAMBERS, FAMILIES, ORIENTATIONS, Tile
from games.core.errors import IllegalStep, require
from games.core.translation import gettext, gettext_noop

_MISFITS = {
    "unmet_pathway": gettext_noop(
        "Your tunnel arrives from the %(side)s, so the tile needs a pathway there."
    ),
    "pathway_into_mat": gettext_noop("The pathway to the %(side)s would run into the mat."),
    "pathway_into_wall": gettext_noop(
        "The pathway to the %(side)s would run into the side of another tile."
    ),
    "pathway_into_claim": gettext_noop(
        "The pathway to the %(side)s would point at an opponent's space."
    ),
}
_CURES = {
    Tile.POISON: gettext_noop("Poison is repaired with a chamber or a dead end."),
    Tile.COLLAPSE: gettext_noop("Collapse is repaired with a straight or a curve."),
    Tile.INFECTION: gettext_noop("Infection is repaired with a three-way or a four-way."),
}


def lay(draft: Draft, step: Lay) -> Draft:
    draft, board = draft.spending(step.tile), draft.board
    require(
        step.tile in ORIENTATIONS,
        "not_layable",
        gettext_noop("Harmful tiles are not laid in your colony."),
    )
    require(not on_mat(step.cell), "cell_on_mat", gettext_noop("Tiles cannot be laid on the mat."))
    require(
        step.cell not in board.tiles,
        "cell_occupied",
        gettext_noop("There is a tile there already."),
    )
    require(
        step.cell in board.claims and board.claims[step.cell].seat == draft.seat,
        "cell_not_claimed",
        gettext_noop("Lay tiles at one of your own open ends."),
    )
    if step.tile in board.chambers(draft.seat):
        detail = gettext("Your colony already has its %(tile)s.")
        raise IllegalStep("duplicate_chamber", detail % {"tile": step.tile.label})
    _require_fit(board, step)
    return draft.with_board(board.with_tile(step.cell, Laid(draft.seat, step.tile, step.openings)))


def lay_options(draft: Draft) -> Iterator[Lay]:
    board = draft.board
    built = board.chambers(draft.seat)
    for tile in dict.fromkeys(draft.hand):
        if tile in ORIENTATIONS and tile not in built:
            for cell in sorted(board.claims_of(draft.seat)):
                yield from (Lay(tile, cell, openings) for openings in _fits(board, tile, cell))


def repair(draft: Draft, step: Repair) -> Draft:
    draft, old = draft.spending(step.tile), _own_tile(draft, step.cell)
    if old.hazard is None:
        raise IllegalStep("not_covered", gettext("That tile is not harmed, so it needs no repair."))
    require(step.tile in FAMILIES[old.hazard], "wrong_cure", _CURES[old.hazard])
    emptied = draft.board.without_tile(step.cell)
    _require_fit(emptied, step)
    _require_infection_target(_infection_targets(draft, old.hazard), step.infect)

    new = Laid(draft.seat, step.tile, step.openings, face_down=step.tile in CHAMBERS)
    board = emptied.with_tile(step.cell, new)
    if step.infect is None:
        return draft.with_board(board, discarding=old.stack)
    return draft.with_board(board.with_hazard(step.infect, old.hazard), discarding=(old.tile,))


def repair_options(draft: Draft) -> Iterator[Repair]:
    for cell, old in sorted(draft.board.colony(draft.seat).items()):
        if old.hazard is None:
            continue
        emptied = draft.board.without_tile(cell)
        targets: list[Cell | None] = [*_infection_targets(draft, old.hazard)] or [None]
        for tile in sorted(FAMILIES[old.hazard].intersection(draft.hand)):
            for openings in _fits(emptied, tile, cell):
                yield from (Repair(tile, cell, openings, target) for target in targets)


def dig_out(draft: Draft, step: DigOut) -> Draft:
    old = _own_tile(draft, step.cell)
    require(
        old.hazard is None,
        "tile_covered",
        gettext_noop("A harmed tile must be repaired, not dug out."),
    )
    require(
        draft.board.holds_together_without(step.cell),
        "would_disconnect",
        gettext_noop("Digging that out would cut part of your colony off from your hill."),
    )
    return draft.with_board(draft.board.without_tile(step.cell), discarding=old.stack)


def dig_out_options(draft: Draft) -> Iterator[DigOut]:
    for cell, laid in sorted(draft.board.colony(draft.seat).items()):
        if laid.hazard is None and draft.board.holds_together_without(cell):
            yield DigOut(cell)


def _own_tile(draft: Draft, cell: Cell) -> Laid:
    laid = draft.board.tiles.get(cell)
    if laid is None or laid.seat != draft.seat:
        raise IllegalStep("not_your_tile", gettext("You have no tile there."))
    return laid


def _misfit(board: Board, cell: Cell, openings: str) -> tuple[str, str] | None:
    """The rule that these pathways would break on a claimed cell, and on which side."""
    claim = board.claims[cell]
    for side in claim.sides:
        if side not in openings:
            return "unmet_pathway", side
    for side in openings:
        if side in claim.sides:
            continue
        target = neighbour(cell, side)
        if on_mat(target):
            return "pathway_into_mat", side
        if target in board.tiles:
            return "pathway_into_wall", side
        if board.claims.get(target, claim).seat != claim.seat:
            return "pathway_into_claim", side
    return None


def _fits(board: Board, tile: Tile, cell: Cell) -> list[str]:
    return [openings for openings in ORIENTATIONS[tile] if not _misfit(board, cell, openings)]


def _require_fit(board: Board, step: Lay | Repair) -> None:
    shapes = ORIENTATIONS[step.tile]
    if step.openings not in shapes:
        detail = gettext("The %(tile)s tile can only open to %(sides)s.")
        raise IllegalStep(
            "wrong_shape", detail % {"tile": step.tile.label, "sides": either(shapes)}
        )
    if misfit := _misfit(board, step.cell, step.openings):
        rule, side = misfit
        raise IllegalStep(rule, gettext(_MISFITS[rule]) % {"side": gettext(SIDE_NAMES[side])})


def _infection_targets(draft: Draft, hazard: Tile) -> list[Cell]:
    return harmable_cells(draft, hazard) if hazard is Tile.INFECTION else []


def _require_infection_target(targets: list[Cell], chosen: Cell | None) -> None:
    if targets:
        require(
            chosen in targets,
            "infection_must_move",
            gettext_noop(
                "The infection must move to an unharmed three-way or four-way of an opponent "
                "who has not finished. Choose one."
            ),
        )
    else:
        require(
            chosen is None,
            "nothing_to_infect",
            gettext_noop("No infection can move on from this repair."),
        )
