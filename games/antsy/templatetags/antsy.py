"""Pictures of tiles and colonies for pages that the server draws."""

from typing import Any

from django import template

from games.antsy.rules.diagram import read_diagram
from games.antsy.rules.tiles import CHAMBERS, ORIENTATIONS, Tile

register = template.Library()

_CELL = 100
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
