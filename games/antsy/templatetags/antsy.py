"""Pictures of tiles and colonies for pages that the server draws."""

from collections.abc import Mapping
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
_SEAT_COLOURS = ("#a82a17", "#15599e", "#1c6b38", "#6d2fa3")  # as in art.css
_EXAMPLE = """
    . . L . . . . . E . .
    F ─ ┤ . # # # . │ . .
    Q ─ ┼ ─ <0 # >1 ─ ┼ ┬ D
    . E ┤ . # # # . │! A .
    . . W . . . . . F . .
"""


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


@register.simple_tag
def shared_board(state: Mapping[str, Any] | None) -> dict[str, Any]:
    """For a link's picture: the board of a spectator's `state`, or else an example."""
    if state is None:
        board = read_diagram(_EXAMPLE)
        hills = [{"x": x, "y": y, "opens": o, "seat": seat} for _, (x, y), o, seat in board.hills]
        tiles = [{"x": x, "y": y, **laid._asdict()} for (x, y), laid in board.tiles.items()]
    else:
        hills, tiles = state["hills"], state["board"]
    ways = [{**hill, "openings": hill["opens"]} for hill in hills if hill["seat"] is not None]
    for laid in tiles:
        art = "face_down" if laid["face_down"] else laid["tile"]
        ways.append({**laid, "art": art if laid["tile"] in CHAMBERS else ""})
    xs, ys = zip((-1, -1), (1, 1), *((laid["x"], laid["y"]) for laid in tiles), strict=True)
    left, top = (min(axis) * _CELL - 60 for axis in (xs, ys))
    width, height = ((max(axis) - min(axis)) * _CELL + 120 for axis in (xs, ys))
    box = f"{left} {top} {width} {height}"
    return {"box": box, "hills": list(map(_placed, hills)), "ways": list(map(_placed, ways))}


def _placed(thing: Mapping[str, Any]) -> dict[str, Any]:
    at = f"translate({thing['x'] * _CELL} {thing['y'] * _CELL})"
    return {**thing, "at": at, "colour": _SEAT_COLOURS[thing["seat"] or 0]}


def _at(cell: tuple[int, int]) -> str:
    return f"M{cell[0] * _SMALL_CELL} {cell[1] * _SMALL_CELL}"
