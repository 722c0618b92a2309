"""Pictures of tiles and colonies for pages that the server draws."""

from typing import Any

from django import template

from games.antsy.rules.diagram import read_diagram
from games.antsy.rules.position import Position
from games.antsy.rules.tiles import CHAMBERS, ORIENTATIONS, Tile

register = template.Library()

_CELL, _SMALL_CELL = 100, 10
_SMALLEST_VIEW = 7  # cells
_HALF_STEPS = {"N": "v-5", "E": "h5", "S": "v5", "W": "h-5"}
_SIDE_TURNS = {"N": 0, "E": 90, "S": 180, "W": 270}


@register.inclusion_tag("antsy/tile.html")
def tile_picture(name: str) -> dict[str, Any]:
    tile = Tile(name)
    shape = ORIENTATIONS[tile][0] if tile in ORIENTATIONS else None
    return {"tile": tile, "openings": shape, "is_chamber": tile in CHAMBERS}


@register.inclusion_tag("antsy/colony.html")
def colony_picture(diagram: str, label: str) -> dict[str, Any]:
    """A colony under its hill. The diagram's rows are separated by `/`, and its hill is `v0`."""
    board = read_diagram(diagram.replace("/", "\n"))
    tiles = [
        {"x": x * _CELL, "y": y * _CELL, "laid": laid, "is_chamber": laid.tile in CHAMBERS}
        for (x, y), laid in board.tiles.items()
    ]
    open_ends = [
        {"x": x * _CELL, "y": y * _CELL, "turn": _SIDE_TURNS[side]}
        for (x, y), claim in board.claims.items()
        for side in claim.sides
    ]
    xs, ys = zip(*board.tiles, *board.claims, strict=True)
    left, top = min(xs) * _CELL - 70, 40
    width, height = max(xs) * _CELL + 70 - left, max(ys) * _CELL + 65 - top
    box = {"left": left, "top": top, "width": width, "height": height}
    return {"tiles": tiles, "open_ends": open_ends, "label": label, **box}


@register.inclusion_tag("antsy/board_picture.html")
def board_picture(position: Position) -> dict[str, Any]:
    """From the board alone, which everyone may see."""
    board = position.table.board
    colonies = [{"tunnels": "", "chambers": "", "hill": ""} for _ in range(position.table.players)]
    hazards = ""
    for hill in board.hills:
        if hill.seat is not None:
            colonies[hill.seat]["hill"] = f"{_at(hill.cell)}h0"
            colonies[hill.seat]["tunnels"] += _at(hill.cell) + _HALF_STEPS[hill.opens]
    for cell, laid in board.tiles.items():
        colony = colonies[laid.seat]
        colony["tunnels"] += "".join(_at(cell) + _HALF_STEPS[side] for side in laid.openings)
        colony["chambers"] += f"{_at(cell)}h0" if laid.tile in CHAMBERS else ""
        hazards += f"{_at(cell)}m-3-3l6 6m0-6l-6 6" if laid.hazard else ""
    xs, ys = zip((-1, -1), (1, 1), *board.tiles, strict=True)
    size = max(max(xs) - min(xs) + 2, max(ys) - min(ys) + 2, _SMALLEST_VIEW) * _SMALL_CELL
    left, top = (((max(axis) + min(axis)) * _SMALL_CELL - size) // 2 for axis in (xs, ys))
    return {"colonies": colonies, "hazards": hazards, "box": f"{left} {top} {size} {size}"}


def _at(cell: tuple[int, int]) -> str:
    return f"M{cell[0] * _SMALL_CELL} {cell[1] * _SMALL_CELL}"
