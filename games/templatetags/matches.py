"""Matches in lists: a small picture of the board, and time in words."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from games.antsy.rules.position import Position
from games.antsy.rules.tiles import CHAMBERS
from games.models import Match
from games.serializers import wording

register = template.Library()

_CELL = 10
_SMALLEST_VIEW = 7  # cells
_HALF_STEPS = {"N": "v-5", "E": "h5", "S": "v5", "W": "h-5"}
_SHORT_OF_TIME = 5  # as a share of the turn


@register.inclusion_tag("antsy/board_picture.html")
def thumbnail(position: Position) -> dict[str, Any]:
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
    size = max(max(xs) - min(xs) + 2, max(ys) - min(ys) + 2, _SMALLEST_VIEW) * _CELL
    left, top = (((max(axis) + min(axis)) * _CELL - size) // 2 for axis in (xs, ys))
    return {"colonies": colonies, "hazards": hazards, "box": f"{left} {top} {size} {size}"}


@register.filter
def span(length: timedelta) -> str:
    return wording.span(length)


@register.filter
def time_left(match: Match) -> timedelta:
    assert match.deadline is not None
    return match.deadline - (match.paused_until or timezone.now())


@register.filter
def is_short_of_time(match: Match) -> bool:
    return time_left(match).total_seconds() * _SHORT_OF_TIME < (match.turn_seconds or 0)


def _at(cell: tuple[int, int]) -> str:
    return f"M{cell[0] * _CELL} {cell[1] * _CELL}"
