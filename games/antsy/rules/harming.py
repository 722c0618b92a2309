"""Covering an opponent's tile with poison, a collapse or an infection."""

from collections.abc import Iterator

from games.antsy.rules.draft import Draft
from games.antsy.rules.grid import Cell
from games.antsy.rules.steps import Harm
from games.antsy.rules.tiles import FAMILIES, Tile
from games.core.errors import IllegalStep, require
from games.core.translation import gettext, gettext_noop

_TARGETS = {
    Tile.POISON: gettext_noop("Poison goes on a chamber or a dead end."),
    Tile.COLLAPSE: gettext_noop("Collapse goes on a straight or a curve."),
    Tile.INFECTION: gettext_noop("Infection goes on a three-way or a four-way."),
}


def harm(draft: Draft, step: Harm) -> Draft:
    draft, board = draft.spending(step.tile), draft.board
    require(
        step.tile in FAMILIES,
        "not_a_hazard",
        gettext_noop("Only poison, a collapse or an infection can cover a tile."),
    )
    target = board.tiles.get(step.cell)
    if target is None or target.seat == draft.seat:
        raise IllegalStep(
            "not_an_opponents_tile", gettext("Choose a tile in an opponent's colony.")
        )
    require_unfinished(draft, target.seat)
    require(target.hazard is None, "already_covered", gettext_noop("That tile is harmed already."))
    require(target.tile in FAMILIES[step.tile], "wrong_target", _TARGETS[step.tile])
    require(
        _can_enter(draft, step.tile, target.seat),
        "colony_closed",
        gettext_noop("Poison cannot get into a colony that has no open end."),
    )
    return draft.with_board(board.with_hazard(step.cell, step.tile))


def harm_options(draft: Draft) -> Iterator[Harm]:
    for tile in sorted(FAMILIES.keys() & draft.hand):
        yield from (Harm(tile, cell) for cell in harmable_cells(draft, tile))


def harmable_cells(draft: Draft, hazard: Tile) -> list[Cell]:
    exposed = [seat for seat in draft.table.rivals(draft.seat) if _can_enter(draft, hazard, seat)]
    return sorted(
        cell
        for cell, laid in draft.board.tiles.items()
        if laid.seat in exposed and laid.hazard is None and laid.tile in FAMILIES[hazard]
    )


def require_unfinished(draft: Draft, seat: int) -> None:
    require(
        seat not in draft.table.finished,
        "opponent_finished",
        gettext_noop("That player has finished and cannot be harmed."),
    )


def _can_enter(draft: Draft, hazard: Tile, seat: int) -> bool:
    return hazard is not Tile.POISON or draft.board.open_ends(seat) > 0
