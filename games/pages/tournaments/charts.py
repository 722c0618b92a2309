"""Laying out a crosstable and a bracket."""

from typing import Any

from games.models import Format
from games.queries.tournaments import LoadedTournament
from games.scoring.results import ResultKind
from games.serializers.tournaments import bracket_json

_WIDTH, _GAP, _ROW, _PADDING = 144, 22, 26, 14


def crosstable(loaded: LoadedTournament) -> dict[str, Any]:
    """A row for each entrant: against each opponent in a round robin, and else by round."""
    number = {standing.entrant: row for row, standing in enumerate(loaded.standings, 1)}
    matches = [[table.match_id for table in round_.tables.all()] for round_ in loaded.rounds]
    by_opponent = loaded.tournament.format == Format.ROUND_ROBIN
    columns = range(1, len(number if by_opponent else matches) + 1)
    rows = []
    for standing in loaded.standings:
        cells: dict[int, list[dict[str, Any]]] = {column: [] for column in columns}
        for index, result in enumerate(standing.results):
            opponents = [number[meeting.opponent] for meeting in result.meetings]
            opponents = opponents or [number[standing.entrant]]  # a bye, on the diagonal
            if result.kind != ResultKind.ABSENT:
                match = None if result.table is None else matches[index][result.table]
                entry = {"result": result, "opponents": opponents, "match": match}
                cells[opponents[0] if by_opponent else index + 1].append(entry)
        user = loaded.entrants[standing.entrant].user
        rows.append({"user": user, "points": standing.points, "cells": list(cells.values())})
    return {"by_opponent": by_opponent, "columns": columns, "rows": rows}


def bracket(loaded: LoadedTournament) -> dict[str, Any]:
    boxes: list[dict[str, Any]] = []
    lines, middles, bottom = [], list[int](), 0
    users = {each.user.username: each.user for each in loaded.entrants.values()}
    rounds = bracket_json(loaded) or []
    for index, slots in enumerate(rounds):
        left, earlier, middles = index * (_WIDTH + _GAP), middles, []
        for slot in slots:
            height, feeders = len(slot["players"]) * _ROW, [earlier[f] for f in slot["feeders"]]
            middle = (feeders[0] + feeders[-1]) // 2 if feeders else bottom + _PADDING + height // 2
            bottom = max(bottom, middle + height // 2)
            middles.append(middle)
            lines += [f"M{left - _GAP} {y}h{_GAP // 2}V{middle}H{left}" for y in feeders]
            names = [
                (row * _ROW, name, users.get(name or ""))
                for row, name in enumerate(slot["players"])
            ]
            boxes.append(
                {**slot, "x": left, "y": middle - height // 2, "height": height, "names": names}
            )
    size = {"width": len(rounds) * (_WIDTH + _GAP) - _GAP + 4, "height": bottom + _PADDING}
    size["current_left"] = max(len(loaded.rounds) - 1, 0) * (_WIDTH + _GAP) - _WIDTH // 2
    return {"boxes": boxes, "lines": "".join(lines), "box_width": _WIDTH, **size}
