"""Laying out part of a crosstable or of a bracket."""

from functools import cache
from typing import Any

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.models import Format
from games.queries.tournaments import LoadedTournament
from games.scoring.results import ResultKind
from games.scoring.scoresheet import Cell
from games.serializers import wording

_WIDTH, _GAP, _ROW, _PADDING = 144, 22, 26, 14
_ANY_MATCH = "0" * 12


def crosstable(loaded: LoadedTournament, start: int, stop: int) -> dict[str, Any]:
    """A row for each entrant: against each opponent in a round robin, and else by round."""
    sheet, by_opponent = loaded.sheet, loaded.tournament.format == Format.ROUND_ROBIN
    lines = sheet.lines(start, stop)
    number = {entrant: row for row, entrant in enumerate(sheet.entrants, 1)}
    entrants = loaded.entrants(line.entrant for line in lines)
    matches = loaded.match_ids(
        {(n, cell.table) for line in lines for n, cell in enumerate(line.results, 1) if cell.table}
    )
    columns = range(1, (len(number) if by_opponent else sheet.rounds) + 1)
    markup, rows = _CellMarkup(), []
    for line in lines:
        cells, own = dict.fromkeys(columns, ""), number[line.entrant]
        for round_, cell in enumerate(line.results, 1):
            if cell.kind != ResultKind.ABSENT:
                opponents = [number[each] for each in cell.opponents] or [own]  # a bye
                match = matches.get((round_, cell.table or 0))
                shown = markup.of(cell, match, [] if by_opponent else opponents)
                cells[opponents[0] if by_opponent else round_] += shown
        diagonal = {own: ' class="self"'} if by_opponent else {}
        html = "".join(f"<td{diagonal.get(n, '')}>{cell}</td>" for n, cell in cells.items())
        user = entrants[line.entrant].player
        rows.append({"number": own, "user": user, "points": line.points, "html": SafeString(html)})
    return {"by_opponent": by_opponent, "columns": columns, "rows": rows}


class _CellMarkup:
    """Not a template, which takes half a second over a round robin's 3,000 results."""

    def __init__(self) -> None:
        self.url, self.points = reverse("match", args=[_ANY_MATCH]), cache(wording.points)
        self.notes = {
            ResultKind.BYE: escape(gettext("bye")),
            ResultKind.LATE_CREDIT: escape(gettext("late")),
            ResultKind.FORFEIT: escape(gettext("no-show")),
            ResultKind.WALKOVER: escape(gettext("walkover")),
        }

    def of(self, cell: Cell, match: str | None, opponents: list[int]) -> str:
        link = f' href="{self.url.replace(_ANY_MATCH, match)}"' if match else ""
        is_playing = cell.kind == ResultKind.PLAYING
        tone = "" if is_playing else {1.0: "gain", 0.0: "loss"}.get(cell.points, "")
        points = "…" if is_playing else self.points(cell.points)
        note = self.notes.get(cell.kind) or ", ".join(map(str, opponents))
        return (
            f'<a class="quiet-link"{link}><strong class="{tone}">{points}</strong> '
            f"<small>{note}</small></a> "
        )


def bracket(loaded: LoadedTournament, start: int, stop: int) -> dict[str, Any]:
    """These tables of the first round, and their way to the final."""
    boxes: list[dict[str, Any]] = []
    rounds, lines, middles, bottom = loaded.sheet.bracket or (), [], dict[int, int](), 0
    for index, slots in enumerate(rounds):
        left, earlier, middles = index * (_WIDTH + _GAP), middles, {}
        for position, slot in enumerate(slots) if index else enumerate(slots[start:stop], start):
            feeders = [earlier[each] for each in slot.feeders if each in earlier]
            if index and not feeders:
                continue
            height = len(slot.players) * _ROW
            middle = (feeders[0] + feeders[-1]) // 2 if feeders else bottom + _PADDING + height // 2
            middles[position] = middle = max(middle, _PADDING + height // 2)
            bottom = max(bottom, middle + height // 2)
            lines += [f"M{left - _GAP} {y}h{_GAP // 2}V{middle}H{left}" for y in feeders]
            table = None if slot.table is None else (index + 1, slot.table + 1)
            at = {"x": left, "y": middle - height // 2, "height": height}
            boxes.append({"slot": slot, "table": table, **at})
    entrants = loaded.entrants(each for box in boxes for each in box["slot"].players if each)
    users = {key: entrant.player for key, entrant in entrants.items()}
    matches = loaded.match_ids(box["table"] for box in boxes if box["table"])
    for box in boxes:
        box["match"] = matches.get(box["table"])
        box["names"] = [(n * _ROW, users.get(each)) for n, each in enumerate(box["slot"].players)]
    size = {"width": len(rounds) * (_WIDTH + _GAP) - _GAP + 4, "height": bottom + _PADDING}
    size["current_left"] = max(len(loaded.rounds) - 1, 0) * (_WIDTH + _GAP) - _WIDTH // 2
    return {"boxes": boxes, "lines": "".join(lines), "box_width": _WIDTH, **size}
