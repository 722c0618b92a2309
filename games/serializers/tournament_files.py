"""A tournament as files for other programs: a spreadsheet and a calendar."""

import csv
from datetime import datetime, timedelta
from io import StringIO
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext

from games.core.game_type import Json
from games.errors import NotFound
from games.models import Stage
from games.queries.tournaments import LoadedTournament
from games.rosters.export import text_cell, workbook
from games.serializers.tournaments import length_json, standings_json

_FIGURES = ("points", "buchholz_cut_1", "buchholz", "sonneborn_berger", "head_to_head")
_COLUMNS = ("place", "username", *_FIGURES, "rating", "state")
_LONGEST_SHOWN = timedelta(hours=6)  # a match by correspondence should not fill a calendar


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


def calendar_file(event: LoadedTournament, now: datetime) -> bytes:
    tournament = event.tournament
    if (start := tournament.started_at or tournament.starts_at) is None:
        raise NotFound(gettext("This tournament has no start time yet."))
    seconds = length_json(tournament, event.size)["usual_seconds"]
    length = timedelta(seconds=seconds) if seconds else _LONGEST_SHOWN
    url = settings.SITE_URL + tournament.get_absolute_url()
    facts = {
        "uid": f"{tournament.id}@{urlsplit(url).hostname}",
        "sequence": tournament.version,
        "dtstamp": now,
        "dtstart": start,
        "dtend": start + (length if length < _LONGEST_SHOWN else timedelta(hours=1)),
        "summary": tournament.name,
        "description": f"{tournament.description}\n\n{url}".strip(),
        "url": url,
        "status": "CANCELLED" if tournament.status == Stage.CANCELLED else "CONFIRMED",
    }
    import icalendar  # 2.5 MB that most processes never need

    entry, calendar = icalendar.Event(), icalendar.Calendar()
    for name, value in facts.items():
        entry.add(name, value)
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Antsite//Tournaments//EN")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())
