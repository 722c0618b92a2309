"""Antsy as JSON. Everything here is built from a view, which holds no secret."""

from typing import Any

from games.antsy.rules.board import in_order
from games.antsy.rules.cautions import cautions
from games.antsy.rules.ruleset import Allowance, Ruleset
from games.antsy.rules.steps import cell_to_json, step_to_json
from games.antsy.rules.table import Draft, View
from games.antsy.rules.tiles import CHAMBERS
from games.antsy.rules.turn import legal_steps


def state_json(view: View) -> dict[str, Any]:
    table, board = view.table, view.table.board
    return {
        "to_move": table.to_move,
        "round": table.round,
        "finished": list(table.finished),
        "left": list(table.left),
        "rondel": table.rondel._asdict(),
        "hills": [
            {"name": hill.name, **cell_to_json(hill.cell), "opens": hill.opens, "seat": hill.seat}
            for hill in board.hills
        ],
        "board": [
            {
                "x": x,
                "y": y,
                "seat": seat,
                "tile": tile,
                "openings": openings,
                "face_down": face_down,
                "hazard": hazard,
            }
            for (x, y), (seat, tile, openings, face_down, hazard) in sorted(board.tiles.items())
        ],
        "claims": [
            {"x": x, "y": y, "seat": claim.seat, "sides": in_order(claim.sides)}
            for (x, y), claim in sorted(board.claims.items())
        ],
        "colonies": [
            {
                "seat": seat,
                "chambers": sorted(board.chambers(seat), key=CHAMBERS.index),
                "open_ends": board.open_ends(seat),
                "covered": board.covered(seat),
            }
            for seat in range(table.players)
        ],
        "invasions": [invasion._asdict() for invasion in table.invasions],
        "hand": None if view.hand is None else list(view.hand),
        "hand_sizes": list(view.hand_sizes),
        "deck_size": view.deck_size,
        "discards": list(table.discards),
    }


def legal_steps_json(draft: Draft) -> list[dict[str, Any]]:
    return [step_to_json(step) for step in legal_steps(draft)]


def preview_json(view: View, draft: Draft) -> dict[str, Any]:
    return {
        "state": state_json(draft.seen_from(view)),
        "legal_steps": legal_steps_json(draft),
        "actions_left": _actions_json(draft.actions_left),
        "warnings": [caution._asdict() for caution in cautions(draft)],
    }


def ruleset_json(ruleset: Ruleset) -> dict[str, Any]:
    return {
        "name": ruleset.name,
        "round_limit": ruleset.round_limit,
        "chambers": list(CHAMBERS),
        "segments": [
            {**segment._asdict(), "actions": _actions_json(segment.actions)}
            for segment in ruleset.segments
        ],
    }


def _actions_json(actions: tuple[Allowance, ...]) -> list[dict[str, Any]]:
    return [{"do": list(action.do), "times": action.times} for action in actions]
