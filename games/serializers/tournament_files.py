"""A tournament's standings as a spreadsheet."""

import csv
from io import StringIO

from games.core.game_type import Json
from games.queries.tournaments import LoadedTournament
from games.rosters.export import text_cell, workbook
from games.serializers.tournaments import standings_json

_FIGURES = ("points", "buchholz_cut_1", "buchholz", "sonneborn_berger", "head_to_head")
_COLUMNS = ("place", "username", *_FIGURES, "rating", "state")


def standings_csv(event: LoadedTournament) -> str:
    sheet = StringIO("\ufeff")  # without it, Excel misreads names beyond ASCII
    sheet.seek(1)
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for row in standings_json(event):
        values: Json = dict(row)
        figures = ["" if values[n] is None else f"{round(values[n], 4):g}" for n in _FIGURES]
        writer.writerow(
            [row["place"], text_cell(row["username"]), *figures, row["rating"], row["state"]]
        )
    return sheet.getvalue()


def standings_workbook(event: LoadedTournament) -> bytes:
    rows: list[Json] = [dict(row) for row in standings_json(event)]
    return workbook("standings", _COLUMNS, ([row[name] for name in _COLUMNS] for row in rows))
